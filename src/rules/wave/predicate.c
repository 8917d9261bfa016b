#include "rules/wave/predicate.h"

#include "analysis/float_mode.h"
#include "analysis/known_bits.h"

/* From LLVMIntEQ to LLVMIntSLE. */
static const Predicate integer_predicates[] = {
    {EQUAL, false, false},           {LESS | GREATER, false, false}, {GREATER, false, false},
    {GREATER | EQUAL, false, false}, {LESS, false, false},           {LESS | EQUAL, false, false},
    {GREATER, false, true},          {GREATER | EQUAL, false, true}, {LESS, false, true},
    {LESS | EQUAL, false, true}};

Predicate predicate_from_number(unsigned number)
{
    return number < LLVMIntEQ ? (Predicate){number, true, false}
                              : integer_predicates[number - LLVMIntEQ];
}

unsigned predicate_number(Predicate predicate)
{
    for (unsigned i = 0; !predicate.is_float && i < COUNT_OF(integer_predicates); i++)
        if (integer_predicates[i].accepted == predicate.accepted &&
            integer_predicates[i].is_signed == predicate.is_signed)
            return LLVMIntEQ + i;
    return predicate.accepted;
}

bool read_predicate(const Call *call, Predicate *predicate)
{
    uint64_t number = immediate(call, ROLE_PREDICATE);
    bool is_valid = call->intrinsic->id == INTR_FCMP ? number <= LLVMRealPredicateTrue
                                                     : number >= LLVMIntEQ && number <= LLVMIntSLE;
    if (!is_valid || is_vector_type(result_type(call)) ||
        is_vector_type(LLVMTypeOf(operand(call, ROLE_LEFT))))
        return false;
    *predicate = predicate_from_number((unsigned)number);
    return true;
}

Predicate inverted(Predicate predicate)
{
    predicate.accepted ^= predicate.is_float ? ANY_ORDER : ANY_ORDER & ~UNORDERED;
    return predicate;
}

Predicate swapped(Predicate predicate)
{
    Orders strict = predicate.accepted & (LESS | GREATER);
    if (strict == LESS || strict == GREATER)
        predicate.accepted ^= LESS | GREATER;
    return predicate;
}

static Orders integer_orders(Facts *facts, bool is_signed, LLVMValueRef left, LLVMValueRef right)
{
    unsigned width = element_bits(LLVMTypeOf(left));
    if (left == right && !LLVMIsConstant(left))
        return EQUAL;
    if (width > 64)
        return LESS | EQUAL | GREATER;
    KnownBits a = known_bits(facts, left);
    KnownBits b = known_bits(facts, right);
    return (may_be_less(a, b, width, is_signed) ? LESS : 0) |
           (may_be_less(b, a, width, is_signed) ? GREATER : 0) | (may_be_equal(a, b) ? EQUAL : 0);
}

static Orders order_of_numbers(FloatFormat format, uint64_t a, uint64_t b)
{
    if (a == b || float_magnitude(format, a | b) == 0)
        return EQUAL;
    return float_is_below(format, a, b) ? LESS : GREATER;
}

static Orders float_orders(Facts *facts, LLVMValueRef left, LLVMValueRef right)
{
    LLVMTypeRef type = LLVMTypeOf(left);
    uint64_t a = 0;
    uint64_t b = 0;
    bool knows_a = constant_bits(left, &a);
    bool knows_b = constant_bits(right, &b);
    if (!knows_a && !knows_b)
        return ANY_ORDER;
    FloatFormat format = float_format(type);
    if (float_is(format, a, CLASS_NAN) || float_is(format, b, CLASS_NAN))
        return UNORDERED;
    if (!knows_a || !knows_b)
        return ANY_ORDER;
    Denormals inputs = denormal_mode(facts, type).inputs;
    Orders if_kept = order_of_numbers(format, a, b);
    Orders if_flushed =
        order_of_numbers(format, float_flushed(format, a), float_flushed(format, b));
    return (inputs != DENORMALS_FLUSHED ? if_kept : 0) |
           (inputs != DENORMALS_KEPT ? if_flushed : 0);
}

Orders possible_orders(Facts *facts, Predicate predicate, LLVMValueRef left, LLVMValueRef right)
{
    return predicate.is_float ? float_orders(facts, left, right)
                              : integer_orders(facts, predicate.is_signed, left, right);
}
