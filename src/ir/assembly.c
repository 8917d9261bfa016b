#include "ir/assembly.h"

#include "support/text.h"

static const char constraints[] = "=v,0";

LLVMValueRef guard_assembly(LLVMTypeRef function_type)
{
    return LLVMGetInlineAsm(function_type, "", 0, constraints, sizeof constraints - 1, false, false,
                            LLVMInlineAsmDialectATT, false);
}

bool is_guard(LLVMValueRef value)
{
    if (!is_assembly_call(value))
        return false;
    LLVMValueRef assembly = LLVMGetCalledValue(value);
    size_t length;
    LLVMGetInlineAsmAsmString(assembly, &length);
    Text list;
    list.start = LLVMGetInlineAsmConstraintString(assembly, &list.length);
    return length == 0 && text_is(list, constraints) &&
           LLVMTypeOf(value) == LLVMTypeOf(LLVMGetOperand(value, 0));
}
