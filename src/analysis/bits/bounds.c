#include "analysis/bits/bounds.h"

#include "target/intrinsic.h"

typedef struct Interval {
    uint64_t min;
    uint64_t max;
} Interval;

static const Interval anything = {0, UINT64_MAX};

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static Interval hull(KnownBits a, KnownBits b)
{
    return (Interval){smaller(a.min, b.min), larger(a.max, b.max)};
}

/* The bits, with the range cut down to the interval and the leading bits that follow from that. */
static KnownBits within(uint64_t zero, uint64_t one, Interval interval)
{
    uint64_t min = larger(one, interval.min);
    uint64_t max = smaller(~zero, interval.max);
    KnownBits known = known_between(min, max);
    known.zero |= zero;
    known.one |= one;
    if (min > max || (known.zero & known.one))
        return (KnownBits){zero, one, one, ~zero};
    known.min = larger(min, known.one);
    known.max = smaller(max, ~known.zero);
    return known;
}

KnownBits known_both(KnownBits a, KnownBits b)
{
    Interval interval = {larger(a.min, b.min), smaller(a.max, b.max)};
    return may_be_equal(a, b) ? within(a.zero | b.zero, a.one | b.one, interval) : a;
}

KnownBits known_either(KnownBits a, KnownBits b)
{
    return (KnownBits){a.zero & b.zero, a.one & b.one, hull(a, b).min, hull(a, b).max};
}

KnownBits known_field(KnownBits known, unsigned offset, unsigned width)
{
    Interval rest = {known.min >> offset, known.max >> offset};
    uint64_t mask = low_bits(width);
    return within(~(~known.zero >> offset & mask), known.one >> offset & mask,
                  rest.max <= mask ? rest : anything);
}

KnownBits known_pair(KnownBits low, unsigned low_width, KnownBits high)
{
    return (KnownBits){~(~high.zero << low_width | ~low.zero), high.one << low_width | low.one,
                       high.min << low_width | low.min, high.max << low_width | low.max};
}

bool may_be_equal(KnownBits a, KnownBits b)
{
    return a.min <= b.max && b.min <= a.max && !(a.one & b.zero) && !(a.zero & b.one);
}

/* With the sign flipped, signed numbers are in the order of unsigned ones. */
static Interval in_signed_order(KnownBits known, unsigned width)
{
    uint64_t sign = bit(width - 1);
    if ((known.min ^ known.max) & sign)
        return (Interval){known.one, ~known.zero};
    return (Interval){known.min ^ sign, known.max ^ sign};
}

bool may_be_less(KnownBits a, KnownBits b, unsigned width, bool is_signed)
{
    return is_signed ? in_signed_order(a, width).min < in_signed_order(b, width).max
                     : a.min < b.max;
}

static Interval range_of_comparison(const IntegerOperation *operation, const KnownBits *in)
{
    LLVMIntPredicate predicate = (LLVMIntPredicate)operation->detail;
    if (predicate == LLVMIntEQ || predicate == LLVMIntNE) {
        bool if_unequal = predicate == LLVMIntNE;
        return may_be_equal(in[0], in[1]) ? anything : (Interval){if_unequal, if_unequal};
    }
    Ordering ordering = ordering_of(predicate);
    KnownBits a = in[ordering.swaps];
    KnownBits b = in[!ordering.swaps];
    if (!may_be_less(a, b, operation->operand_width, ordering.is_signed))
        return (Interval){ordering.negates, ordering.negates};
    if (!may_be_equal(a, b) && !may_be_less(b, a, operation->operand_width, ordering.is_signed))
        return (Interval){!ordering.negates, !ordering.negates};
    return anything;
}

static Interval range_of_product(Interval a, Interval b, unsigned width)
{
    uint64_t most;
    bool overflows = __builtin_mul_overflow(a.max, b.max, &most) || most > low_bits(width);
    return overflows ? anything : (Interval){a.min * b.min, most};
}

static Interval range_of_shift(LLVMOpcode opcode, KnownBits a, KnownBits amount, unsigned width)
{
    if (amount.min >= width || (opcode == LLVMAShr && a.max > low_bits(width - 1)))
        return anything;
    unsigned least = (unsigned)amount.min % 64;
    unsigned most = (unsigned)smaller(amount.max, width - 1) % 64;
    if (opcode == LLVMShl)
        return range_of_product((Interval){a.min, a.max}, (Interval){bit(least), bit(most)}, width);
    return (Interval){a.min >> most, a.max >> least};
}

static Interval range_of_min_max(IntrinsicId id, KnownBits a, KnownBits b, unsigned width)
{
    Interval one_of = hull(a, b);
    uint64_t positive = low_bits(width - 1);
    bool orders_as_unsigned =
        id == INTR_LLVM_UMIN || id == INTR_LLVM_UMAX || one_of.max <= positive;
    if (!orders_as_unsigned)
        return id == INTR_LLVM_SMAX && smaller(a.max, b.max) <= positive
                   ? (Interval){one_of.min, positive}
                   : one_of;
    if (id == INTR_LLVM_UMIN || id == INTR_LLVM_SMIN)
        return (Interval){one_of.min, smaller(a.max, b.max)};
    return (Interval){larger(a.min, b.min), one_of.max};
}

static uint64_t sum_up_to(uint64_t limit, uint64_t a, uint64_t b)
{
    return a > limit - b ? limit : a + b;
}

static Interval range_of_call(IntrinsicId id, const KnownBits *in, unsigned width)
{
    uint64_t limit = low_bits(width);
    switch (id) {
    case INTR_LLVM_UMIN:
    case INTR_LLVM_UMAX:
    case INTR_LLVM_SMIN:
    case INTR_LLVM_SMAX:
        return range_of_min_max(id, in[0], in[1], width);
    case INTR_LLVM_ABS:
        return (Interval){0, smaller(in[0].max, bit(width - 1))};
    case INTR_LLVM_CTPOP:
        return (Interval){count_bits(in[0].one), count_bits(~in[0].zero)};
    case INTR_LLVM_CTLZ:
    case INTR_LLVM_CTTZ:
        return (Interval){0, width};
    case INTR_LLVM_SADD_SAT:
        limit /= 2;
        if (hull(in[0], in[1]).max > limit)
            return anything;
        /* fall through */
    case INTR_LLVM_UADD_SAT:
        return (Interval){sum_up_to(limit, in[0].min, in[1].min),
                          sum_up_to(limit, in[0].max, in[1].max)};
    case INTR_LLVM_USUB_SAT:
        return (Interval){in[0].min - smaller(in[0].min, in[1].max),
                          in[0].max - smaller(in[0].max, in[1].min)};
    default:
        return anything;
    }
}

static Interval range_of(const IntegerOperation *operation, const KnownBits *in)
{
    unsigned width = operation->width;
    const KnownBits *a = &in[0];
    const KnownBits *b = &in[1];
    switch (operation->opcode) {
    case LLVMAdd:
        return a->max <= low_bits(width) - b->max ? (Interval){a->min + b->min, a->max + b->max}
                                                  : anything;
    case LLVMSub:
        return a->min >= b->max ? (Interval){a->min - b->max, a->max - b->min} : anything;
    case LLVMMul:
        return range_of_product((Interval){a->min, a->max}, (Interval){b->min, b->max}, width);
    case LLVMAnd:
        return (Interval){0, smaller(a->max, b->max)};
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return range_of_shift((LLVMOpcode)operation->opcode, *a, *b, width);
    case LLVMUDiv:
        return (Interval){a->min / larger(b->max, 1), a->max / larger(b->min, 1)};
    case LLVMURem:
        return (Interval){0, smaller(a->max, larger(b->max, 1) - 1)};
    case LLVMICmp:
        return range_of_comparison(operation, in);
    case LLVMSelect:
        return hull(in[a->max ? 1 : 2], in[a->min ? 1 : 2]);
    case LLVMPHI:
        return hull(*a, *b);
    case LLVMTrunc:
    case LLVMZExt:
        return a->max <= low_bits(width) ? (Interval){a->min, a->max} : anything;
    case LLVMSExt:
        return a->max < bit(operation->operand_width - 1u) ? (Interval){a->min, a->max} : anything;
    case LLVMCall:
        return range_of_call((IntrinsicId)operation->detail, in, width);
    default:
        return anything;
    }
}

KnownBits known_result(const IntegerOperation *operation, Transfer transfer,
                       const KnownBits *operands)
{
    PartialNumber in[MAX_INTEGER_OPERANDS];
    /* The first operand is as wide as the others, or else is a condition. */
    uint64_t mask = low_bits(operation->opcode == LLVMSelect ? 64 : operation->operand_width);
    for (unsigned i = 0; i < transfer.operand_count; i++)
        in[i] = (PartialNumber){operands[i].one, (operands[i].zero | operands[i].one) & mask};
    PartialNumber out = fit_to_width(transfer.function(operation, in), operation->width);
    return within((out.known & ~out.bits) | ~low_bits(operation->width), out.bits,
                  range_of(operation, operands));
}
