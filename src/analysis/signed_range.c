#include "analysis/signed_range.h"

#include "analysis/dot_product.h"
#include "analysis/known_bits.h"
#include "analysis/origin.h"

enum {
    MAX_VISITS = 72 /* enough for a chain of 64 dot products */
};

typedef struct Query {
    Facts *facts;
    unsigned visits_left;
} Query;

static SignedRange visit(Query *query, LLVMValueRef value, unsigned element);

static SignedRange between(int64_t a, int64_t b)
{
    return range_either((SignedRange){a, a}, (SignedRange){b, b});
}

SignedRange range_product(SignedRange a, SignedRange b)
{
    return range_either(between(a.min * b.min, a.min * b.max),
                        between(a.max * b.min, a.max * b.max));
}

SignedRange range_of_extreme(IntrinsicId id, SignedRange a, SignedRange b, unsigned width)
{
    if (id == INTR_LLVM_ABS)
        return (SignedRange){0, between(-a.min, a.max).max};
    if (id != INTR_LLVM_SMIN && id != INTR_LLVM_SMAX)
        return range_of_width(width, true);
    SignedRange lows = between(a.min, b.min);
    SignedRange highs = between(a.max, b.max);
    return id == INTR_LLVM_SMIN ? (SignedRange){lows.min, highs.min}
                                : (SignedRange){lows.max, highs.max};
}

static SignedRange of_known_bits(Facts *facts, LLVMValueRef value, unsigned element, unsigned width)
{
    KnownBits known = known_bits_at(facts, value, element * width, width);
    return has_bit(known.min ^ known.max, width - 1)
               ? range_of_width(width, true)
               : (SignedRange){sign_extend(known.min, width), sign_extend(known.max, width)};
}

static SignedRange of_operand(Query *query, LLVMValueRef value, unsigned position, unsigned element)
{
    return visit(query, LLVMGetOperand(value, position), element);
}

static bool of_call(Query *query, LLVMValueRef call, unsigned element, SignedRange *range)
{
    if (is_dot_product(query->facts, call)) {
        DotProduct dot = read_dot_product(query->facts, call);
        return dot_product_range(&dot, visit(query, dot.addend, 0), range);
    }
    IntrinsicId id = intrinsic_id_of(query->facts, call);
    if (id == INTR_SAD_U8) {
        *range = range_sum(of_operand(query, call, 2, 0), (SignedRange){0, 4 * (int64_t)UINT8_MAX});
        return true;
    }
    if (id != INTR_LLVM_SMIN && id != INTR_LLVM_SMAX && id != INTR_LLVM_ABS)
        return false;
    SignedRange a = of_operand(query, call, 0, element);
    SignedRange b = id == INTR_LLVM_ABS ? a : of_operand(query, call, 1, element);
    *range = range_of_extreme(id, a, b, element_bits(LLVMTypeOf(call)));
    return true;
}

static bool of_shift(Query *query, LLVMValueRef shift, unsigned element, SignedRange *range)
{
    uint64_t amount;
    if (!origin_constant(origin_of_element(LLVMGetOperand(shift, 1), element), &amount) ||
        amount >= 32)
        return false;
    *range = of_operand(query, shift, 0, element);
    *range = (SignedRange){range->min >> amount, range->max >> amount};
    return true;
}

static bool of_arithmetic(Query *query, LLVMValueRef value, unsigned element, SignedRange *range)
{
    LLVMOpcode opcode = opcode_of(value);
    /* The second operand goes first: it is often a constant, and the other could use up the
     * budget. */
    SignedRange b = of_operand(query, value, 1, element);
    SignedRange a = of_operand(query, value, 0, element);
    *range = opcode == LLVMAdd   ? range_sum(a, b)
             : opcode == LLVMSub ? range_difference(a, b)
                                 : range_product(a, b);
    if (opcode == LLVMSub && a.min >= 0 && range->min < 0 && range->max >= 0 && LLVMGetNUW(value))
        range->min = 0;
    return true;
}

/* The range as if nothing wrapped. False if there is no more to it than known bits. */
static bool of_operation(Query *query, LLVMValueRef value, unsigned element, SignedRange *range)
{
    switch (opcode_of(value)) {
    case LLVMSExt:
    case LLVMTrunc:
        if (element_bits(LLVMTypeOf(LLVMGetOperand(value, 0))) > 32)
            return false;
        *range = of_operand(query, value, 0, element);
        return true;
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
        return of_arithmetic(query, value, element, range);
    case LLVMAShr:
        return of_shift(query, value, element, range);
    case LLVMSelect:
        *range = of_operand(query, value, 1, element);
        *range = range_either(*range, of_operand(query, value, 2, element));
        return true;
    case LLVMCall:
        return of_call(query, value, element, range);
    default:
        return false;
    }
}

/* Recurs at most MAX_VISITS deep. */
static SignedRange visit(Query *query, LLVMValueRef value, unsigned element)
{
    LLVMTypeRef type = element_type(LLVMTypeOf(value));
    unsigned width = element_bits(type);
    Origin origin = origin_of_element(value, element);
    uint64_t number;
    if (origin_constant(origin, &number))
        return between(sign_extend(number, width), sign_extend(number, width));
    if (query->visits_left == 0 || origin.width == 0)
        return range_of_width(width, true);
    query->visits_left--;
    SignedRange range;
    unsigned index;
    if (element_type(LLVMTypeOf(origin.value)) == type && origin_element(origin, &index) &&
        of_operation(query, origin.value, index, &range) && fits_width(range, width, true))
        return range;
    return of_known_bits(query->facts, value, element, width);
}

SignedRange signed_range(Facts *facts, LLVMValueRef value, unsigned element)
{
    return visit(&(Query){facts, MAX_VISITS}, value, element);
}
