/* What is known of an integer in each lane, and which lanes can reach a block. Every instruction
 * is evaluated at most once in a phase, at any depth. The wave size must be known. */
#ifndef WAVEFOLD_ANALYSIS_LANES_LANE_VALUES_H
#define WAVEFOLD_ANALYSIS_LANES_LANE_VALUES_H

#include "analysis/facts.h"
#include "analysis/lanes/arithmetic.h"
#include "support/bits.h"

static inline Lanes all_lanes(const Facts *facts)
{
    return low_bits(facts->target.wave_size);
}

/* For a scalar integer of at most 64 bits. Of any other value nothing is known. */
LaneOperand lane_values(Facts *facts, LLVMValueRef value);

/* The lanes in which a condition is not known to be the opposite of `outcome`. */
Lanes lanes_that_may_see(Facts *facts, LLVMValueRef condition, bool outcome);

/* The lanes that may be active in a block. None in an unreachable one. */
Lanes possible_lanes(Facts *facts, LLVMBasicBlockRef block);

/* By known bits. It is quick for a value whose lanes are needed anyway, such as an index. */
bool is_known_to_be_constant(Facts *facts, LLVMValueRef value);

#endif
