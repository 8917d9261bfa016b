/* The blocks that some lanes of a wave may reach without the others. */
#ifndef WAVEFOLD_ANALYSIS_LANES_DIVERGENCE_H
#define WAVEFOLD_ANALYSIS_LANES_DIVERGENCE_H

#include "analysis/facts.h"

/* Whether all the lanes that entered the function run the block together, whenever any does: in
 * uniform branches and loops, and after divergent ones have rejoined. Only branches count, so see
 * may_kill_lanes. The first query of a phase takes near-linear time, and the others constant.
 * Without `counts_wave_ids` it is the view of the back end, to which threadIdx.y is divergent. */
bool seems_reached_together(Facts *facts, LLVMBasicBlockRef block, bool counts_wave_ids);

static inline bool is_reached_together(Facts *facts, LLVMBasicBlockRef block)
{
    return seems_reached_together(facts, block, true);
}

#endif
