#include "rules/bytes/view.h"

#include "analysis/known_bits.h"
#include "analysis/origin.h"
#include "analysis/signed_range.h"

enum {
    MAX_OPERATIONS = 40,
    MAX_LOGIC_DEPTH = 3,
    MAX_VIEWED_BITS = 4096
};

typedef struct Tracer {
    Facts *facts;
    unsigned operations_left;
} Tracer;

bool viewed_element(ByteView view, Element *element)
{
    unsigned width = view.value ? element_bits(LLVMTypeOf(view.value)) : 0;
    if (width == 0 || width > 64)
        return false;
    *element = (Element){view.value, first_bit_of(view) / width, width};
    return last_bit_of(view) / width == element->index && last_bit_of(view) < MAX_VIEWED_BITS;
}

Element operand_element(Element element, unsigned position)
{
    LLVMValueRef operand = LLVMGetOperand(element.value, position);
    LLVMTypeRef type = LLVMTypeOf(operand);
    return (Element){operand, is_vector_type(type) ? element.index : 0, element_bits(type)};
}

bool constant_element(Element element, uint64_t *number)
{
    return origin_constant((Origin){element.value, element.index * element.width, element.width},
                           number);
}

/* The bits of a number that would lie under the view, if it began at `start`. */
static uint8_t window_of(ByteView view, uint64_t number, int start)
{
    if (view.is_spread)
        return start >= 0 && has_bit(number, (unsigned)start) ? view.mask : 0;
    if (start <= -8 || start >= 64)
        return 0;
    return (uint8_t)((start < 0 ? number << -start : number >> start) & view.mask);
}

/* Turns the view to bit `start` of another element. */
static bool move_to(ByteView *view, Element element, int start)
{
    if (element.width > 64)
        return false;
    view->mask = window_of(*view, low_bits(element.width), start);
    view->value = element.value;
    view->offset = (int)(element.index * element.width) + start;
    return true;
}

/* The same where the element's sign continues above it. */
static bool move_to_signed(ByteView *view, Element element, int start)
{
    int top = (int)element.width - 1;
    if (start + (int)last_bit_of(*view) - view->offset <= top)
        return move_to(view, element, start);
    if (start + (int)first_bit_of(*view) - view->offset < top)
        return false;
    view->is_spread = true;
    return move_to(view, element, top);
}

static bool step_through_shift(ByteView *view, Element element, LLVMOpcode opcode)
{
    uint64_t amount;
    if (!constant_element(operand_element(element, 1), &amount) || amount >= element.width)
        return false;
    int start = start_in(*view, element) + (opcode == LLVMShl ? -(int)amount : (int)amount);
    return (opcode == LLVMAShr ? move_to_signed : move_to)(view, operand_element(element, 0),
                                                           start);
}

/* select c, 0xf0, 0x30  =>  (c & 0xc0) ^ 0x30 */
static bool step_through_select(ByteView *view, Element element)
{
    uint64_t arms[2];
    if (!constant_element(operand_element(element, 1), &arms[0]) ||
        !constant_element(operand_element(element, 2), &arms[1]))
        return false;
    int start = start_in(*view, element);
    view->flip ^= window_of(*view, arms[1], start);
    view->mask = window_of(*view, arms[0] ^ arms[1], start);
    view->is_spread = true;
    return move_to(view, operand_element(element, 0), 0);
}

static ByteView trace(Tracer *tracer, ByteView view);

static bool is_zero(Facts *facts, ByteView view)
{
    Element element;
    if (view.flip || !viewed_element(view, &element))
        return false;
    int start = start_in(view, element);
    KnownBits known =
        known_bits_at(facts, element.value, element.index * element.width, element.width);
    if (!window_of(view, ~known.zero, start))
        return true;
    LLVMOpcode opcode = opcode_of(element.value);
    if (element.width > 32 || (opcode != LLVMCall && opcode != LLVMSelect))
        return false;
    SignedRange range = signed_range(facts, element.value, element.index);
    return range.min >= 0 && !window_of(view, low_bits(bit_length((uint64_t)range.max)), start);
}

/* Into the operand of an or or a xor that alone decides the byte, which is then fully traced. */
static ByteView through_join(Tracer *tracer, ByteView view, Element element)
{
    ByteView sides[2];
    for (unsigned i = 0; i < 2; i++) {
        sides[i] = view;
        sides[i].flip = 0;
        move_to(&sides[i], operand_element(element, i), start_in(view, element));
        sides[i] = trace(tracer, sides[i]);
    }
    unsigned zero = 0;
    while (zero < 2 && !same_view(sides[zero], constant_view(0)))
        zero++;
    if (zero == 2 && opcode_of(element.value) == LLVMOr)
        for (zero = 0; zero < 2 && !is_zero(tracer->facts, sides[zero]);)
            zero++;
    if (zero == 2)
        return view;
    sides[1 - zero].flip ^= view.flip;
    return sides[1 - zero];
}

static bool step_through_constant_logic(ByteView *view, Element element, LLVMOpcode opcode)
{
    uint64_t number;
    unsigned side = constant_element(operand_element(element, 1), &number) ? 0 : 1;
    if (side == 1 && !constant_element(operand_element(element, 0), &number))
        return false;
    int start = start_in(*view, element);
    uint8_t bits = window_of(*view, number, start);
    if (opcode != LLVMAnd)
        view->flip ^= bits;
    if (opcode != LLVMXor)
        view->mask &= opcode == LLVMAnd ? bits : (uint8_t)~bits;
    return move_to(view, operand_element(element, side), start);
}

static bool step_through_operation(ByteView *view, Element element, LLVMOpcode opcode)
{
    switch (opcode) {
    case LLVMTrunc:
    case LLVMZExt:
        return move_to(view, operand_element(element, 0), start_in(*view, element));
    case LLVMSExt:
        return move_to_signed(view, operand_element(element, 0), start_in(*view, element));
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return step_through_shift(view, element, opcode);
    case LLVMSelect:
        return step_through_select(view, element);
    default:
        return is_bitwise(opcode) && step_through_constant_logic(view, element, opcode);
    }
}

static bool has_vector_below(LLVMValueRef word, unsigned depth)
{
    LLVMOpcode opcode = opcode_of(word);
    if (opcode == LLVMBitCast)
        return element_bits(LLVMTypeOf(LLVMGetOperand(word, 0))) == 8;
    return depth < MAX_LOGIC_DEPTH && is_bitwise(opcode) &&
           (has_vector_below(LLVMGetOperand(word, 0), depth + 1) ||
            has_vector_below(LLVMGetOperand(word, 1), depth + 1));
}

bool is_logic_on_bytes(LLVMValueRef word)
{
    return is_bitwise(opcode_of(word)) && has_vector_below(word, 0);
}

/* False if the view has reached a whole word, which is better used as it is. */
static bool step_through_moves(ByteView *view)
{
    unsigned first = first_bit_of(*view);
    Origin origin = {view->value, first, last_bit_of(*view) - first + 1};
    bool was_narrow = element_bits(LLVMTypeOf(view->value)) < 32;
    origin = origin_of_bits(origin.value, origin.offset, origin.width);
    uint64_t number = 0;
    if (origin_constant(origin, &number) || origin_is_undefined(origin)) {
        view->flip ^= window_of(*view, number, view->offset - (int)first);
        view->mask = 0;
        return true;
    }
    view->value = origin.value;
    view->offset += (int)origin.offset - (int)first;
    unsigned width = element_bits(LLVMTypeOf(origin.value));
    if (width == 1 && origin.width == 1) {
        view->offset = (int)origin.offset;
        view->is_spread = true;
    }
    return !was_narrow || width < 32 || is_logic_on_bytes(origin.value);
}

/* Recurs through joins, each of which uses up an operation. */
static ByteView trace(Tracer *tracer, ByteView view)
{
    Element element;
    while (view.mask && step_through_moves(&view) && view.mask && tracer->operations_left > 0 &&
           viewed_element(view, &element)) {
        tracer->operations_left--;
        LLVMOpcode opcode = opcode_of(view.value);
        ByteView next = view;
        if (!step_through_operation(&next, element, opcode))
            return opcode == LLVMOr || opcode == LLVMXor ? through_join(tracer, view, element)
                                                         : view;
        view = next;
    }
    return view.mask ? view : constant_view(view.flip);
}

ByteView view_of(Facts *facts, Element element, int start, uint8_t mask)
{
    ByteView view = {.mask = mask, .is_spread = element.width == 1};
    move_to(&view, element, view.is_spread ? 0 : start);
    return trace(&(Tracer){facts, MAX_OPERATIONS}, view);
}
