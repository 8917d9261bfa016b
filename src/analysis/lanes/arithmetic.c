#include "analysis/lanes/arithmetic.h"

#include "support/bits.h"
#include "target/intrinsic.h"

enum {
    WORKITEM_ID_BITS = 10
};

/* Bits above the width may hold anything until evaluate_in_lanes clears them. */
typedef PartialNumber Number;

static const Number unknown = {0, 0};

static Number exactly(uint64_t bits)
{
    return (Number){bits, UINT64_MAX};
}

static bool is_exact(Number number, unsigned width)
{
    return (~number.known & low_bits(width)) == 0;
}

static uint64_t zeros_of(Number number)
{
    return number.known & ~number.bits;
}

static Number invert(Number number)
{
    return (Number){zeros_of(number), number.known};
}

static Number either(Number a, Number b)
{
    uint64_t known = a.known & b.known & ~(a.bits ^ b.bits);
    return (Number){a.bits & known, known};
}

static Number choose(Number condition, Number if_true, Number if_false)
{
    if (!(condition.known & 1))
        return either(if_true, if_false);
    return condition.bits & 1 ? if_true : if_false;
}

static Number both(Number a, Number b)
{
    return (Number){a.bits & b.bits, (a.known & b.known) | zeros_of(a) | zeros_of(b)};
}

/* A carry is known where the smallest and the largest operands give the same one. */
static Number add(Number a, Number b, unsigned carry)
{
    uint64_t top_a = a.bits | ~a.known;
    uint64_t top_b = b.bits | ~b.known;
    uint64_t least = a.bits + b.bits + carry;
    uint64_t fewest_carries = least ^ a.bits ^ b.bits;
    uint64_t most_carries = (top_a + top_b + carry) ^ top_a ^ top_b;
    return (Number){least, a.known & b.known & ~(fewest_carries ^ most_carries)};
}

static Number multiply(Number a, Number b)
{
    unsigned known_a = trailing_zeros(~a.known) + trailing_zeros(~zeros_of(b));
    unsigned known_b = trailing_zeros(~b.known) + trailing_zeros(~zeros_of(a));
    return (Number){a.bits * b.bits, low_bits(known_a < known_b ? known_a : known_b)};
}

static Number extend_zero(Number number, unsigned width)
{
    return (Number){number.bits, number.known | ~low_bits(width)};
}

static Number extend_sign(Number number, unsigned width)
{
    return (Number){(uint64_t)sign_extend(number.bits, width),
                    (uint64_t)sign_extend(number.known, width)};
}

static Number shift(LLVMOpcode opcode, Number a, Number amount, unsigned width)
{
    if (!is_exact(amount, width) || amount.bits >= width)
        return unknown;
    unsigned by = (unsigned)amount.bits;
    if (opcode == LLVMShl)
        return (Number){a.bits << by, a.known << by | low_bits(by)};
    Number rest = {a.bits >> by, a.known >> by};
    return opcode == LLVMLShr ? extend_zero(rest, width - by) : extend_sign(rest, width - by);
}

static Number divide(LLVMOpcode opcode, Number a, Number b, unsigned width)
{
    if (!is_exact(b, width) || b.bits == 0)
        return unknown;
    bool quotient = opcode == LLVMUDiv || opcode == LLVMSDiv;
    bool may_be_negative = !has_bit(zeros_of(a) & zeros_of(b), width - 1);
    if ((opcode == LLVMSDiv || opcode == LLVMSRem) && may_be_negative) {
        int64_t dividend = sign_extend(a.bits, width);
        int64_t divisor = sign_extend(b.bits, width);
        if (!is_exact(a, width) || divisor == -1 || divisor == 0)
            return unknown;
        return exactly((uint64_t)(quotient ? dividend / divisor : dividend % divisor));
    }
    if (is_exact(a, width))
        return exactly(quotient ? a.bits / b.bits : a.bits % b.bits);
    if (count_bits(b.bits) != 1)
        return unknown;
    return quotient ? shift(LLVMLShr, a, exactly(trailing_zeros(b.bits)), width)
                    : both(a, exactly(b.bits - 1));
}

static Number is_equal(Number a, Number b, unsigned width)
{
    if ((a.bits ^ b.bits) & a.known & b.known)
        return exactly(0);
    return is_exact(a, width) && is_exact(b, width) ? exactly(1) : unknown;
}

static Number is_less(Number a, Number b, unsigned width, bool is_signed)
{
    uint64_t sign = is_signed ? bit(width - 1) : 0;
    uint64_t least_a = (a.bits ^ sign) & a.known;
    uint64_t least_b = (b.bits ^ sign) & b.known;
    if ((least_a | (~a.known & low_bits(width))) < least_b)
        return exactly(1);
    return least_a >= (least_b | (~b.known & low_bits(width))) ? exactly(0) : unknown;
}

static Number compare(LLVMIntPredicate predicate, Number a, Number b, unsigned width)
{
    bool is_signed = predicate >= LLVMIntSGT;
    switch (predicate) {
    case LLVMIntEQ:
        return is_equal(a, b, width);
    case LLVMIntNE:
        return invert(is_equal(a, b, width));
    case LLVMIntULT:
    case LLVMIntSLT:
        return is_less(a, b, width, is_signed);
    case LLVMIntUGT:
    case LLVMIntSGT:
        return is_less(b, a, width, is_signed);
    case LLVMIntUGE:
    case LLVMIntSGE:
        return invert(is_less(a, b, width, is_signed));
    default:
        return invert(is_less(b, a, width, is_signed));
    }
}

/* Reverses the order of the groups of `group` bits. */
static uint64_t reverse(uint64_t word, unsigned width, unsigned group)
{
    uint64_t reversed = 0;
    for (unsigned at = 0; at < width; at += group)
        reversed = reversed << group | (word >> at & low_bits(group));
    return reversed;
}

static uint64_t funnel_left(uint64_t high, uint64_t low, unsigned by, unsigned width)
{
    if (by == 0 || by == width)
        return by ? low : high;
    return high << by | low >> (width - by);
}

static Number saturate_signed(int64_t a, int64_t b, bool subtract, unsigned width)
{
    int64_t most = (int64_t)low_bits(width - 1);
    int64_t least = -most - 1;
    if (subtract ? b < 0 && a > most + b : b > 0 && a > most - b)
        return exactly((uint64_t)most);
    if (subtract ? b > 0 && a < least + b : b < 0 && a < least - b)
        return exactly((uint64_t)least);
    return exactly((uint64_t)(subtract ? a - b : a + b));
}

static Number extract_field(uint64_t word, unsigned offset, unsigned size, unsigned width,
                            bool is_signed)
{
    if (size > width - offset)
        size = width - offset;
    uint64_t field = word >> offset & low_bits(size);
    return exactly(is_signed && size ? (uint64_t)sign_extend(field, size) : field);
}

static Number call_on_exact(IntrinsicId id, uint64_t a, uint64_t b, uint64_t c, unsigned width)
{
    switch (id) {
    case INTR_LLVM_ABS:
        return exactly(has_bit(a, width - 1) ? 0 - a : a);
    case INTR_LLVM_CTPOP:
        return exactly(count_bits(a));
    case INTR_LLVM_CTLZ:
        return exactly(width - bit_length(a));
    case INTR_LLVM_CTTZ:
        return exactly(a ? trailing_zeros(a) : width);
    case INTR_LLVM_BITREVERSE:
        return exactly(reverse(a, width, 1));
    case INTR_LLVM_BSWAP:
        return exactly(reverse(a, width, 8));
    case INTR_LLVM_FSHL:
        return exactly(funnel_left(a, b, (unsigned)(c % width), width));
    case INTR_LLVM_FSHR:
        return exactly(funnel_left(a, b, width - (unsigned)(c % width), width));
    case INTR_LLVM_UADD_SAT:
        return exactly(a > low_bits(width) - b ? UINT64_MAX : a + b);
    case INTR_LLVM_USUB_SAT:
        return exactly(a > b ? a - b : 0);
    case INTR_LLVM_SADD_SAT:
    case INTR_LLVM_SSUB_SAT:
        return saturate_signed(sign_extend(a, width), sign_extend(b, width),
                               id == INTR_LLVM_SSUB_SAT, width);
    case INTR_UBFE:
    case INTR_SBFE:
        return extract_field(a, (unsigned)(b % width), (unsigned)(c % width), width,
                             id == INTR_SBFE);
    default:
        return unknown;
    }
}

/* The addend plus the number of mask bits that stand for lower lanes. */
static Number count_lower_lanes(Number mask, Number addend, unsigned lower)
{
    uint64_t counted = low_bits(lower < 32 ? lower : 32);
    if (~mask.known & counted)
        return unknown;
    return add(addend, exactly(count_bits(mask.bits & counted)), 0);
}

static Number call(const LaneOperation *operation, const Number *in, unsigned lane)
{
    IntrinsicId id = (IntrinsicId)operation->detail;
    unsigned width = operation->width;
    switch (id) {
    case INTR_MBCNT_LO:
        return count_lower_lanes(in[0], in[1], lane);
    case INTR_MBCNT_HI:
        return count_lower_lanes(in[0], in[1], lane > 32 ? lane - 32 : 0);
    case INTR_WORKITEM_ID_X:
        return (Number){lane, (operation->wave_size - 1u) | ~low_bits(WORKITEM_ID_BITS)};
    case INTR_WAVEFRONTSIZE:
        return exactly(operation->wave_size);
    case INTR_INVERSE_BALLOT:
        return (Number){in[0].bits >> lane, in[0].known >> lane};
    case INTR_LLVM_UMIN:
    case INTR_LLVM_SMIN:
        return choose(is_less(in[0], in[1], width, id == INTR_LLVM_SMIN), in[0], in[1]);
    case INTR_LLVM_UMAX:
    case INTR_LLVM_SMAX:
        return choose(is_less(in[0], in[1], width, id == INTR_LLVM_SMAX), in[1], in[0]);
    default:
        for (int i = lane_operand_count(LLVMCall, id); i-- > 0;)
            if (!is_exact(in[i], i > 0 && (id == INTR_UBFE || id == INTR_SBFE) ? 32 : width))
                return unknown;
        return call_on_exact(id, in[0].bits, in[1].bits, in[2].bits, width);
    }
}

static Number evaluate(const LaneOperation *operation, const Number *in, unsigned lane)
{
    LLVMOpcode opcode = (LLVMOpcode)operation->opcode;
    unsigned width = operation->operand_width;
    switch (opcode) {
    case LLVMAdd:
        return add(in[0], in[1], 0);
    case LLVMSub:
        return add(in[0], invert(in[1]), 1);
    case LLVMMul:
        return multiply(in[0], in[1]);
    case LLVMAnd:
        return both(in[0], in[1]);
    case LLVMOr:
        return invert(both(invert(in[0]), invert(in[1])));
    case LLVMXor:
        return (Number){in[0].bits ^ in[1].bits, in[0].known & in[1].known};
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return shift(opcode, in[0], in[1], width);
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
        return divide(opcode, in[0], in[1], width);
    case LLVMICmp:
        return compare((LLVMIntPredicate)operation->detail, in[0], in[1], width);
    case LLVMSelect:
        return choose(in[0], in[1], in[2]);
    case LLVMPHI:
        return either(in[0], in[1]);
    case MAY_BE_TRUE:
        return exactly(~zeros_of(in[0]));
    case LLVMZExt:
        return extend_zero(in[0], width);
    case LLVMSExt:
        return extend_sign(in[0], width);
    case LLVMCall:
        return call(operation, in, lane);
    default:
        return in[0];
    }
}

bool evaluate_in_lanes(const LaneOperation *operation, LaneValues *result)
{
    uint64_t within = low_bits(operation->width);
    uint64_t any_known = 0;
    *result = (LaneValues){0};
    for (unsigned lane = 0; lane < operation->wave_size; lane++) {
        Number in[MAX_LANE_OPERANDS];
        for (unsigned i = 0; i < MAX_LANE_OPERANDS; i++)
            in[i] = number_in_lane(&operation->operands[i], lane);
        Number out = evaluate(operation, in, lane);
        out.known &= within;
        out.bits &= out.known;
        result->lane[lane] = out;
        result->surely[out.bits & 1] |= (out.known & 1) << lane;
        any_known |= out.known;
    }
    return any_known != 0;
}

static int argument_count(IntrinsicId id)
{
    switch (id) {
    case INTR_WORKITEM_ID_X:
    case INTR_WAVEFRONTSIZE:
        return 0;
    case INTR_INVERSE_BALLOT:
    case INTR_LLVM_ABS:
    case INTR_LLVM_CTPOP:
    case INTR_LLVM_CTLZ:
    case INTR_LLVM_CTTZ:
    case INTR_LLVM_BITREVERSE:
    case INTR_LLVM_BSWAP:
        return 1;
    case INTR_MBCNT_LO:
    case INTR_MBCNT_HI:
    case INTR_LLVM_UMIN:
    case INTR_LLVM_UMAX:
    case INTR_LLVM_SMIN:
    case INTR_LLVM_SMAX:
    case INTR_LLVM_UADD_SAT:
    case INTR_LLVM_USUB_SAT:
    case INTR_LLVM_SADD_SAT:
    case INTR_LLVM_SSUB_SAT:
        return 2;
    case INTR_LLVM_FSHL:
    case INTR_LLVM_FSHR:
    case INTR_UBFE:
    case INTR_SBFE:
        return 3;
    default:
        return -1;
    }
}

int lane_operand_count(LLVMOpcode opcode, unsigned intrinsic_id)
{
    switch (opcode) {
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
    case LLVMFreeze:
        return 1;
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
    case LLVMICmp:
        return 2;
    case LLVMSelect:
        return 3;
    case LLVMCall:
        return argument_count((IntrinsicId)intrinsic_id);
    default:
        return -1;
    }
}
