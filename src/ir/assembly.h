/* Inline assembly without instructions, which hides a value from the back end. */
#ifndef WAVEFOLD_IR_ASSEMBLY_H
#define WAVEFOLD_IR_ASSEMBLY_H

#include "ir/values.h"

static inline bool is_assembly_call(LLVMValueRef value)
{
    return LLVMIsACallInst(value) && LLVMIsAInlineAsm(LLVMGetCalledValue(value));
}

/* `asm "", "=v,0"`, a guard: it gives back its one operand, in a vector register. */
LLVMValueRef guard_assembly(LLVMTypeRef function_type);
bool is_guard(LLVMValueRef value);

/* The same, or with nothing but a comment, as older versions of ROCm write it. */
bool gives_back_operand(LLVMValueRef value);

#endif
