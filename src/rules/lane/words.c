#include "rules/lane/words.h"

enum {
    WORD_BITS = 32,
    MAX_WORDS = 16
};

static unsigned bits_of(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) != LLVMPointerTypeKind)
        return element_count(type) <= MAX_WORDS * WORD_BITS && element_bits(type) <= 64
                   ? element_bits(type) * element_count(type)
                   : 0;
    static const uint8_t bits_by_address_space[] = {64, 64, 32, 32, 64, 32, 32};
    unsigned space = LLVMGetPointerAddressSpace(type);
    return space < COUNT_OF(bits_by_address_space) ? bits_by_address_space[space] : 0;
}

unsigned registers_for(LLVMTypeRef type)
{
    unsigned words = (bits_of(type) + WORD_BITS - 1) / WORD_BITS;
    return words <= MAX_WORDS ? words : 0;
}

static LLVMTypeRef integer_like(LLVMTypeRef type, unsigned bits)
{
    return LLVMIntTypeInContext(LLVMGetTypeContext(type), bits);
}

LLVMValueRef to_words(LLVMBuilderRef builder, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    unsigned bits = bits_of(type);
    unsigned words = registers_for(type);
    /* Poison in one element would spoil the others in its word. */
    if (is_vector_type(type) && element_bits(type) % WORD_BITS != 0)
        value = LLVMBuildFreeze(builder, value, "");
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        value = LLVMBuildPtrToInt(builder, value, integer_like(type, bits), "");
    if (bits % WORD_BITS != 0)
        value =
            LLVMBuildZExt(builder, LLVMBuildBitCast(builder, value, integer_like(type, bits), ""),
                          integer_like(type, words * WORD_BITS), "");
    return LLVMBuildBitCast(builder, value, vector_or_scalar(integer_like(type, WORD_BITS), words),
                            "");
}

LLVMValueRef from_words(LLVMBuilderRef builder, LLVMValueRef words, LLVMTypeRef type)
{
    unsigned bits = bits_of(type);
    bool is_pointer = LLVMGetTypeKind(type) == LLVMPointerTypeKind;
    if (is_pointer || bits % WORD_BITS != 0) {
        LLVMTypeRef whole = integer_like(type, registers_for(type) * WORD_BITS);
        words = LLVMBuildTruncOrBitCast(builder, LLVMBuildBitCast(builder, words, whole, ""),
                                        integer_like(type, bits), "");
    }
    return is_pointer ? LLVMBuildIntToPtr(builder, words, type, "")
                      : LLVMBuildBitCast(builder, words, type, "");
}

LLVMValueRef build_in_words(Edit *edit, LLVMValueRef source, LLVMValueRef fill, WordMove *move,
                            const void *context)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMTypeRef type = LLVMTypeOf(source);
    unsigned count = registers_for(type);
    LLVMValueRef words = to_words(builder, source);
    LLVMValueRef fills = fill ? to_words(builder, fill) : NULL;
    if (count == 1)
        return from_words(builder, move(context, words, fills), type);
    LLVMValueRef moved = LLVMGetPoison(LLVMTypeOf(words));
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef index = LLVMConstInt(integer_like(type, WORD_BITS), i, false);
        LLVMValueRef word = LLVMBuildExtractElement(builder, words, index, "");
        word =
            move(context, word, fills ? LLVMBuildExtractElement(builder, fills, index, "") : NULL);
        moved = LLVMBuildInsertElement(builder, moved, word, index, "");
    }
    return from_words(builder, moved, type);
}
