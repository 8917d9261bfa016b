/* From a chain in the IR to the reduction that should replace it. */
#ifndef WAVEFOLD_RULES_SHUFFLE_REDUCTION_CHAIN_REDUCTION_H
#define WAVEFOLD_RULES_SHUFFLE_REDUCTION_CHAIN_REDUCTION_H

#include "rules/shuffle/reduction/chain.h"
#include "rules/shuffle/reduction/reduction.h"

/* False if the chain must stay as it is. */
bool read_chain(Rewriter *rw, const Chain *chain, Reduction *reduction);

/* A plan must be no longer than the chain is now, and cheaper than lane.shuffle would make it.
 * This also notes in each exchange what its shuffle costs. */
Cost cost_to_beat(Rewriter *rw, const Chain *chain, Reduction *reduction);

/* As plan_reduction, but false too if a later round could undo the plan. */
bool plan_chain(Rewriter *rw, const Chain *chain, Reduction *reduction, Cost limit);

#endif
