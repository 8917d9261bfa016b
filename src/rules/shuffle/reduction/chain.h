/* Finding reductions and scans. Each link of a chain combines a value with a shuffle of itself,
 * in all lanes, under a condition on the lane id, or under a count of valid items. */
#ifndef WAVEFOLD_RULES_SHUFFLE_REDUCTION_CHAIN_H
#define WAVEFOLD_RULES_SHUFFLE_REDUCTION_CHAIN_H

#include "analysis/lanes/lane_map.h"
#include "rules/shuffle/reduction/reduction.h"

typedef struct Link {
    LLVMValueRef input;
    Call calls[2];         /* the shuffles of the first and of the last word */
    LLVMValueRef roots[2]; /* the words of the input that they start from */
    bool has_route;        /* each of them ends several moves: see route.h */
    LaneMap map;
    ValidTest valid;
    Lanes combining; /* the other lanes keep the input */
    bool has_select; /* other than one of ours, on a constant mask */
    bool is_split;   /* a 64-bit operation that takes the shuffled words one at a time */
    LLVMFastMathFlags flags;
} Link;

/* Only the chain uses its parts. */
typedef struct Chain {
    const Operator *op;
    LLVMValueRef result;
    /* The operation under the last select, if it has other users. They need it only in lanes that
     * the select gives it to. Otherwise NULL. */
    LLVMValueRef early_result;
    LLVMValueRef end; /* all the shuffles could run just before this instruction */
    bool keeps_zeros; /* an inactive source must give 0; otherwise no result depends on one */
    unsigned count;
    Link links[MAX_EXCHANGES];
} Chain;

/* The longest chain whose last shuffle is `call`. */
bool find_chain(Rewriter *rw, const Call *call, Chain *chain);

/* Whether an operation combines the shuffle's result with its source. */
bool is_link_of_chain(Facts *facts, const Call *call);

#endif
