/* What an instruction does besides giving its result. */
#ifndef WAVEFOLD_ANALYSIS_EFFECTS_H
#define WAVEFOLD_ANALYSIS_EFFECTS_H

#include "analysis/facts.h"

/* An image or buffer call with the volatile bit in its cache policy. */
static inline bool is_volatile_call(LLVMValueRef call, const Intrinsic *intrinsic)
{
    const unsigned volatile_bit = 31;
    return has_role(intrinsic, ROLE_CACHE) &&
           LLVMConstIntGetZExtValue(LLVMGetOperand(call, role_position(intrinsic, ROLE_CACHE))) >>
               volatile_bit;
}

/* Whether attributes tell LLVM that the call writes no memory. */
bool writes_no_memory(Facts *facts, LLVMValueRef call);

/* Whether the instruction could go if nothing used it. */
bool is_removable(Facts *facts, LLVMValueRef instruction);

/* The same for a call whose descriptor, or NULL, is at hand. */
bool is_removable_by_attributes(Facts *facts, LLVMValueRef call);
static inline bool is_removable_call(Facts *facts, LLVMValueRef call, const Intrinsic *intrinsic)
{
    if (!intrinsic || intrinsic->id >= INTR_INTEL_LDMCS)
        return is_removable_by_attributes(facts, call);
    return (intrinsic->traits & (TRAIT_PURE | TRAIT_READS)) && !is_volatile_call(call, intrinsic);
}

/* Whether a read of an image or buffer must not move across the instruction: it may write
 * global memory, order memory, change the active lanes, or not return. */
bool is_barrier_to_reads(Facts *facts, LLVMValueRef instruction);

/* For a load or a store: neither volatile nor atomic. */
bool is_plain_access(LLVMValueRef access);

#endif
