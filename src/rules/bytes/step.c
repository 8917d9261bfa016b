#include "rules/bytes/step.h"

#include "analysis/known_bits.h"
#include "rules/bytes/widened.h"

/* The bits of an element that a view shows. */
typedef struct Demanded {
    Element element;
    int start;
    int first;
    int last;
} Demanded;

typedef struct ByteIntrinsic {
    IntrinsicId id;
    ByteOperation operation;
    bool is_signed;
} ByteIntrinsic;

static const ByteIntrinsic byte_intrinsics[] = {
    {INTR_LLVM_UMIN, BYTE_MINIMUM, false},
    {INTR_LLVM_SMIN, BYTE_MINIMUM, true},
    {INTR_LLVM_UMAX, BYTE_MAXIMUM, false},
    {INTR_LLVM_SMAX, BYTE_MAXIMUM, true},
    {INTR_LLVM_UADD_SAT, BYTE_SATURATED_SUM, false},
    {INTR_LLVM_SADD_SAT, BYTE_SATURATED_SUM, true},
    {INTR_LLVM_USUB_SAT, BYTE_SATURATED_DIFFERENCE, false},
    {INTR_LLVM_SSUB_SAT, BYTE_SATURATED_DIFFERENCE, true},
    {INTR_LLVM_ABS, BYTE_ABSOLUTE, false},
};

static KnownBits known_of(Facts *facts, Element element)
{
    return known_bits_at(facts, element.value, element.index * element.width, element.width);
}

/* Places the step's result at bit `window` of the element. False if the view shows other bits. */
static bool place_result(const Demanded *demanded, int window, Step *step)
{
    step->shift = demanded->start - window;
    return demanded->first >= window && demanded->last < window + 8;
}

static void view_operands(Facts *facts, Element element, int window, unsigned count, Step *step)
{
    for (unsigned i = 0; i < count; i++)
        step->operands[i] = view_of(facts, operand_element(element, i), window, UINT8_MAX);
}

static bool read_logic(Facts *facts, const Demanded *demanded, LLVMOpcode opcode, Step *step)
{
    int window = demanded->element.width == 8 ? 0 : demanded->start;
    step->operation = opcode == LLVMAnd ? BYTE_AND : opcode == LLVMOr ? BYTE_OR : BYTE_XOR;
    view_operands(facts, demanded->element, window, 2, step);
    return place_result(demanded, window, step);
}

/* No carry comes from the bits in which one operand is zero. */
static bool read_sum(Facts *facts, const Demanded *demanded, LLVMOpcode opcode, Step *step)
{
    Element sum = demanded->element;
    int window = 0;
    for (unsigned i = opcode == LLVMSub; i < 2 && sum.width > 8 && window < demanded->start; i++) {
        int zeros = (int)trailing_zeros(~known_of(facts, operand_element(sum, i)).zero);
        if (zeros > window)
            window = zeros < demanded->start ? zeros : demanded->start;
    }
    if (opcode == LLVMAdd && sum.width > 8 &&
        (demanded->start == 1 || demanded->start == window + 1) &&
        read_average(facts, sum, (unsigned)demanded->start - 1, step))
        return true;
    if (!place_result(demanded, window, step))
        return false;
    step->is_signed = false;
    step->operation = opcode == LLVMAdd ? BYTE_SUM : BYTE_DIFFERENCE;
    view_operands(facts, sum, window, 2, step);
    return true;
}

/* A sign extension that begins inside the byte, or an arithmetic shift of the top byte. */
static bool read_sign_fill(Facts *facts, const Demanded *demanded, uint64_t amount, Step *step)
{
    Element source = operand_element(demanded->element, 0);
    int top_byte = (int)source.width - 8;
    int shift = demanded->start + (int)amount - top_byte;
    if (top_byte < 0 || shift < 1 || shift > 7)
        return false;
    step->operation = BYTE_SHIFT_RIGHT;
    step->is_signed = true;
    step->operands[0] = view_of(facts, source, top_byte, UINT8_MAX);
    step->operands[1] = constant_view((uint8_t)shift);
    return true;
}

static bool read_shift(Facts *facts, const Demanded *demanded, LLVMOpcode opcode, Step *step)
{
    Element shift = demanded->element;
    uint64_t amount;
    if (constant_element(operand_element(shift, 1), &amount))
        return opcode == LLVMAShr && amount < shift.width &&
               read_sign_fill(facts, demanded, amount, step);
    step->operation = opcode == LLVMShl ? BYTE_SHIFT_LEFT : BYTE_SHIFT_RIGHT;
    step->is_signed = opcode == LLVMAShr;
    view_operands(facts, shift, 0, 2, step);
    return shift.width == 8 && place_result(demanded, 0, step);
}

/* The highest byte in which either number may have a bit. */
static unsigned top_window(KnownBits a, KnownBits b)
{
    return (bit_length(~a.zero | ~b.zero | 1) - 1) / 8 * 8;
}

/* Whether one byte of each operand decides a == b, or a < b. */
static bool find_compared_bytes(Facts *facts, const Element sides[2], bool is_order,
                                bool *is_signed, unsigned *window)
{
    *window = 0;
    if (sides[0].width == 8)
        return true;
    if (sides[0].width == 0 || sides[0].width > 64 || sides[0].width % 8 != 0)
        return false;
    KnownBits a = known_of(facts, sides[0]);
    KnownBits b = known_of(facts, sides[1]);
    unsigned top = top_window(a, b);
    uint64_t below = low_bits(top);
    if (is_order ? (a.one & below) < (~b.zero & below) : ((~a.zero | ~b.zero) & below) != 0)
        return is_extended_byte(facts, sides[0], true) && is_extended_byte(facts, sides[1], true);
    *window = top;
    *is_signed &= top + 8 == sides[0].width;
    return true;
}

static bool read_plain_comparison(Facts *facts, Element test, Step *step)
{
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(test.value);
    bool is_order = predicate != LLVMIntEQ && predicate != LLVMIntNE;
    Ordering ordering =
        is_order ? ordering_of(predicate) : (Ordering){.negates = predicate == LLVMIntEQ};
    Element sides[] = {operand_element(test, ordering.swaps),
                       operand_element(test, !ordering.swaps)};
    unsigned window;
    if (!find_compared_bytes(facts, sides, is_order, &ordering.is_signed, &window))
        return false;
    step->operation = is_order ? BYTE_LESS : BYTE_UNEQUAL;
    step->flip ^= ordering.negates ? step->mask : 0;
    for (unsigned i = 0; i < 2; i++) {
        step->operands[i] = view_of(facts, sides[i], (int)window, UINT8_MAX);
        step->operands[i].flip ^= ordering.is_signed ? SIGN_BIT : 0;
    }
    return true;
}

static void spell_as_less(Step *step)
{
    ByteView a = step->operands[0];
    ByteView b = step->operands[1];
    if (step->operation == BYTE_UNEQUAL && (!a.value || !b.value)) {
        step->operands[0] = a.value ? a : b;
        step->operands[0].flip = a.flip ^ b.flip;
        step->operands[1] = constant_view(1);
    } else if (!a.value && a.flip < UINT8_MAX) {
        step->operands[0] = b;
        step->operands[1] = constant_view((uint8_t)(a.flip + 1));
    } else {
        return;
    }
    step->operation = BYTE_LESS;
    step->flip ^= step->mask;
}

static void spell_as_unequal(Facts *facts, Step *step)
{
    ByteView tested = step->operands[0];
    Element difference;
    if (step->operation != BYTE_LESS || !same_view(step->operands[1], constant_view(1)) ||
        tested.flip || tested.is_spread || !viewed_element(tested, &difference) ||
        opcode_of(tested.value) != LLVMXor)
        return;
    step->operation = BYTE_UNEQUAL;
    step->flip ^= step->mask;
    for (unsigned i = 0; i < 2; i++)
        step->operands[i] = view_of(facts, operand_element(difference, i),
                                    start_in(tested, difference), tested.mask);
}

/* instcombine spells a test in another way for each byte of a word. Those against a constant all
 * become x < c or its opposite, and (x ^ y) < 1 becomes x == y. */
static bool read_comparison(Facts *facts, Element test, Step *step)
{
    if (!read_plain_comparison(facts, test, step))
        return false;
    spell_as_less(step);
    spell_as_unequal(facts, step);
    return true;
}

/* One bit of a wider value fills the byte: !((byte & bit) < 1). */
static bool read_spread_bit(Facts *facts, const Demanded *demanded, Step *step)
{
    int place = demanded->start % 8;
    step->operation = BYTE_LESS;
    step->flip ^= step->mask;
    step->operands[0] =
        view_of(facts, demanded->element, demanded->start - place, (uint8_t)(1 << place));
    step->operands[1] = constant_view(1);
    return true;
}

static bool read_call(Facts *facts, const Demanded *demanded, Step *step)
{
    Element call = demanded->element;
    IntrinsicId id = intrinsic_id_of(facts, call.value);
    const ByteIntrinsic *row = byte_intrinsics;
    while (row->id != id)
        if (++row == byte_intrinsics + COUNT_OF(byte_intrinsics))
            return false;
    unsigned window = 0;
    if (call.width != 8) {
        if (place_result(demanded, 0, step) && read_widened_call(facts, call, step))
            return true;
        /* Or both operands are one byte in the same place, and zero elsewhere. */
        if (call.width % 8 != 0 || id == INTR_LLVM_ABS)
            return false;
        KnownBits a = known_of(facts, operand_element(call, 0));
        KnownBits b = known_of(facts, operand_element(call, 1));
        window = top_window(a, b);
        bool is_at_top = window + 8 == call.width;
        if (((~a.zero | ~b.zero) & low_bits(window)) ||
            (!is_at_top && (row->is_signed || id == INTR_LLVM_UADD_SAT)))
            return false;
    }
    step->operation = row->operation;
    step->is_signed = row->is_signed;
    view_operands(facts, call, (int)window, id == INTR_LLVM_ABS ? 1 : 2, step);
    return place_result(demanded, (int)window, step);
}

/* Whether `views` are the two that a step compares, with that in their sign bits. */
static bool are_compared(const Step *test, ByteView first, ByteView second, uint8_t signs)
{
    first.flip ^= signs;
    second.flip ^= signs;
    return same_view(test->operands[0], first) && same_view(test->operands[1], second);
}

static bool read_difference(Facts *facts, ByteView view, Step *step)
{
    return view.value && opcode_of(view.value) == LLVMSub && read_step(facts, view, step) &&
           step->operation == BYTE_DIFFERENCE && step->shift == 0 && step->mask == UINT8_MAX &&
           step->flip == 0;
}

/* a < b ? a : b,  a < b ? b : a,  a < b ? b - a : a - b */
static bool read_ordering_select(Facts *facts, ByteView condition, const ByteView arms[2],
                                 Step *step)
{
    Element compare;
    Step test = {.mask = UINT8_MAX, .flip = condition.flip};
    if (!viewed_element(condition, &compare) || opcode_of(compare.value) != LLVMICmp ||
        !read_plain_comparison(facts, compare, &test) || test.operation != BYTE_LESS)
        return false;
    ByteView if_less = arms[test.flip != 0];
    ByteView otherwise = arms[test.flip == 0];
    Step up;
    Step down;
    bool subtracts =
        read_difference(facts, if_less, &up) && read_difference(facts, otherwise, &down);
    for (unsigned signs = 0; signs <= SIGN_BIT; signs += SIGN_BIT) {
        if (are_compared(&test, if_less, otherwise, (uint8_t)signs))
            step->operation = BYTE_MINIMUM;
        else if (are_compared(&test, otherwise, if_less, (uint8_t)signs))
            step->operation = BYTE_MAXIMUM;
        else if (subtracts && are_compared(&test, up.operands[1], up.operands[0], (uint8_t)signs) &&
                 are_compared(&test, down.operands[0], down.operands[1], (uint8_t)signs))
            step->operation = BYTE_DISTANCE;
        else
            continue;
        step->is_signed = signs != 0;
        for (unsigned i = 0; i < 2; i++) {
            step->operands[i] = test.operands[i];
            step->operands[i].flip ^= (uint8_t)signs;
        }
        return true;
    }
    return false;
}

static bool read_select(Facts *facts, const Demanded *demanded, Step *step)
{
    Element select = demanded->element;
    int window = select.width == 8 ? 0 : demanded->start;
    ByteView condition = view_of(facts, operand_element(select, 0), 0, UINT8_MAX);
    ByteView arms[] = {view_of(facts, operand_element(select, 1), window, UINT8_MAX),
                       view_of(facts, operand_element(select, 2), window, UINT8_MAX)};
    if (!place_result(demanded, window, step))
        return false;
    if (read_ordering_select(facts, condition, arms, step) ||
        read_saturating_select(facts, select, arms, step))
        return true;
    step->operation = BYTE_SELECT;
    step->is_signed = false;
    step->operands[0] = condition;
    step->operands[1] = arms[0];
    step->operands[2] = arms[1];
    return true;
}

bool read_step(Facts *facts, ByteView view, Step *step)
{
    Element element;
    if (!viewed_element(view, &element))
        return false;
    int base = (int)(element.index * element.width);
    const Demanded demanded = {element, view.offset - base, (int)first_bit_of(view) - base,
                               (int)last_bit_of(view) - base};
    *step = (Step){.mask = view.mask, .flip = view.flip};
    if (view.is_spread && element.width > 1)
        return read_spread_bit(facts, &demanded, step);
    LLVMOpcode opcode = opcode_of(view.value);
    if (is_bitwise(opcode))
        return read_logic(facts, &demanded, opcode, step);
    if (opcode == LLVMSelect)
        return read_select(facts, &demanded, step);
    if (element.width == 1)
        return opcode == LLVMICmp && read_comparison(facts, element, step);
    switch (opcode) {
    case LLVMAdd:
    case LLVMSub:
        return read_sum(facts, &demanded, opcode, step);
    case LLVMSExt:
        return read_sign_fill(facts, &demanded, 0, step);
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return read_shift(facts, &demanded, opcode, step);
    case LLVMCall:
        return read_call(facts, &demanded, step);
    default:
        return false;
    }
}
