/* Reductions and scans: the cheapest exchanges of `v = op(v, v of another lane)` that give each
 * used lane the inputs that it should have. Take a sum by __shfl_down(v, 16), 8, 4, 2 and 1 on
 * gfx1100, in a full wave, of which only lane 0 stores the result:
 *
 * 1. chain.h finds the five steps in the IR, and chain_plan.c makes a Reduction of five
 *    Exchanges from them. Any other rule gets one from reduction_in_groups.
 * 2. plan.c runs the exchanges on sets of lanes, and learns that lane 0 gets inputs 0 to 31.
 * 3. layouts.h offers other exchanges, such as a butterfly at xor distances 1, 2, 4, 8 and 16. They
 *    count only if lane 0 gets the same inputs, each once, and the operation may be reordered.
 * 4. ../selection finds the moves of each exchange, from the last one back. The last needs to serve
 *    lane 0 alone, the one before it lanes 0 and 16, and so on. The cheapest layout wins.
 * 5. build_reduction emits a move and the operation for each exchange, and the back end fuses the
 *    DPP moves: four v_add_dpp, a v_permlanex16 and a v_add. */
#ifndef WAVEFOLD_RULES_SHUFFLE_REDUCTION_REDUCTION_H
#define WAVEFOLD_RULES_SHUFFLE_REDUCTION_REDUCTION_H

#include "rules/shuffle/reduction/operator.h"
#include "rules/shuffle/reduction/valid_items.h"
#include "rules/shuffle/selection/sequence.h"

enum {
    MAX_EXCHANGES = 8
};

typedef enum ExchangeForm {
    EXCHANGE_COMBINE,  /* value = op(value, moved value) */
    EXCHANGE_SELECTED, /* the same, under a select of the lanes that combine */
    EXCHANGE_PADDED,   /* the same, and the move gives the other lanes the identity */
    EXCHANGE_SWAP,     /* value = op(one result of a swap, the other) */
    EXCHANGE_MOVE      /* value = moved value */
} ExchangeForm;

/* Each lane reads one other, and combines. */
typedef struct Exchange {
    signed char source[MAX_LANES];
    Lanes combining;   /* the other lanes keep their value */
    uint64_t equal_at; /* as in a Request */
    ExchangeForm form;
    const Call *shuffle; /* if not NULL, a copy of this indexed shuffle moves the value */
    Sequence moves;      /* otherwise these do, once planned */
    Cost shuffle_cost;   /* for one word */
} Exchange;

typedef struct Reduction {
    const Operator *op;
    LLVMValueRef input; /* a scalar or a pair, of 8 to 64 bits */
    LLVMFastMathFlags flags;
    Lanes used;
    /* An inactive source must give 0, which rules out other layouts. Without this, a result that
     * takes the input of an inactive lane may be anything. */
    bool keeps_zeros;
    ValidTest valid;       /* if it has a key, only the lanes that pass it take part */
    Request request;       /* what holds for the moves of all exchanges */
    LLVMValueRef original; /* a call whose metadata the moves take, or NULL */
    unsigned count;
    Exchange exchanges[MAX_EXCHANGES];

    /* From plan_reduction. */
    Cost cost;
    bool reorders;
    bool sets_nans_aside; /* it reduces without them, and restores one if all lanes held one */
    LLVMValueRef fill;    /* the identity for padded exchanges; NULL for zero */
    Lanes restored;       /* these get their input back at the end */
} Reduction;

/* A reduction to be built at `place`, after which each lane holds the result of its group of
 * lanes. The size is a power of two, from 2 to the wave size, which must be known. It is defined as
 * a butterfly from the nearest lanes outwards. Set `flags` and narrow `used` before planning. */
Reduction reduction_in_groups(Rewriter *rw, LLVMValueRef place, const Operator *op,
                              LLVMValueRef input, unsigned group_size);

/* Replaces the exchanges by the cheapest that compute the same, with their moves. False, and
 * nothing changes, unless those are cheaper than `limit`. It changes no IR. */
bool plan_reduction(Rewriter *rw, Reduction *reduction, Cost limit);

/* Builds a planned reduction where the builder stands. Its result may be in a scalar register, so
 * put it in place with replace_move. The moves get their guards later, like any others. */
LLVMValueRef build_reduction(Rewriter *rw, Edit *edit, const Reduction *reduction);

/* Whether the operation on its identity gives every number back. */
bool has_exact_identity(Rewriter *rw, const Reduction *plan);

/* Of one operation with these flags, without the move. */
Cost cost_of_combining(const Reduction *reduction, LLVMFastMathFlags flags);

#endif
