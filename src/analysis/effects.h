/* What an instruction does besides giving its result. */
#ifndef WAVEFOLD_ANALYSIS_EFFECTS_H
#define WAVEFOLD_ANALYSIS_EFFECTS_H

#include "analysis/facts.h"

/* An image or buffer call with the volatile bit in its cache policy. */
bool is_volatile_call(LLVMValueRef call, const Intrinsic *intrinsic);

/* Whether attributes tell LLVM that the call writes no memory. */
bool writes_no_memory(Facts *facts, LLVMValueRef call);

/* Whether the instruction could go if nothing used it. */
bool is_removable(Facts *facts, LLVMValueRef instruction);

/* Whether a read of an image or buffer must not move across the instruction: it may write
 * global memory, order memory, change the active lanes, or not return. */
bool is_barrier_to_reads(Facts *facts, LLVMValueRef instruction);

#endif
