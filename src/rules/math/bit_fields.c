/* Intrinsics that pick bits or bytes out of integers: ubfe, sbfe and perm. */
#include "analysis/origin.h"
#include "rules/catalogue.h"
#include "rules/math/operand.h"

static LLVMValueRef build_shift(Edit *edit, LLVMOpcode opcode, LLVMValueRef value, unsigned count)
{
    return count == 0 ? value
                      : LLVMBuildBinOp(builder_of(edit), opcode, value,
                                       LLVMConstInt(LLVMTypeOf(value), count, false), "");
}

/* These are the shapes from which the back end selects a bit-field instruction again. */
static LLVMValueRef build_field(Edit *edit, const Call *call, LLVMValueRef source, unsigned offset,
                                unsigned width)
{
    unsigned size = element_bits(result_type(call));
    bool is_signed = call->intrinsic->id == INTR_SBFE;
    if (offset + width >= size)
        return build_shift(edit, is_signed ? LLVMAShr : LLVMLShr, source, offset);
    if (is_signed)
        return build_shift(edit, LLVMAShr,
                           build_shift(edit, LLVMShl, source, size - offset - width), size - width);
    LLVMValueRef shifted = build_shift(edit, LLVMLShr, source, offset);
    return LLVMBuildAnd(builder_of(edit), shifted,
                        LLVMConstInt(result_type(call), low_bits(width), false), "");
}

/* In vector registers, the back end keeps a shift and a mask apart where it can move the mask
 * into a user: into bit logic on a field that has other users too, or into a sum with a shifted
 * value. Each costs more than the bit-field instruction did. */
static bool would_come_apart(Facts *facts, const Call *call)
{
    bool tempts = false;
    FOR_EACH_USE(use, call->value) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMOpcode opcode = opcode_of(user);
        if (opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor)
            tempts |= !has_one_use(call->value);
        for (unsigned i = 0; i < 2 && (opcode == LLVMAdd || opcode == LLVMOr); i++)
            tempts |= opcode_of(look_through_casts(LLVMGetOperand(user, i))) == LLVMShl;
    }
    return tempts && !is_uniform_at(facts, operand(call, ROLE_SOURCE), call->value);
}

/* ubfe(x, 8, 4)  =>  (x >> 8) & 15 */
static Outcome simplify_bit_field(Rewriter *rw, const Call *call)
{
    Literal literals[3];
    if (!read_arguments(call, literals, 3))
        return fold_to_poison(rw, call);
    LLVMTypeRef type = result_type(call);
    unsigned size = element_bits(type);
    if (is_vector_type(type) || size == 0 || size > 64)
        return UNCHANGED;
    /* An undef operand counts as 0. */
    Literal source = literals[position_of(call, ROLE_SOURCE)];
    Literal offset = literals[position_of(call, ROLE_OFFSET)];
    Literal width = literals[position_of(call, ROLE_WIDTH)];
    if ((source.kind != NOT_LITERAL && source.bits == 0) ||
        (width.kind != NOT_LITERAL && width.bits % size == 0))
        return fold_to_bits(rw, call, 0);

    if (offset.kind == NOT_LITERAL || width.kind == NOT_LITERAL) {
        if (offset.bits < size && width.bits < size)
            return decline(rw, "the offset and the width are not both constant");
        unsigned position = position_of(call, offset.bits < size ? ROLE_WIDTH : ROLE_OFFSET);
        return change_operand(rw, call, position,
                              constant_i32(rw, (uint32_t)(literals[position].bits % size)));
    }
    unsigned first = (unsigned)(offset.bits % size);
    unsigned count = (unsigned)(width.bits % size);
    if (call->intrinsic->id == INTR_UBFE && size == 32 && first > 0 && first + count < size &&
        would_come_apart(facts_of(rw), call))
        return decline(rw, "as a shift and a mask, this field would take more instructions");
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMValueRef value = source.kind == LITERAL_BITS ? constant_from_bits(type, source.bits)
                                                     : operand(call, ROLE_SOURCE);
    return replace(edit, call->value, build_field(edit, call, value, first, count));
}

const Rule rule_math_bfe = {
    .info = {"math.bfe", "simplify a bit-field extraction",
             "ubfe and sbfe take offset and width modulo the operand's size. A width of 0 gives 0, "
             "a constant offset or width is reduced, and with both constant the call becomes "
             "shifts, unless the back end would then need more instructions for it."},
    .families = FAMILY(BFE),
    .expands = true,
    .apply = simplify_bit_field,
};

/* perm's selectors: 0 to 7 are the bytes of left:right, and then come these. */
enum {
    SELECT_FIRST_SIGN = 8, /* the sign of each 16-bit half, filling the byte */
    SELECT_ZERO = 12       /* anything above gives 0xFF */
};

/* False if the byte comes from a source that is not a literal. */
static bool select_byte(Literal left, Literal right, unsigned selector, uint64_t *byte)
{
    if (selector >= SELECT_ZERO) {
        *byte = selector == SELECT_ZERO ? 0 : 0xFF;
        return true;
    }
    bool is_sign = selector >= SELECT_FIRST_SIGN;
    unsigned index = is_sign ? 2 * (selector - SELECT_FIRST_SIGN) + 1 : selector;
    Literal source = index < 4 ? right : left;
    *byte = source.bits >> (index % 4 * 8) & 0xFF;
    if (is_sign)
        *byte = has_bit(*byte, 7) ? 0xFF : 0;
    return source.kind != NOT_LITERAL;
}

/* perm(0x11223344, x, 0x0C0C0405)  =>  0x4433 */
static Outcome fold_permutation(Rewriter *rw, const Call *call)
{
    Literal selectors = literal_of(operand(call, ROLE_SELECT));
    if (selectors.kind == NOT_LITERAL)
        return UNCHANGED;
    if (selectors.kind != LITERAL_BITS)
        return selectors.kind == LITERAL_POISON ? fold_to_poison(rw, call)
                                                : fold_to_bits(rw, call, 0);
    /* Front ends pass poison for a source that they do not select, so it must not spread. */
    Literal left = literal_of(operand(call, ROLE_LEFT));
    Literal right = literal_of(operand(call, ROLE_RIGHT));
    uint64_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        uint64_t byte;
        if (!select_byte(left, right, selectors.bits >> shift & 0xFF, &byte))
            return UNCHANGED;
        result |= byte << shift;
    }
    return fold_to_bits(rw, call, result);
}

const Rule rule_math_perm = {
    .info = {"math.perm", "fold a byte permutation of constants",
             "perm folds when its selector is constant and so is each source that it selects from. "
             "An undefined source counts as 0."},
    .families = FAMILY(PERM),
    .apply = fold_permutation,
};
