/* The mask of active lanes. */
#ifndef WAVEFOLD_RULES_WAVE_ACTIVE_MASK_H
#define WAVEFOLD_RULES_WAVE_ACTIVE_MASK_H

#include "engine/emit.h"

/* ballot(true) at the wave's width. The 64-bit form compiles for either size. */
static inline LLVMValueRef emit_active_mask(Rewriter *rw, Edit *edit)
{
    LLVMContextRef context = facts_of(rw)->context;
    LLVMValueRef yes = LLVMConstInt(LLVMInt1TypeInContext(context), 1, false);
    LLVMTypeRef type = LLVMIntTypeInContext(context, target_of(rw)->wave_size == 32 ? 32 : 64);
    return emit_intrinsic(edit, INTR_BALLOT, type, &yes, 1);
}

#endif
