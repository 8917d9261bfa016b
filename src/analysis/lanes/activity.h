/* How work-items lie in a wave, and which of its lanes are certain to be active. */
#ifndef WAVEFOLD_ANALYSIS_LANES_ACTIVITY_H
#define WAVEFOLD_ANALYSIS_LANES_ACTIVITY_H

#include "analysis/facts.h"

/* Whether workitem.id.x modulo the wave size is the lane id, by assumption or by proof. */
bool has_linear_ids(Facts *facts);

/* Whether every block's x size is a multiple of the wave size, by assumption or by proof. */
bool has_aligned_waves(Facts *facts);

/* Whether the launch and the control flow prove that every lane runs the instruction. */
bool is_wave_full(Facts *facts, LLVMValueRef instruction);

/* For remarks: whether it would be so under wave-aligned. */
bool would_be_full_if_aligned(Facts *facts, LLVMValueRef instruction);

/* The lanes that are active whenever this shuffle runs, by assumption or by proof. */
Lanes active_lanes(Facts *facts, LLVMValueRef shuffle);

/* Whether the module uses whole-wave mode, in which code runs in lanes that branched away. */
bool may_run_inactive_lanes(Facts *facts);

/* Whether ballot(true) tells which lanes a shuffle beside it finds active. Helper lanes and
 * whole-wave mode make that uncertain. */
bool can_test_lanes(Facts *facts);

/* Whether the module has calls that end lanes in the middle of a block. */
bool may_kill_lanes(Facts *facts);

static inline bool is_in_reachable_block(Facts *facts, LLVMValueRef instruction)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
    return block == LLVMGetEntryBasicBlock(facts->function) || is_reachable(facts, block);
}

#endif
