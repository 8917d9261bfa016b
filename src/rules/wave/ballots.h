/* Building ballots, and reading them. The wave size must be known. */
#ifndef WAVEFOLD_RULES_WAVE_BALLOTS_H
#define WAVEFOLD_RULES_WAVE_BALLOTS_H

#include "engine/emit.h"

static inline LLVMValueRef emit_ballot(Rewriter *rw, Edit *edit, LLVMValueRef condition)
{
    LLVMTypeRef type = LLVMIntTypeInContext(facts_of(rw)->context, target_of(rw)->wave_size);
    return emit_intrinsic(edit, INTR_BALLOT, type, &condition, 1);
}

/* `addend`, an i32, plus the number of the ballot's lanes that lie below each lane. */
static inline LLVMValueRef emit_count_below(Rewriter *rw, Edit *edit, LLVMValueRef ballot,
                                            LLVMValueRef addend)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMTypeRef word = LLVMTypeOf(addend);
    LLVMValueRef low = LLVMBuildTruncOrBitCast(builder, ballot, word, "");
    LLVMValueRef count =
        emit_intrinsic(edit, INTR_MBCNT_LO, word, (LLVMValueRef[]){low, addend}, 2);
    if (target_of(rw)->wave_size == 32)
        return count;
    LLVMValueRef high =
        LLVMBuildLShr(builder, ballot, LLVMConstInt(LLVMTypeOf(ballot), 32, false), "");
    high = LLVMBuildTrunc(builder, high, word, "");
    return emit_intrinsic(edit, INTR_MBCNT_HI, word, (LLVMValueRef[]){high, count}, 2);
}

#endif
