#include "rules/packed/word.h"

bool constant_word(Word word, uint64_t *bits)
{
    return total_bits(LLVMTypeOf(word.holder)) >= 32 &&
           origin_constant((Origin){word.holder, 32 * word.index, 32}, bits);
}

bool word_holding(Origin origin, Word *word)
{
    unsigned bits = total_bits(LLVMTypeOf(origin.value));
    *word = (Word){origin.value, origin.offset / 32};
    uint64_t number;
    return origin.width != 0 && bits != 0 && (bits < 32 || bits % 32 == 0) &&
           origin.offset % 32 + origin.width <= 32 &&
           (!LLVMIsConstant(origin.value) || constant_word(*word, &number));
}

LLVMValueRef build_word(Edit *edit, Word word)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMTypeRef type = LLVMTypeOf(word.holder);
    LLVMContextRef context = LLVMGetTypeContext(type);
    LLVMTypeRef i32 = LLVMInt32TypeInContext(context);
    unsigned bits = total_bits(type);
    uint64_t number;
    if (constant_word(word, &number))
        return LLVMConstInt(i32, number, false);
    if (bits <= 32)
        return LLVMBuildZExt(
            builder,
            LLVMBuildBitCast(builder, word.holder, LLVMIntTypeInContext(context, bits), ""), i32,
            "");
    LLVMValueRef words = LLVMBuildBitCast(builder, word.holder, LLVMVectorType(i32, bits / 32), "");
    return LLVMBuildExtractElement(builder, words, LLVMConstInt(i32, word.index, false), "");
}

LLVMValueRef only_user_nearby(LLVMValueRef instruction)
{
    if (!has_one_use(instruction))
        return NULL;
    LLVMValueRef user = LLVMGetUser(LLVMGetFirstUse(instruction));
    return LLVMGetInstructionParent(user) == LLVMGetInstructionParent(instruction) ? user : NULL;
}

int constant_side(LLVMValueRef operation, uint64_t *number)
{
    for (int side = 1; side >= 0; side--)
        if (constant_integer(LLVMGetOperand(operation, (unsigned)side), number))
            return side;
    return -1;
}

LLVMValueRef splat_integer(LLVMTypeRef type, uint64_t number)
{
    LLVMValueRef scalar =
        LLVMConstInt(element_type(type), number & low_bits(element_bits(type)), false);
    if (!is_vector_type(type))
        return scalar;
    LLVMValueRef elements[MAX_SPLAT_ELEMENTS];
    for (unsigned i = 0; i < element_count(type); i++)
        elements[i] = scalar;
    return LLVMConstVector(elements, element_count(type));
}

LLVMValueRef build_with_constant(Edit *edit, LLVMOpcode opcode, LLVMValueRef value, uint64_t number)
{
    return LLVMBuildBinOp(builder_of(edit), opcode, value, splat_integer(LLVMTypeOf(value), number),
                          "");
}

LLVMValueRef build_shifted(Edit *edit, LLVMValueRef value, int amount)
{
    if (amount == 0)
        return value;
    return amount > 0 ? build_with_constant(edit, LLVMShl, value, (unsigned)amount)
                      : build_with_constant(edit, LLVMLShr, value, (unsigned)-amount);
}

LLVMValueRef build_joined(Edit *edit, LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b)
{
    return a ? LLVMBuildBinOp(builder_of(edit), opcode, a, b, "") : b;
}

LLVMValueRef build_perm(Edit *edit, LLVMValueRef high, LLVMValueRef low, LLVMValueRef selectors)
{
    return emit_intrinsic(edit, INTR_PERM, LLVMTypeOf(low), (LLVMValueRef[]){high, low, selectors},
                          3);
}
