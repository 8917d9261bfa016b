/* The cheapest way to compute what a chain computes. */
#ifndef WAVEFOLD_RULES_SHUFFLE_REDUCTION_SCHEDULE_H
#define WAVEFOLD_RULES_SHUFFLE_REDUCTION_SCHEDULE_H

#include "rules/shuffle/reduction/chain.h"
#include "rules/shuffle/selection/sequence.h"

typedef enum StageForm {
    STAGE_COMBINE,        /* value = op(value, moved value) */
    STAGE_COMBINE_TAKERS, /* the same, under a select */
    STAGE_COMBINE_PAIR,   /* value = op(one result of a swap, the other) */
    STAGE_MOVE            /* value = moved value */
} StageForm;

typedef struct Stage {
    StageForm form;
    Lanes takers;
    bool is_padded;   /* the other lanes combine with the identity */
    const Call *kept; /* the shuffle that moves the value, if nothing beats it */
    Sequence moves;
} Stage;

typedef struct Schedule {
    unsigned count;
    Stage stages[MAX_LINKS];
    Cost cost;
    LLVMFastMathFlags flags;
    LLVMValueRef fill;    /* what the moves give the lanes that take nothing; NULL for zero */
    bool sets_nans_aside; /* it reduces without them, and restores one if all lanes held one */
    bool reorders;
    Lanes restored; /* these get their input back at the end */
} Schedule;

/* False unless it beats selecting the chain's shuffles one at a time. */
bool plan_schedule(Rewriter *rw, const Chain *chain, Schedule *schedule);

#endif
