/* Products of 32 bits, which are slower than other instructions. */
#include "analysis/dot_product.h"
#include "analysis/known_bits.h"
#include "rules/packed/word.h"

static bool comes_from_dot_product(Facts *facts, LLVMValueRef value)
{
    LLVMOpcode opcode = opcode_of(value);
    if (opcode == LLVMAdd || opcode == LLVMSub)
        return is_dot_product(facts, LLVMGetOperand(value, 0)) ||
               is_dot_product(facts, LLVMGetOperand(value, 1));
    return opcode == LLVMCall &&
           (is_dot_product(facts, value) || intrinsic_id_of(facts, value) == INTR_SAD_U8);
}

static bool has_dot_product(Facts *facts, LLVMValueRef product)
{
    return comes_from_dot_product(facts, LLVMGetOperand(product, 0)) ||
           comes_from_dot_product(facts, LLVMGetOperand(product, 1));
}

/* sdot4(a, b, 0) * sext(i8 s)  =>  mul.i24(sdot4(a, b, 0), sext(i8 s)) */
static Outcome narrow_product(Rewriter *rw, LLVMValueRef product)
{
    LLVMValueRef factors[] = {LLVMGetOperand(product, 0), LLVMGetOperand(product, 1)};
    uint64_t number;
    if (constant_side(product, &number) >= 0 && count_bits(number) <= 1)
        return UNCHANGED; /* a shift */
    SignedRange range = range_either(signed_range(facts_of(rw), factors[0], 0),
                                     signed_range(facts_of(rw), factors[1], 0));
    bool is_signed = range.min < 0;
    if (!fits_width(range, 24, is_signed))
        return decline(rw, "a factor is not known to fit in 24 bits");
    Edit *edit = begin_edit(rw);
    return edit ? replace(edit, product,
                          emit_intrinsic(edit, is_signed ? INTR_MUL_I24 : INTR_MUL_U24,
                                         LLVMTypeOf(product), factors, 2))
                : UNCHANGED;
}

const Rule rule_word_mul24 = {
    .info = {"word.mul24", "scale a dot product by a 24-bit product",
             "The back end does not know how small a dot product of bytes or nibbles is. If both "
             "factors fit in 24 bits, their product becomes mul.i24 or mul.u24."},
    .phase = PHASE_FORM,
    .opcodes = OPCODE(Mul),
    .is_candidate = has_dot_product,
    .apply_to_instruction = narrow_product,
};

#define EACH_BYTE 0x01010101u

static bool repeats_byte(Facts *facts, LLVMValueRef product)
{
    (void)facts;
    uint64_t number;
    return constant_side(product, &number) >= 0 && number == EACH_BYTE &&
           is_integer_of(product, 32);
}

/* (x >> 8 & 255) * 0x01010101  =>  perm(x, x, 0x01010101) */
static Outcome repeat_byte(Rewriter *rw, LLVMValueRef product)
{
    Facts *facts = facts_of(rw);
    uint64_t number;
    LLVMValueRef byte = LLVMGetOperand(product, constant_side(product, &number) == 0);
    if (!has_sub_word_instructions(rw) || known_bits(facts, byte).max > UINT8_MAX ||
        is_uniform_at(facts, byte, product))
        return UNCHANGED;
    Origin source = source_of_byte(facts, byte, 0);
    /* It is shorter only if the instruction that takes the byte from its word goes. */
    if (source.value == byte || !is_integer_of(source.value, 32) || source.offset % 8 != 0 ||
        !has_one_use(byte))
        return UNCHANGED;
    Edit *edit = begin_edit(rw);
    return edit ? replace(edit, product,
                          build_perm(edit, source.value, source.value,
                                     constant_i32(rw, source.offset / 8 * EACH_BYTE)))
                : UNCHANGED;
}

const Rule rule_word_splat = {
    .info = {"word.splat", "repeat a byte with perm",
             "Taking a byte from a word and multiplying it by 0x01010101 is one perm."},
    .phase = PHASE_FORM,
    .opcodes = OPCODE(Mul),
    .is_candidate = repeats_byte,
    .apply_to_instruction = repeat_byte,
};
