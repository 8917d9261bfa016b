/* From a chain in the IR to the reduction that should replace it. */
#ifndef WAVEFOLD_RULES_SHUFFLE_REDUCTION_CHAIN_REDUCTION_H
#define WAVEFOLD_RULES_SHUFFLE_REDUCTION_CHAIN_REDUCTION_H

#include "rules/shuffle/reduction/chain.h"
#include "rules/shuffle/reduction/reduction.h"

/* False unless the plan beats selecting the chain's shuffles one at a time. It points into the
 * chain. */
bool plan_chain(Rewriter *rw, const Chain *chain, Reduction *reduction);

#endif
