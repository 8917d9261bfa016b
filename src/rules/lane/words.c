#include "rules/lane/words.h"

enum {
    MAX_WORDS = 16
};

static unsigned bits_of(LLVMTypeRef type)
{
    return bits_in_element(type) * element_count(type);
}

bool can_move_as_words(LLVMTypeRef type)
{
    unsigned bits = bits_in_element(type);
    bool is_vector_of_pointers = is_vector_type(type) && element_kind(type) == LLVMPointerTypeKind;
    return bits > 0 && bits <= 64 && !is_vector_of_pointers && registers_for(type) <= MAX_WORDS;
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
    if (is_vector_type(type) && element_bits(type) % REGISTER_BITS != 0)
        value = LLVMBuildFreeze(builder, value, "");
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        value = LLVMBuildPtrToInt(builder, value, integer_like(type, bits), "");
    if (bits % REGISTER_BITS != 0)
        value =
            LLVMBuildZExt(builder, LLVMBuildBitCast(builder, value, integer_like(type, bits), ""),
                          integer_like(type, words * REGISTER_BITS), "");
    return LLVMBuildBitCast(builder, value,
                            vector_or_scalar(integer_like(type, REGISTER_BITS), words), "");
}

LLVMValueRef from_words(LLVMBuilderRef builder, LLVMValueRef words, LLVMTypeRef type)
{
    unsigned bits = bits_of(type);
    bool is_pointer = LLVMGetTypeKind(type) == LLVMPointerTypeKind;
    if (is_pointer || bits % REGISTER_BITS != 0) {
        LLVMTypeRef whole = integer_like(type, registers_for(type) * REGISTER_BITS);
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
        LLVMValueRef index = LLVMConstInt(integer_like(type, REGISTER_BITS), i, false);
        LLVMValueRef word = LLVMBuildExtractElement(builder, words, index, "");
        word =
            move(context, word, fills ? LLVMBuildExtractElement(builder, fills, index, "") : NULL);
        moved = LLVMBuildInsertElement(builder, moved, word, index, "");
    }
    return from_words(builder, moved, type);
}
