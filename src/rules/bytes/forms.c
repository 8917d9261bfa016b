#include "rules/bytes/forms.h"

#define SIGNS EACH_BYTE(SIGN_BIT)
#define BELOW_SIGNS EACH_BYTE(SIGN_BIT - 1)
#define ONES EACH_BYTE(1)
#define ODD_BYTES 0xFF00FF00u
#define INTERLEAVE_ODD_BYTES 0x07030501u /* as a selector of perm */

static Word cheaper(const WordProgram *p, Word a, Word b)
{
    return size_of_words(p, &b, 1) < size_of_words(p, &a, 1) ? b : a;
}

static Word inverse(WordProgram *p, Word a)
{
    return word_with(p, LLVMXor, a, UINT32_MAX);
}

/* Puts signed bytes in the order of unsigned ones, and back. */
static Word biased(WordProgram *p, Word a, bool is_signed)
{
    return is_signed ? word_with(p, LLVMXor, a, SIGNS) : a;
}

static SignedRange range_of(const WordProgram *p, Word a, unsigned index, bool is_signed)
{
    ByteFacts facts = facts_of_byte(p, a, index);
    return is_signed ? facts.range
                     : (SignedRange){(int64_t)facts.bits.min, (int64_t)facts.bits.max};
}

/* Whether a + b or a - b is a byte again, in the lowest `count` bytes. */
static bool stays_in_range(const WordProgram *p, LLVMOpcode opcode, Word a, Word b, bool is_signed,
                           unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        SignedRange x = range_of(p, a, i, is_signed);
        SignedRange y = range_of(p, b, i, is_signed);
        if (!fits_width(opcode == LLVMAdd ? range_sum(x, y) : range_difference(x, y), 8, is_signed))
            return false;
    }
    return true;
}

static bool is_at_most(const WordProgram *p, Word a, unsigned limit)
{
    for (unsigned i = 0; i < BYTES_IN_WORD; i++)
        if (facts_of_byte(p, a, i).bits.max > limit)
            return false;
    return true;
}

static bool are_small(const WordProgram *p, Word a, Word b)
{
    return is_at_most(p, a, INT8_MAX) && is_at_most(p, b, INT8_MAX);
}

/* perm gives 0 for a selector of 12, ones for any above, and below it bits of its sources. */
static Word mask_by_selectors(WordProgram *p, Word selectors, uint32_t sources)
{
    Word source = word_constant(p, sources);
    return learn_mask(p, word_call(p, INTR_PERM, source, source, selectors));
}

/* Fills each byte with its sign. */
static Word spread_signs(WordProgram *p, Word a)
{
    if (is_byte_mask(p, a))
        return a;
    Word signs = word_with(p, LLVMAnd, a, SIGNS);
    uint32_t number;
    if (p->is_scalar || is_constant_word(p, signs, &number))
        return learn_mask(p, word_with(p, LLVMMul, word_field(p, a, 7, ONES), UINT8_MAX));
    return mask_by_selectors(p, signs, 0);
}

static uint32_t negated_bytes(uint32_t word)
{
    return (SIGNS - (word & BELOW_SIGNS)) ^ (~word & SIGNS);
}

/* The lower seven bits cannot carry into the next byte, and the eighth needs no carry out. */
static Word guarded_sum(WordProgram *p, LLVMOpcode opcode, Word a, Word b)
{
    bool adds = opcode == LLVMAdd;
    Word left = adds ? word_with(p, LLVMAnd, a, BELOW_SIGNS) : word_with(p, LLVMOr, a, SIGNS);
    Word low = word_binary(p, opcode, left, word_with(p, LLVMAnd, b, BELOW_SIGNS));
    Word together = word_with(p, LLVMAnd, word_binary(p, LLVMXor, a, b), SIGNS);
    Word apart =
        word_binary(p, LLVMXor, word_with(p, LLVMAnd, a, SIGNS), word_with(p, LLVMAnd, b, SIGNS));
    return cheaper(p, word_binary(p, LLVMXor, low, biased(p, together, !adds)),
                   word_binary(p, LLVMXor, low, biased(p, apart, !adds)));
}

/* What the top byte carries does no harm. */
static Word direct_sum(WordProgram *p, LLVMOpcode opcode, Word a, Word b)
{
    return stays_in_range(p, opcode, a, b, false, BYTES_IN_WORD - 1) ? word_binary(p, opcode, a, b)
                                                                     : guarded_sum(p, opcode, a, b);
}

static Word wrapping(WordProgram *p, LLVMOpcode opcode, Word a, Word b)
{
    LLVMOpcode opposite = opcode == LLVMAdd ? LLVMSub : LLVMAdd;
    uint32_t number;
    if (opcode == LLVMAdd && (is_byte_mask(p, a) || is_constant_word(p, a, &number))) {
        Word first = a;
        a = b;
        b = first;
    }
    Word result = direct_sum(p, opcode, a, b);
    if (is_constant_word(p, b, &number))
        result =
            cheaper(p, result, direct_sum(p, opposite, a, word_constant(p, negated_bytes(number))));
    else if (is_byte_mask(p, b))
        result = cheaper(p, result, direct_sum(p, opposite, a, word_with(p, LLVMAnd, b, ONES)));
    return learn_result(p, result, opcode, INTR_NONE, a, b);
}

static Word halved_sum(WordProgram *p, Word a, Word b, bool rounds_up)
{
    if (!p->is_scalar)
        return word_call(p, INTR_LERP, a, b, word_constant(p, rounds_up ? UINT32_MAX : 0));
    Word half_of_rest = word_field(p, word_binary(p, LLVMXor, a, b), 1, BELOW_SIGNS);
    return word_binary(p, rounds_up ? LLVMSub : LLVMAdd,
                       word_binary(p, rounds_up ? LLVMOr : LLVMAnd, a, b), half_of_rest);
}

static Word average(WordProgram *p, Word a, Word b, bool is_signed, bool rounds_up)
{
    is_signed &= !are_small(p, a, b);
    Word mean = halved_sum(p, biased(p, a, is_signed), biased(p, b, is_signed), rounds_up);
    return biased(p, mean, is_signed);
}

static Word nonzero_mask(WordProgram *p, Word a, bool inverts)
{
    if (word_with(p, LLVMAnd, a, BELOW_SIGNS) == 0)
        return spread_signs(p, biased(p, a, inverts));
    if (!p->is_scalar) {
        /* An or fuses with the and before it. */
        bool is_disjoint = word_with(p, LLVMAnd, a, EACH_BYTE(PERM_ZERO)) == 0;
        Word selectors = word_with(p, is_disjoint ? LLVMOr : LLVMXor, a, EACH_BYTE(PERM_ZERO));
        Word mask = is_byte_mask(p, a) ? a : mask_by_selectors(p, selectors, UINT32_MAX);
        return inverts ? inverse(p, mask) : mask;
    }
    if (is_at_most(p, a, SIGN_BIT))
        return spread_signs(p, inverts ? word_binary(p, LLVMSub, word_constant(p, SIGNS), a)
                                       : word_with(p, LLVMAdd, a, BELOW_SIGNS));
    Word low = word_with(p, LLVMAdd, word_with(p, LLVMAnd, a, BELOW_SIGNS), BELOW_SIGNS);
    Word mask = spread_signs(p, word_binary(p, LLVMOr, low, a));
    return inverts ? inverse(p, mask) : mask;
}

/* In the sign of each byte: a < b, or a >= b. Those are the carries of ~a + b and of a + ~b + 1. */
static Word order_in_signs(WordProgram *p, Word a, Word b, bool inverts)
{
    uint32_t number;
    if (is_constant_word(p, b, &number) && number == SIGNS)
        return inverts ? a : inverse(p, a);
    Word general =
        inverts ? halved_sum(p, a, inverse(p, b), true) : halved_sum(p, inverse(p, a), b, false);
    if (!are_small(p, a, b))
        return general;
    Word small =
        inverts ? word_binary(p, LLVMAdd, a, word_binary(p, LLVMSub, word_constant(p, SIGNS), b))
                : word_binary(p, LLVMSub, word_with(p, LLVMAdd, b, BELOW_SIGNS), a);
    return cheaper(p, small, general);
}

static bool are_large(const WordProgram *p, Word a, Word b)
{
    for (unsigned i = 0; i < BYTES_IN_WORD; i++)
        if (!(facts_of_byte(p, a, i).bits.one & facts_of_byte(p, b, i).bits.one & SIGN_BIT))
            return false;
    return true;
}

static Word less_mask(WordProgram *p, Word a, Word b, bool inverts)
{
    bool drops_signs = are_large(p, a, b);
    a = biased(p, a, drops_signs);
    b = biased(p, b, drops_signs);
    uint32_t number;
    if (is_constant_word(p, b, &number) && number == ONES)
        return nonzero_mask(p, a, !inverts);
    return cheaper(p, spread_signs(p, order_in_signs(p, a, b, inverts)),
                   inverse(p, spread_signs(p, order_in_signs(p, a, b, !inverts))));
}

static Word ordered_mask(WordProgram *p, Word a, Word b, bool is_signed)
{
    return less_mask(p, biased(p, a, is_signed), biased(p, b, is_signed), false);
}

static Word even_bytes_up(WordProgram *p, Word a)
{
    uint32_t number;
    if (is_constant_word(p, a, &number))
        return word_constant(p, number << 8 & ODD_BYTES);
    return add_node(p, (WordNode){.kind = WORD_HALVES_UP, .operand_count = 1, .operands = {a}});
}

/* The packed instruction on halves, once for the odd bytes and once for the even ones. A byte at
 * the top of a half saturates and compares as the half does. */
static Word or_on_halves(WordProgram *p, Word other_form, IntrinsicId id, Word a, Word b,
                         bool may_carry)
{
    if (p->is_scalar || p->facts->target.generation < 9)
        return other_form;
    WordNode node = {.kind = WORD_ON_HALVES,
                     .number = id,
                     .operand_count = 2,
                     .operands = {a, may_carry ? word_with(p, LLVMAnd, b, ODD_BYTES) : b}};
    Word odd = add_node(p, node);
    node.operands[0] = even_bytes_up(p, a);
    node.operands[1] = even_bytes_up(p, b);
    Word even = add_node(p, node);
    return cheaper(p, word_call(p, INTR_PERM, odd, even, word_constant(p, INTERLEAVE_ODD_BYTES)),
                   other_form);
}

static Word unsigned_saturating(WordProgram *p, LLVMOpcode opcode, Word a, Word b)
{
    if (opcode == LLVMAdd)
        return word_binary(p, LLVMOr, wrapping(p, LLVMAdd, a, b),
                           spread_signs(p, halved_sum(p, a, b, false)));
    /* Without the bytes that would borrow, none does. */
    Word keeps = less_mask(p, a, b, true);
    return word_binary(p, LLVMSub, word_binary(p, LLVMAnd, a, keeps),
                       word_binary(p, LLVMAnd, b, keeps));
}

static Word signed_saturating(WordProgram *p, LLVMOpcode opcode, Word a, Word b)
{
    Word wrapped = wrapping(p, opcode, a, b);
    Word overflows = word_binary(p, LLVMAnd, word_binary(p, LLVMXor, a, wrapped),
                                 word_binary(p, LLVMXor, b, opcode == LLVMAdd ? wrapped : a));
    Word limits = word_with(p, LLVMAdd, word_field(p, a, 7, ONES), BELOW_SIGNS);
    return word_blend(p, spread_signs(p, overflows), limits, wrapped);
}

static Word saturating(WordProgram *p, LLVMOpcode opcode, Word a, Word b, bool is_signed)
{
    if (stays_in_range(p, opcode, a, b, is_signed, BYTES_IN_WORD))
        return wrapping(p, opcode, a, b);
    uint32_t number;
    if (opcode == LLVMAdd && is_constant_word(p, a, &number) && !is_constant_word(p, b, &number)) {
        Word constant = a;
        a = b;
        b = constant;
    }
    IntrinsicId id = opcode == LLVMAdd ? (is_signed ? INTR_LLVM_SADD_SAT : INTR_LLVM_UADD_SAT)
                                       : (is_signed ? INTR_LLVM_SSUB_SAT : INTR_LLVM_USUB_SAT);
    Word result = (is_signed ? signed_saturating : unsigned_saturating)(p, opcode, a, b);
    return learn_result(p, or_on_halves(p, result, id, a, b, true), LLVMCall, id, a, b);
}

static bool is_never_above(const WordProgram *p, Word left, Word right, bool is_signed)
{
    for (unsigned i = 0; i < BYTES_IN_WORD; i++)
        if (range_of(p, left, i, is_signed).max > range_of(p, right, i, is_signed).min)
            return false;
    return true;
}

static Word extreme(WordProgram *p, Word a, Word b, bool is_signed, bool is_maximum)
{
    IntrinsicId id = is_maximum ? (is_signed ? INTR_LLVM_SMAX : INTR_LLVM_UMAX)
                                : (is_signed ? INTR_LLVM_SMIN : INTR_LLVM_UMIN);
    Word if_less = is_maximum ? b : a;
    Word otherwise = is_maximum ? a : b;
    if (is_never_above(p, a, b, is_signed))
        return if_less;
    if (is_never_above(p, b, a, is_signed))
        return otherwise;
    Word result = word_blend(p, ordered_mask(p, a, b, is_signed), if_less, otherwise);
    return learn_result(p, or_on_halves(p, result, id, a, b, false), LLVMCall, id, a, b);
}

/* Inverted, a negative byte is at most 127, so the 1 that it lacks carries nothing out. */
static Word absolute(WordProgram *p, Word a)
{
    Word signs = spread_signs(p, a);
    Word result =
        word_binary(p, LLVMAdd, word_binary(p, LLVMXor, a, signs),
                    p->is_scalar ? word_field(p, a, 7, ONES) : word_with(p, LLVMAnd, signs, ONES));
    return learn_result(p, result, LLVMCall, INTR_LLVM_ABS, a, a);
}

/* Where a < b, ~a - ~b is b - a. So no byte borrows. */
static Word distance(WordProgram *p, Word a, Word b, bool is_signed)
{
    Word turns = biased(p, ordered_mask(p, a, b, is_signed), is_signed);
    return word_binary(p, LLVMSub, word_binary(p, LLVMXor, a, turns),
                       word_binary(p, LLVMXor, b, turns));
}

/* The bits that would cross into a neighbour are cleared on the side where they are low. */
static Word logical_shift(WordProgram *p, LLVMOpcode opcode, Word a, Word amount)
{
    Word low_byte = word_binary(p, LLVMLShr, word_constant(p, UINT8_MAX), amount);
    uint32_t number;
    Word kept = p->is_scalar || is_constant_word(p, low_byte, &number)
                    ? word_with(p, LLVMMul, low_byte, ONES)
                    : word_call(p, INTR_PERM, low_byte, low_byte, 0);
    return opcode == LLVMShl ? word_binary(p, LLVMShl, word_binary(p, LLVMAnd, a, kept), amount)
                             : word_binary(p, LLVMAnd, word_binary(p, LLVMLShr, a, amount), kept);
}

static Word arithmetic_shift(WordProgram *p, Word a, Word amount)
{
    Word signs = spread_signs(p, a);
    uint32_t number;
    bool is_constant = is_constant_word(p, amount, &number);
    if (is_constant && number == 7)
        return signs;
    Word shifted = logical_shift(p, LLVMLShr, word_binary(p, LLVMXor, a, signs), amount);
    Word result = word_binary(p, LLVMXor, shifted, signs);
    if (is_constant) {
        Word kept = word_constant(p, EACH_BYTE(UINT8_MAX >> number));
        Word moved_sign = word_constant(p, EACH_BYTE(SIGN_BIT >> number));
        Word in_order = word_binary(p, LLVMXor, logical_shift(p, LLVMLShr, a, amount), moved_sign);
        result =
            cheaper(p, result, word_blend(p, kept, word_binary(p, LLVMLShr, a, amount), signs));
        result = cheaper(p, result, wrapping(p, LLVMSub, in_order, moved_sign));
        learn_result(p, result, LLVMAShr, INTR_NONE, a, word_constant(p, EACH_BYTE(number)));
    }
    return result;
}

static Word plain_form(WordProgram *p, ByteOperation operation, bool is_signed, Word a, Word b,
                       Word c)
{
    switch (operation) {
    case BYTE_AND:
        return word_binary(p, LLVMAnd, a, b);
    case BYTE_OR:
        return word_binary(p, LLVMOr, a, b);
    case BYTE_XOR:
        return word_binary(p, LLVMXor, a, b);
    case BYTE_SUM:
    case BYTE_DIFFERENCE:
        return wrapping(p, operation == BYTE_SUM ? LLVMAdd : LLVMSub, a, b);
    case BYTE_SATURATED_SUM:
    case BYTE_SATURATED_DIFFERENCE:
        return saturating(p, operation == BYTE_SATURATED_SUM ? LLVMAdd : LLVMSub, a, b, is_signed);
    case BYTE_MINIMUM:
    case BYTE_MAXIMUM:
        return extreme(p, a, b, is_signed, operation == BYTE_MAXIMUM);
    case BYTE_AVERAGE_DOWN:
    case BYTE_AVERAGE_UP:
        return average(p, a, b, is_signed, operation == BYTE_AVERAGE_UP);
    case BYTE_DISTANCE:
        return distance(p, a, b, is_signed);
    case BYTE_ABSOLUTE:
        return absolute(p, a);
    case BYTE_SHIFT_LEFT:
    case BYTE_SHIFT_RIGHT:
        /* A larger amount gave poison. */
        b = word_with(p, LLVMAnd, b, 7);
        return is_signed
                   ? arithmetic_shift(p, a, b)
                   : logical_shift(p, operation == BYTE_SHIFT_LEFT ? LLVMShl : LLVMLShr, a, b);
    default:
        return learn_result(p, word_blend(p, a, b, c), LLVMSelect, INTR_NONE, b, c);
    }
}

Word word_form(WordProgram *program, ByteOperation operation, bool is_signed, bool inverts,
               const Word operands[MAX_STEP_OPERANDS])
{
    Word a = operands[0];
    Word b = operands[1];
    if (operation == BYTE_LESS && is_never_above(program, b, a, false))
        return word_constant(program, inverts ? UINT32_MAX : 0);
    if (operation == BYTE_LESS)
        return less_mask(program, a, b, inverts);
    if (operation == BYTE_UNEQUAL)
        return nonzero_mask(program, word_binary(program, LLVMXor, a, b), inverts);
    Word result = plain_form(program, operation, is_signed, a, b, operands[2]);
    return inverts ? inverse(program, result) : result;
}
