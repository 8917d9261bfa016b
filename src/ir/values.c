#include "ir/values.h"

#include <string.h>

bool constant_integer(LLVMValueRef value, uint64_t *number)
{
    if (!LLVMIsAConstantInt(value))
        return false;
    /* A ConstantInt may be a splat vector. */
    LLVMTypeRef type = LLVMTypeOf(value);
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind || LLVMGetIntTypeWidth(type) > 64)
        return false;
    *number = LLVMConstIntGetZExtValue(value);
    return true;
}

static LLVMTypeRef integer_type_like(LLVMTypeRef type)
{
    return LLVMIntTypeInContext(LLVMGetTypeContext(type), element_bits(type));
}

/* A zero or a normal float, from its double. That is several times quicker than a bitcast. */
static bool ordinary_float_bits(LLVMValueRef value, uint64_t *bits)
{
    LLVMBool loses_info;
    double number = LLVMConstRealGetDouble(value, &loses_info);
    uint64_t wide;
    memcpy(&wide, &number, sizeof wide);
    uint64_t exponent = (wide >> 52 & 0x7FF) - (1023 - 127);
    *bits = wide >> 63 << 31;
    if (wide << 1 == 0)
        return true;
    *bits |= exponent << 23 | (wide >> (52 - 23) & 0x7FFFFF);
    return exponent >= 1 && exponent <= 254;
}

/* Other floats go through bitcasts, since a host double would quiet signalling NaNs. */
bool constant_bits(LLVMValueRef value, uint64_t *bits)
{
    if (!LLVMIsAConstantFP(value))
        return constant_integer(value, bits);
    LLVMTypeRef type = LLVMTypeOf(value);
    if (LLVMGetTypeKind(type) == LLVMFloatTypeKind && ordinary_float_bits(value, bits))
        return true;
    return !is_vector_type(type) && is_float_type(type) &&
           constant_integer(LLVMConstBitCast(value, integer_type_like(type)), bits);
}

LLVMValueRef constant_from_bits(LLVMTypeRef type, uint64_t bits)
{
    unsigned width = element_bits(type);
    if (width < 64)
        bits &= ((uint64_t)1 << width) - 1;
    if (!is_float_type(type))
        return LLVMConstInt(type, bits, false);
    return LLVMConstBitCast(LLVMConstInt(integer_type_like(type), bits, false), type);
}

bool constant_element_index(LLVMValueRef instruction, unsigned *index)
{
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
    unsigned position = opcode_of(instruction) == LLVMInsertElement ? 2 : 1;
    uint64_t number;
    if (!constant_index(LLVMGetOperand(instruction, position), &number) || !is_vector_type(type) ||
        number >= LLVMGetVectorSize(type))
        return false;
    *index = (unsigned)number;
    return true;
}

/* A loop's token has one of these for a parent. */
bool has_convergence_tokens(LLVMValueRef function)
{
    static const char *const sources[] = {"llvm.experimental.convergence.entry",
                                          "llvm.experimental.convergence.anchor"};
    for (size_t i = 0; i < sizeof sources / sizeof sources[0]; i++) {
        LLVMValueRef source = LLVMGetNamedFunction(LLVMGetGlobalParent(function), sources[i]);
        for (LLVMUseRef use = source ? LLVMGetFirstUse(source) : NULL; use;
             use = LLVMGetNextUse(use))
            if (LLVMIsACallInst(LLVMGetUser(use)) &&
                LLVMGetBasicBlockParent(LLVMGetInstructionParent(LLVMGetUser(use))) == function)
                return true;
    }
    return false;
}
