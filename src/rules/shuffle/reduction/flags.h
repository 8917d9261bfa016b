/* Reductions and scans of flags, which a ballot holds all at once:
 *
 *     v = c ? 1 : 0;  v += shuffle(v, lane ^ 32), ... v += shuffle(v, lane ^ 1)
 *     =>  ctpop(ballot(c))
 *
 * In the same way a maximum is "any", a minimum "all", a sum over the lanes below is mbcnt, and the
 * or of `c ? 1 << lane : 0` is the ballot itself. */
#ifndef WAVEFOLD_RULES_SHUFFLE_REDUCTION_FLAGS_H
#define WAVEFOLD_RULES_SHUFFLE_REDUCTION_FLAGS_H

#include "rules/shuffle/reduction/reduction.h"

/* What is asked of the lanes whose flags are set. */
typedef enum Question {
    ASKS_COUNT,
    ASKS_PARITY,
    ASKS_ANY,
    ASKS_ALL,
    ASKS_BITS
} Question;

/* Of which lanes each lane asks. */
typedef enum Scope {
    SCOPE_GROUPS, /* one of two fixed sets */
    SCOPE_PREFIX, /* itself and all below */
    SCOPE_SUFFIX
} Scope;

typedef struct FlagPlan {
    LLVMValueRef input;
    LLVMValueRef condition; /* NULL if a flag is set where the input is not 0 */
    bool is_inverted;
    uint64_t weight; /* the bits of the input where the flag is set; elsewhere they are 0 */
    Question question;
    Scope scope;
    Lanes groups[2]; /* the second may be empty */
    unsigned size;   /* as in a Cost */
    Lanes in_second; /* the lanes that ask of the second */
} FlagPlan;

/* For a reduction that is not yet planned. False unless a ballot is cheaper than `limit`. */
bool plan_flags(Rewriter *rw, const Reduction *reduction, Cost limit, FlagPlan *plan);

/* Like build_reduction. `result` is the value that is to be replaced. */
LLVMValueRef build_flags(Rewriter *rw, Edit *edit, const FlagPlan *plan, LLVMValueRef result);

#endif
