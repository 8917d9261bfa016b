/* What is to replace a chain, if anything is cheaper. */
#ifndef WAVEFOLD_RULES_SHUFFLE_REDUCTION_CHAIN_PLAN_H
#define WAVEFOLD_RULES_SHUFFLE_REDUCTION_CHAIN_PLAN_H

#include "rules/shuffle/reduction/chain.h"
#include "rules/shuffle/reduction/flags.h"

typedef struct ChainPlan {
    Chain chain;
    bool is_ballot; /* `flags` holds the plan; otherwise `reduction` does */
    Reduction reduction;
    FlagPlan flags;
} ChainPlan;

/* For the chain whose last shuffle is `call`. If it fails, `chain` has the links that were found.
 */
bool plan_chain_at(Rewriter *rw, const Call *call, ChainPlan *plan);

unsigned count_steps_in_lds(const ChainPlan *plan);

#endif
