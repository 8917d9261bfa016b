#include "analysis/known_bits.h"

#include "analysis/origin.h"
#include "support/bits.h"

enum {
    MAX_DEPTH = 8,
    MAX_VISITS = 48,
    MAX_PHI_INPUTS = 8,
    MAX_SEARCHED_ARGUMENTS = 64
};

typedef struct Query {
    Facts *facts;
    unsigned visits_left;
    unsigned depth;
} Query;

static KnownBits visit(Query *query, LLVMValueRef value);

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static KnownBits exactly(uint64_t number)
{
    return (KnownBits){~number, number, number, number};
}

static KnownBits between(uint64_t min, uint64_t max)
{
    uint64_t shared = ~low_bits(bit_length(min ^ max));
    return (KnownBits){~min & shared, min & shared, min, max};
}

static KnownBits unknown(unsigned width)
{
    return between(0, low_bits(width));
}

static KnownBits with_bits(uint64_t zero, uint64_t one, unsigned width)
{
    zero |= ~low_bits(width);
    one &= low_bits(width);
    return (KnownBits){zero, one, one, ~zero};
}

/* Both are true of the value. */
static KnownBits both(KnownBits a, KnownBits b)
{
    KnownBits known = {a.zero | b.zero, a.one | b.one, larger(a.min, b.min), smaller(a.max, b.max)};
    /* A contradiction means poison, of which anything is true. */
    return known.min <= known.max && !(known.zero & known.one) ? known : a;
}

/* One of the two is true of the value. */
static KnownBits either(KnownBits a, KnownBits b)
{
    return (KnownBits){a.zero & b.zero, a.one & b.one, smaller(a.min, b.min), larger(a.max, b.max)};
}

static unsigned known_low_bits(KnownBits a, KnownBits b)
{
    return trailing_zeros(~((a.zero | a.one) & (b.zero | b.one)));
}

/* The low `count` bits are those of `number`. */
static KnownBits ending_in(uint64_t number, unsigned count, unsigned width)
{
    return with_bits(~number & low_bits(count), number & low_bits(count), width);
}

static KnownBits sum(KnownBits a, KnownBits b, unsigned width)
{
    if ((~a.zero & ~b.zero) == 0)
        return both(with_bits(a.zero & b.zero, a.one | b.one, width),
                    between(a.min + b.min, a.max + b.max));
    KnownBits low = ending_in(a.one + b.one, known_low_bits(a, b), width);
    return a.max <= low_bits(width) - b.max ? both(low, between(a.min + b.min, a.max + b.max))
                                            : low;
}

static KnownBits difference(KnownBits a, KnownBits b, unsigned width)
{
    KnownBits low = ending_in(a.one - b.one, known_low_bits(a, b), width);
    return a.min >= b.max ? both(low, between(a.min - b.max, a.max - b.min)) : low;
}

static KnownBits product(KnownBits a, KnownBits b, unsigned width)
{
    KnownBits low = both(ending_in(0, trailing_zeros(~a.zero) + trailing_zeros(~b.zero), width),
                         ending_in(a.one * b.one, known_low_bits(a, b), width));
    bool fits = b.max == 0 || a.max <= low_bits(width) / b.max;
    return fits ? both(low, between(a.min * b.min, a.max * b.max)) : low;
}

static KnownBits shifted(LLVMOpcode opcode, KnownBits a, KnownBits amount, unsigned width)
{
    if (amount.min >= width)
        return unknown(width);
    unsigned by = (unsigned)amount.min;
    bool fills_with_zero = opcode == LLVMLShr || has_bit(a.zero, width - 1);
    if (opcode == LLVMShl)
        return is_known_constant(amount)
                   ? both(with_bits(a.zero << by | low_bits(by), a.one << by, width),
                          product(a, exactly(bit(by)), width))
                   : ending_in(0, trailing_zeros(~a.zero) + by, width);
    if (!is_known_constant(amount))
        return fills_with_zero ? between(0, a.max >> by) : unknown(width);
    if (fills_with_zero)
        return both(with_bits(~(~a.zero >> by), a.one >> by, width),
                    between(a.min >> by, a.max >> by));
    uint64_t vacated = ~low_bits(width - by);
    return with_bits(a.zero >> by & ~vacated,
                     a.one >> by | (has_bit(a.one, width - 1) ? vacated : 0), width);
}

static KnownBits of_binary(LLVMOpcode opcode, KnownBits a, KnownBits b, unsigned width)
{
    switch (opcode) {
    case LLVMAnd:
        return both(with_bits(a.zero | b.zero, a.one & b.one, width),
                    between(0, smaller(a.max, b.max)));
    case LLVMOr:
        return with_bits(a.zero & b.zero, a.one | b.one, width);
    case LLVMXor:
        return with_bits((a.zero & b.zero) | (a.one & b.one), (a.zero & b.one) | (a.one & b.zero),
                         width);
    case LLVMAdd:
        return sum(a, b, width);
    case LLVMSub:
        return difference(a, b, width);
    case LLVMMul:
        return product(a, b, width);
    case LLVMUDiv:
        return between(a.min / larger(b.max, 1), a.max / larger(b.min, 1));
    case LLVMURem:
        return between(0, smaller(a.max, larger(b.max, 1) - 1));
    default:
        return shifted(opcode, a, b, width);
    }
}

static KnownBits of_cast(Query *query, LLVMValueRef cast, unsigned width)
{
    LLVMValueRef source = LLVMGetOperand(cast, 0);
    unsigned source_width = element_bits(LLVMTypeOf(source));
    if (source_width > 64)
        return unknown(width);
    KnownBits known = visit(query, source);
    if (opcode_of(cast) == LLVMSExt && !has_bit(known.zero, source_width - 1))
        return with_bits(known.zero & low_bits(source_width),
                         (uint64_t)sign_extend(known.one, source_width), width);
    return known.max <= low_bits(width) ? known : with_bits(known.zero, known.one, width);
}

static KnownBits of_select(Query *query, LLVMValueRef select)
{
    KnownBits condition = visit(query, LLVMGetOperand(select, 0));
    if (is_known_constant(condition))
        return visit(query, LLVMGetOperand(select, condition.min ? 1 : 2));
    KnownBits if_true = visit(query, LLVMGetOperand(select, 1));
    return either(if_true, visit(query, LLVMGetOperand(select, 2)));
}

static KnownBits of_phi(Query *query, LLVMValueRef phi, unsigned width)
{
    unsigned count = LLVMCountIncoming(phi);
    if (count > MAX_PHI_INPUTS)
        return unknown(width);
    bool any = false;
    KnownBits known = unknown(width);
    for (unsigned i = 0; i < count; i++) {
        if (LLVMGetIncomingValue(phi, i) == phi)
            continue;
        KnownBits input = visit(query, LLVMGetIncomingValue(phi, i));
        known = any ? either(known, input) : input;
        any = true;
    }
    return known;
}

static KnownBits of_min_max(Query *query, LLVMValueRef call, IntrinsicId id, unsigned width)
{
    KnownBits a = visit(query, LLVMGetOperand(call, 0));
    KnownBits b = visit(query, LLVMGetOperand(call, 1));
    KnownBits one_of = either(a, b);
    uint64_t positive = low_bits(width - 1);
    bool orders_as_unsigned =
        id == INTR_LLVM_UMIN || id == INTR_LLVM_UMAX || one_of.max <= positive;
    if (!orders_as_unsigned)
        return id == INTR_LLVM_SMAX && smaller(a.max, b.max) <= positive
                   ? both(one_of, between(0, positive))
                   : one_of;
    if (id == INTR_LLVM_UMIN || id == INTR_LLVM_SMIN)
        return both(one_of, between(one_of.min, smaller(a.max, b.max)));
    return both(one_of, between(larger(a.min, b.min), one_of.max));
}

static unsigned most_lanes_below(const Facts *facts, IntrinsicId mbcnt)
{
    if (facts->target.wave_size == 32)
        return mbcnt == INTR_MBCNT_LO ? 31 : 0;
    return mbcnt == INTR_MBCNT_LO ? 32 : 31;
}

static KnownBits of_call(Query *query, LLVMValueRef call, unsigned width)
{
    IntrinsicId id = intrinsic_id_of(query->facts, call);
    uint64_t field_width;
    switch (id) {
    case INTR_LLVM_UMIN:
    case INTR_LLVM_UMAX:
    case INTR_LLVM_SMIN:
    case INTR_LLVM_SMAX:
        return of_min_max(query, call, id, width);
    case INTR_LLVM_CTPOP:
    case INTR_LLVM_CTLZ:
    case INTR_LLVM_CTTZ:
        return between(0, width);
    case INTR_WORKITEM_ID_X:
    case INTR_WORKITEM_ID_Y:
    case INTR_WORKITEM_ID_Z:
        return between(0, workgroup_of(query->facts)->largest_id[id - INTR_WORKITEM_ID_X]);
    case INTR_MBCNT_LO:
    case INTR_MBCNT_HI:
        return sum(between(0, most_lanes_below(query->facts, id)),
                   visit(query, LLVMGetOperand(call, 1)), width);
    case INTR_UBFE:
        return constant_integer(LLVMGetOperand(call, 2), &field_width)
                   ? unknown((unsigned)(field_width & (width - 1)))
                   : unknown(width);
    case INTR_READFIRSTLANE:
        return visit(query, LLVMGetOperand(call, 0));
    default:
        return unknown(width);
    }
}

static KnownBits with_claims(Facts *facts, LLVMValueRef value, KnownBits known)
{
    Range range;
    bool is_claimed = LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind &&
                      claimed_range(facts, value, (Range){known.min, known.max}, &range);
    return is_claimed && range.first <= range.last ? both(known, between(range.first, range.last))
                                                   : known;
}

static KnownBits of_instruction(Query *query, LLVMValueRef value, unsigned width)
{
    LLVMOpcode opcode = opcode_of(value);
    switch (opcode) {
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMUDiv:
    case LLVMURem:
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr: {
        KnownBits right = visit(query, LLVMGetOperand(value, 1));
        return of_binary(opcode, visit(query, LLVMGetOperand(value, 0)), right, width);
    }
    case LLVMZExt:
    case LLVMSExt:
    case LLVMTrunc:
        return of_cast(query, value, width);
    case LLVMSelect:
        return of_select(query, value);
    case LLVMPHI:
        return of_phi(query, value, width);
    case LLVMCall:
        return with_claims(query->facts, value, of_call(query, value, width));
    case LLVMLoad:
        return with_claims(query->facts, value, unknown(width));
    default:
        return opcode ? unknown(width) : with_claims(query->facts, value, unknown(width));
    }
}

/* LLVM does not give an argument's position, so it is searched for. */
static LLVMAttributeRef range_of_argument(Facts *facts, LLVMValueRef argument)
{
    for (unsigned i = 0; i < MAX_SEARCHED_ARGUMENTS; i++)
        if (LLVMGetParam(facts->function, i) == argument)
            return declared_attribute(&facts->attribute_kinds, facts->function, ON_ARGUMENT(i),
                                      ATTRIBUTE_RANGE);
    return NULL;
}

bool claimed_range(Facts *facts, LLVMValueRef value, Range guess, Range *range)
{
    LLVMOpcode opcode = opcode_of(value);
    LLVMAttributeRef attribute = NULL;
    /* An intrinsic's declaration says nothing that we do not know. */
    if (intrinsic_of(facts, value))
        attribute = call_site_attribute(&facts->attribute_kinds, value, ON_RESULT, ATTRIBUTE_RANGE);
    else if (opcode == LLVMCall)
        attribute = call_attribute(&facts->attribute_kinds, value, ON_RESULT, ATTRIBUTE_RANGE);
    else if (LLVMIsAArgument(value))
        attribute = range_of_argument(facts, value);
    if (!attribute)
        return (opcode == LLVMCall || opcode == LLVMLoad) && read_range_metadata(value, range);
    *range =
        read_range_attribute(facts->memory, &facts->ranges, attribute, LLVMTypeOf(value), guess);
    return true;
}

/* The recursion is at most MAX_DEPTH deep. */
static KnownBits visit(Query *query, LLVMValueRef value)
{
    uint64_t number;
    if (constant_bits(value, &number))
        return exactly(number);
    LLVMTypeRef type = LLVMTypeOf(value);
    unsigned width = element_bits(type);
    if (width == 0 || width > 64 || is_vector_type(type))
        return unknown(64);
    if (query->depth == MAX_DEPTH || query->visits_left == 0)
        return unknown(width);
    query->visits_left--;

    Origin origin = origin_of(value);
    if (origin_constant(origin, &number))
        return exactly(number);
    LLVMTypeRef origin_type = LLVMTypeOf(origin.value);
    if (is_vector_type(origin_type) || element_bits(origin_type) != width)
        return unknown(width);
    query->depth++;
    KnownBits known = of_instruction(query, origin.value, width);
    query->depth--;
    return both(known, between(known.min, known.max));
}

KnownBits known_bits(Facts *facts, LLVMValueRef value)
{
    Query query = {facts, MAX_VISITS, 0};
    return visit(&query, value);
}
