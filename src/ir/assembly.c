#include "ir/assembly.h"

#include "support/text.h"

static const char constraints[] = "=v,0";

LLVMValueRef guard_assembly(LLVMTypeRef function_type)
{
    return LLVMGetInlineAsm(function_type, "", 0, constraints, sizeof constraints - 1, false, false,
                            LLVMInlineAsmDialectATT, false);
}

static Text text_of_assembly(LLVMValueRef call)
{
    Text text;
    text.start = LLVMGetInlineAsmAsmString(LLVMGetCalledValue(call), &text.length);
    return text;
}

static bool is_tied(LLVMValueRef call)
{
    Text list;
    list.start = LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(call), &list.length);
    return text_is(list, constraints) && LLVMTypeOf(call) == LLVMTypeOf(LLVMGetOperand(call, 0));
}

bool is_guard(LLVMValueRef value)
{
    return is_assembly_call(value) && text_of_assembly(value).length == 0 && is_tied(value);
}

bool gives_back_operand(LLVMValueRef value)
{
    if (!is_assembly_call(value) || !is_tied(value))
        return false;
    Text text = text_of_assembly(value);
    return text.length == 0 || (text.start[0] == ';' && !memchr(text.start, '\n', text.length) &&
                                !memchr(text.start, '\r', text.length));
}
