#include "rules/bytes/widened.h"

#include "analysis/known_bits.h"
#include "analysis/signed_range.h"

enum {
    MAX_BOUNDS = 2
};

/* min(max(core, bounds.min), bounds.max) */
typedef struct Clamp {
    Element core;
    SignedRange bounds;
} Clamp;

static bool is_widened(Element element)
{
    return element.width >= 16 && element.width <= 32;
}

static SignedRange range_of(Facts *facts, Element element)
{
    return signed_range(facts, element.value, element.index);
}

bool is_extended_byte(Facts *facts, Element element, bool is_signed)
{
    return is_widened(element) && fits_width(range_of(facts, element), 8, is_signed);
}

static bool take_operands(Facts *facts, Element a, Element b, bool is_signed, Step *step)
{
    if (!is_extended_byte(facts, a, is_signed) || !is_extended_byte(facts, b, is_signed))
        return false;
    step->is_signed = is_signed;
    step->operands[0] = view_of(facts, a, 0, UINT8_MAX);
    step->operands[1] = view_of(facts, b, 0, UINT8_MAX);
    return true;
}

static bool take_alike(Facts *facts, Element a, Element b, Step *step)
{
    return take_operands(facts, a, b, false, step) || take_operands(facts, a, b, true, step);
}

static bool equals(Element element, uint64_t number)
{
    uint64_t found;
    return constant_element(element, &found) && found == number;
}

/* Whether the sum is of two bytes and 1. */
static bool take_rounded_up(Facts *facts, Element pair, Element third, unsigned shift, Step *step)
{
    if (shift > 0) {
        if (opcode_of(pair.value) != LLVMShl || !equals(operand_element(pair, 1), shift) ||
            !equals(third, bit(shift)))
            return false;
        pair = operand_element(pair, 0);
    }
    if (opcode_of(pair.value) != LLVMAdd)
        return false;
    Element terms[] = {third, operand_element(pair, 0), operand_element(pair, 1)};
    for (unsigned i = 0; i < (shift ? 1 : 3); i++)
        if (equals(terms[i], bit(shift)) &&
            take_alike(facts, terms[(i + 1) % 3], terms[(i + 2) % 3], step))
            return true;
    return false;
}

static bool is_shifted_byte(Facts *facts, Element element, unsigned shift)
{
    KnownBits known =
        known_bits_at(facts, element.value, element.index * element.width, element.width);
    return shift + 8 < element.width && !(~known.zero & ~(UINT8_MAX * bit(shift)));
}

bool read_average(Facts *facts, Element sum, unsigned shift, Step *step)
{
    Element a = operand_element(sum, 0);
    Element b = operand_element(sum, 1);
    step->operation = BYTE_AVERAGE_UP;
    if (take_rounded_up(facts, a, b, shift, step) || take_rounded_up(facts, b, a, shift, step))
        return true;
    step->operation = BYTE_AVERAGE_DOWN;
    if (shift == 0)
        return take_alike(facts, a, b, step);
    step->operands[0] = view_of(facts, a, (int)shift, UINT8_MAX);
    step->operands[1] = view_of(facts, b, (int)shift, UINT8_MAX);
    return is_shifted_byte(facts, a, shift) && is_shifted_byte(facts, b, shift);
}

/* Of an unsigned byte and a constant: instcombine writes a - 8 as a + -8. */
static bool take_negated_addend(Facts *facts, Element sum, Step *step)
{
    uint64_t number;
    if (opcode_of(sum.value) != LLVMAdd || !constant_element(operand_element(sum, 1), &number))
        return false;
    int64_t subtrahend = -sign_extend(number, sum.width);
    Element a = operand_element(sum, 0);
    if (subtrahend < 0 || subtrahend > UINT8_MAX || !take_operands(facts, a, a, false, step))
        return false;
    step->operands[1] = constant_view((uint8_t)subtrahend);
    return true;
}

/* Adds a bound that applies before those that the clamp has. False if they would cross. */
static bool add_bound(Clamp *clamp, int64_t bound, bool is_upper)
{
    if (bound < clamp->bounds.min || bound > clamp->bounds.max)
        return false;
    *(is_upper ? &clamp->bounds.max : &clamp->bounds.min) = bound;
    return true;
}

static void peel_bounds(Facts *facts, Clamp *clamp)
{
    for (unsigned i = 0; i < MAX_BOUNDS; i++) {
        IntrinsicId id = intrinsic_id_of(facts, clamp->core.value);
        uint64_t number;
        if ((id != INTR_LLVM_SMIN && id != INTR_LLVM_SMAX && id != INTR_LLVM_UMIN) ||
            !constant_element(operand_element(clamp->core, 1), &number))
            return;
        Element inner = operand_element(clamp->core, 0);
        int64_t bound = sign_extend(number, inner.width);
        if ((id == INTR_LLVM_UMIN && (bound < 0 || range_of(facts, inner).min < 0)) ||
            !add_bound(clamp, bound, id != INTR_LLVM_SMAX))
            return;
        clamp->core = inner;
    }
}

/* Whether both limits do the same to any number in the range. */
static bool clamp_alike(SignedRange range, SignedRange a, SignedRange b)
{
    return (a.min == b.min || (a.min <= range.min && b.min <= range.min)) &&
           (a.max == b.max || (a.max >= range.max && b.max >= range.max));
}

static bool read_saturation(Facts *facts, Clamp clamp, Step *step)
{
    LLVMOpcode opcode = opcode_of(clamp.core.value);
    if (opcode != LLVMAdd && opcode != LLVMSub)
        return false;
    Element a = operand_element(clamp.core, 0);
    Element b = operand_element(clamp.core, 1);
    SignedRange range = range_of(facts, clamp.core);
    step->operation = opcode == LLVMAdd ? BYTE_SATURATED_SUM : BYTE_SATURATED_DIFFERENCE;
    for (unsigned is_signed = 0; is_signed < 2; is_signed++)
        if (clamp_alike(range, clamp.bounds, range_of_width(8, is_signed)) &&
            take_operands(facts, a, b, is_signed, step))
            return true;
    step->operation = BYTE_SATURATED_DIFFERENCE;
    return clamp_alike(range, clamp.bounds, range_of_width(8, false)) &&
           take_negated_addend(facts, clamp.core, step);
}

static bool read_absolute(Facts *facts, Element operand, Step *step)
{
    step->operation = BYTE_DISTANCE;
    if (take_negated_addend(facts, operand, step) ||
        (opcode_of(operand.value) == LLVMSub &&
         take_alike(facts, operand_element(operand, 0), operand_element(operand, 1), step)))
        return true;
    step->operation = BYTE_ABSOLUTE;
    step->operands[0] = view_of(facts, operand, 0, UINT8_MAX);
    return is_extended_byte(facts, operand, true);
}

bool read_widened_call(Facts *facts, Element call, Step *step)
{
    if (!is_widened(call))
        return false;
    IntrinsicId id = intrinsic_id_of(facts, call.value);
    if (id == INTR_LLVM_ABS)
        return read_absolute(facts, operand_element(call, 0), step);
    bool is_signed = id == INTR_LLVM_SMIN || id == INTR_LLVM_SMAX;
    if (!is_signed && id != INTR_LLVM_UMIN && id != INTR_LLVM_UMAX)
        return false;
    Clamp clamp = {call, {INT64_MIN, INT64_MAX}};
    peel_bounds(facts, &clamp);
    if (read_saturation(facts, clamp, step))
        return true;
    step->operation = id == INTR_LLVM_SMIN || id == INTR_LLVM_UMIN ? BYTE_MINIMUM : BYTE_MAXIMUM;
    Element a = operand_element(call, 0);
    Element b = operand_element(call, 1);
    return take_operands(facts, a, b, false, step) ||
           (is_signed && take_operands(facts, a, b, true, step));
}

bool read_saturating_select(Facts *facts, Element select, const ByteView arms[2], Step *step)
{
    Element test = operand_element(select, 0);
    Element rest;
    uint64_t number;
    if (opcode_of(test.value) != LLVMICmp || arms[0].value || !viewed_element(arms[1], &rest) ||
        !is_widened(rest) || !constant_element(operand_element(test, 1), &number))
        return false;
    ByteView lowest_byte = {rest.value, (int)(rest.index * rest.width), UINT8_MAX, 0, false};
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(test.value);
    Element tested = operand_element(test, 0);
    if (!same_view(arms[1], lowest_byte) || (predicate != LLVMIntSGT && predicate != LLVMIntSLT))
        return false;

    /* x > 127 ? 127 : x is a minimum, and so is x > 126 ? 127 : x. */
    bool is_upper = predicate == LLVMIntSGT;
    Clamp clamp = {rest, {INT64_MIN, INT64_MAX}};
    peel_bounds(facts, &clamp);
    if (clamp.core.value != tested.value || clamp.core.index != tested.index)
        return false;
    int64_t bound = sign_extend(number, tested.width);
    if ((uint8_t)bound != arms[0].flip)
        bound += is_upper ? 1 : -1;
    return (uint8_t)bound == arms[0].flip && add_bound(&clamp, bound, is_upper) &&
           read_saturation(facts, clamp, step);
}
