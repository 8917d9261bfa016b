/* The only conversion from an integer to half is from 16 bits. The back end takes wider integers
 * through float, however small they are. */
#include "analysis/signed_range.h"
#include "rules/packed/word.h"

enum {
    MAX_CONVERTED_ELEMENTS = 16
};

static bool converts_word_to_half(Facts *facts, LLVMValueRef conversion)
{
    (void)facts;
    LLVMTypeRef type = LLVMTypeOf(conversion);
    return element_kind(type) == LLVMHalfTypeKind &&
           element_count(type) <= MAX_CONVERTED_ELEMENTS &&
           element_bits(LLVMTypeOf(LLVMGetOperand(conversion, 0))) == 32;
}

/* sitofp i32 (x & 255) - 128 to half  =>  sitofp i16 ... to half */
static Outcome convert_from_16_bits(Rewriter *rw, LLVMValueRef conversion)
{
    Facts *facts = facts_of(rw);
    const CostTable *costs = costs_of(target_of(rw));
    LLVMValueRef source = LLVMGetOperand(conversion, 0);
    if (!has_sub_word_instructions(rw) || costs->half_of_word <= costs->conversion)
        return UNCHANGED;
    SignedRange range = signed_range(facts, source, 0);
    for (unsigned i = 1; i < element_count(LLVMTypeOf(source)); i++)
        range = range_either(range, signed_range(facts, source, i));
    bool is_signed = range.min < 0;
    if (!fits_width(range, 16, is_signed) || (is_signed && opcode_of(conversion) == LLVMUIToFP) ||
        is_uniform_at(facts, source, conversion))
        return UNCHANGED;
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMTypeRef narrow =
        with_element_type(LLVMTypeOf(source), LLVMInt16TypeInContext(facts->context));
    LLVMValueRef number = LLVMBuildTrunc(builder_of(edit), source, narrow, "");
    return replace(edit, conversion,
                   LLVMBuildCast(builder_of(edit), is_signed ? LLVMSIToFP : LLVMUIToFP, number,
                                 LLVMTypeOf(conversion), ""));
}

const Rule rule_word_to_half = {
    .info =
        {"word.to-half", "convert a small integer to half in one step",
         "A 32-bit integer that is known to fit in 16 bits is converted to half from those, and "
         "not by way of float."},
    .phase = PHASE_FORM,
    .opcodes = OPCODE(SIToFP) | OPCODE(UIToFP),
    .is_candidate = converts_word_to_half,
    .apply_to_instruction = convert_from_16_bits,
};
