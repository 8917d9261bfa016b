/* A field plus a negative constant. instcombine turns the mask and part of the constant into an
 * `or` with high bits, in which the back end no longer sees a bit-field instruction. */
#include "rules/packed/word.h"

static bool sets_high_bits(Facts *facts, LLVMValueRef join)
{
    (void)facts;
    uint64_t high;
    for (unsigned side = 0; side < 2; side++) {
        LLVMOpcode opcode = opcode_of(LLVMGetOperand(join, side));
        if (opcode == LLVMLShr || opcode == LLVMAShr)
            return constant_integer(LLVMGetOperand(join, !side), &high) && has_bit(high, 31) &&
                   is_integer_of(join, 32);
    }
    return false;
}

/* The bit's sign extension, inverted. A user that is bit logic can invert for nothing. */
static LLVMValueRef build_bit_minus_one(Edit *edit, LLVMValueRef source, unsigned offset)
{
    LLVMValueRef sign =
        build_with_constant(edit, LLVMAShr, build_shifted(edit, source, 31 - (int)offset), 31);
    return LLVMBuildNot(builder_of(edit), sign, "");
}

/* (x >> 4 | -16) + 8  =>  (x >> 4 & 15) - 8 */
static Outcome restore_field(Rewriter *rw, LLVMValueRef join)
{
    uint64_t high, offset, addend;
    LLVMValueRef shift = LLVMGetOperand(join, constant_side(join, &high) == 0);
    LLVMValueRef sum = only_user_nearby(join);
    unsigned width = trailing_zeros(high);
    if (!knows_processor(rw) || width == 0 || high + bit(width) != bit(32) || !sum ||
        opcode_of(sum) != LLVMAdd || constant_side(sum, &addend) < 0 ||
        only_user_nearby(shift) != join || !constant_integer(LLVMGetOperand(shift, 1), &offset) ||
        offset == 0 || offset >= 32 - width)
        return UNCHANGED;
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    build_before(edit, sum);
    LLVMValueRef source = LLVMGetOperand(shift, 0);
    if (width == 1 && addend == 1)
        return replace(edit, sum, build_bit_minus_one(edit, source, (unsigned)offset));
    LLVMValueRef field =
        build_with_constant(edit, LLVMAnd, build_shifted(edit, source, -(int)offset), ~high);
    return replace(edit, sum, build_with_constant(edit, LLVMAdd, field, high + addend));
}

const Rule rule_word_bit_field = {
    .info =
        {"word.bit-field", "restore a bit field that instcombine has disguised",
         "A shift, an `or` with high bits and a constant sum become a bit field and a sum, which "
         "is one instruction fewer. A single bit minus one becomes a signed field, inverted."},
    .phase = PHASE_FORM,
    .opcodes = OPCODE(Or),
    .is_candidate = sets_high_bits,
    .apply_to_instruction = restore_field,
};
