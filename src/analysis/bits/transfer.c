#include "analysis/bits/transfer.h"

#include "target/intrinsic.h"

/* In a result, the unknown bits and those above the width may hold anything. */
typedef PartialNumber Number;
typedef IntegerOperation Operation;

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

static Number bitwise_and(Number a, Number b)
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

/* `size` bits from `offset` on, which is below 64, extended to 64. */
static Number field_of(Number number, unsigned offset, unsigned size, bool is_signed)
{
    Number rest = {number.bits >> offset, number.known >> offset};
    if (is_signed && size > 0)
        return (Number){(uint64_t)sign_extend(rest.bits, size),
                        (uint64_t)sign_extend(rest.known, size)};
    return (Number){rest.bits & low_bits(size), rest.known | ~low_bits(size)};
}

static inline Number is_less(Number a, Number b, unsigned width, bool is_signed)
{
    uint64_t sign = is_signed ? bit(width - 1) : 0;
    uint64_t least_a = (a.bits ^ sign) & a.known;
    uint64_t least_b = (b.bits ^ sign) & b.known;
    if ((least_a | (~a.known & low_bits(width))) < least_b)
        return exactly(1);
    return least_a >= (least_b | (~b.known & low_bits(width))) ? exactly(0) : unknown;
}

static inline Number of_add(const Operation *operation, const Number *in)
{
    return operation->opcode == LLVMAdd ? add(in[0], in[1], 0) : add(in[0], invert(in[1]), 1);
}

static Number of_multiply(const Operation *operation, const Number *in)
{
    (void)operation;
    unsigned first = trailing_zeros(~in[0].known) + trailing_zeros(~zeros_of(in[1]));
    unsigned second = trailing_zeros(~in[1].known) + trailing_zeros(~zeros_of(in[0]));
    return (Number){in[0].bits * in[1].bits, low_bits(first < second ? first : second)};
}

static inline Number of_logic(const Operation *operation, const Number *in)
{
    if (operation->opcode == LLVMXor)
        return (Number){in[0].bits ^ in[1].bits, in[0].known & in[1].known};
    return operation->opcode == LLVMAnd ? bitwise_and(in[0], in[1])
                                        : invert(bitwise_and(invert(in[0]), invert(in[1])));
}

static inline Number of_shift_left(const Operation *operation, const Number *in)
{
    if (in[1].bits >= operation->width)
        return unknown;
    unsigned least = (unsigned)in[1].bits;
    if (is_exact(in[1], operation->width))
        return (Number){in[0].bits << least, in[0].known << least | low_bits(least)};
    return (Number){0, low_bits(trailing_zeros(~zeros_of(in[0])) + least)};
}

static Number of_shift_right(const Operation *operation, const Number *in)
{
    unsigned width = operation->width;
    if (in[1].bits >= width)
        return unknown;
    unsigned least = (unsigned)in[1].bits;
    Number rest = field_of(in[0], least, width - least, operation->opcode == LLVMAShr);
    if (is_exact(in[1], width))
        return rest;
    /* A longer shift only adds to the run of equal bits at the top. */
    bool fills_with_ones = operation->opcode == LLVMAShr && has_bit(in[0].bits, width - 1);
    uint64_t like_the_fill = fills_with_ones ? rest.bits : zeros_of(rest);
    return (Number){rest.bits, ~low_bits(bit_length(~like_the_fill))};
}

static Number of_divide(const Operation *operation, const Number *in)
{
    LLVMOpcode opcode = (LLVMOpcode)operation->opcode;
    unsigned width = operation->width;
    Number a = in[0];
    Number b = in[1];
    if (!is_exact(b, width) || b.bits == 0)
        return unknown;
    bool quotient = opcode == LLVMUDiv || opcode == LLVMSDiv;
    bool may_be_negative = !has_bit(zeros_of(a) & zeros_of(b), width - 1);
    if ((opcode == LLVMSDiv || opcode == LLVMSRem) && may_be_negative) {
        int64_t dividend = sign_extend(a.bits, width);
        int64_t divisor = sign_extend(b.bits, width);
        if (!is_exact(a, width) || divisor == 0)
            return unknown;
        if (divisor == -1) /* which may trap on the host */
            return exactly(quotient ? 0 - a.bits : 0);
        return exactly((uint64_t)(quotient ? dividend / divisor : dividend % divisor));
    }
    if (is_exact(a, width))
        return exactly(quotient ? a.bits / b.bits : a.bits % b.bits);
    if (count_bits(b.bits) != 1)
        return unknown;
    unsigned power = trailing_zeros(b.bits);
    return quotient ? field_of(a, power, width - power, false) : field_of(a, 0, power, false);
}

static inline Number of_equal(const Operation *operation, const Number *in)
{
    bool if_equal = operation->detail == LLVMIntEQ;
    if ((in[0].bits ^ in[1].bits) & in[0].known & in[1].known)
        return exactly(!if_equal);
    return ~(in[0].known & in[1].known) & low_bits(operation->operand_width) ? unknown
                                                                             : exactly(if_equal);
}

static inline Number of_order(const Operation *operation, const Number *in)
{
    Ordering ordering = ordering_of((LLVMIntPredicate)operation->detail);
    Number less = is_less(ordering.swaps ? in[1] : in[0], ordering.swaps ? in[0] : in[1],
                          operation->operand_width, ordering.is_signed);
    return ordering.negates ? invert(less) : less;
}

static inline Number of_select(const Operation *operation, const Number *in)
{
    return operation->opcode == LLVMPHI ? either(in[0], in[1]) : choose(in[0], in[1], in[2]);
}

static Number of_cast(const Operation *operation, const Number *in)
{
    return field_of(in[0], 0, operation->operand_width, operation->opcode == LLVMSExt);
}

static Number of_min_max(const Operation *operation, const Number *in)
{
    unsigned id = operation->detail;
    bool is_max = id == INTR_LLVM_UMAX || id == INTR_LLVM_SMAX;
    bool is_signed = id == INTR_LLVM_SMIN || id == INTR_LLVM_SMAX;
    return choose(is_less(in[0], in[1], operation->width, is_signed), in[is_max], in[!is_max]);
}

static Number of_absolute(const Operation *operation, const Number *in)
{
    return choose(field_of(in[0], operation->width - 1u, 1, false),
                  add(exactly(0), invert(in[0]), 1), in[0]);
}

static Number of_count(const Operation *operation, const Number *in)
{
    unsigned width = operation->width;
    if (!is_exact(in[0], width))
        return unknown;
    if (operation->detail == INTR_LLVM_CTPOP)
        return exactly(count_bits(in[0].bits));
    if (operation->detail == INTR_LLVM_CTLZ)
        return exactly(width - bit_length(in[0].bits));
    return exactly(in[0].bits ? trailing_zeros(in[0].bits) : width);
}

/* Reverses the order of the groups of `group` bits. */
static uint64_t reverse(uint64_t word, unsigned width, unsigned group)
{
    uint64_t reversed = 0;
    for (unsigned at = 0; at < width; at += group)
        reversed = reversed << group | (word >> at & low_bits(group));
    return reversed;
}

static Number of_reverse(const Operation *operation, const Number *in)
{
    unsigned group = operation->detail == INTR_LLVM_BSWAP ? 8 : 1;
    return (Number){reverse(in[0].bits, operation->width, group),
                    reverse(in[0].known, operation->width, group)};
}

static Number of_funnel_shift(const Operation *operation, const Number *in)
{
    unsigned width = operation->width;
    if (!is_exact(in[2], width))
        return unknown;
    unsigned amount = (unsigned)(in[2].bits % width);
    bool goes_left = operation->detail == INTR_LLVM_FSHL;
    if (amount == 0)
        return in[!goes_left];
    unsigned left = goes_left ? amount : width - amount;
    return (Number){in[0].bits << left | in[1].bits >> (width - left),
                    in[0].known << left | in[1].known >> (width - left)};
}

static uint64_t saturate_signed(int64_t a, int64_t b, bool subtract, unsigned width)
{
    int64_t most = (int64_t)low_bits(width - 1);
    int64_t least = -most - 1;
    if (subtract ? b < 0 && a > most + b : b > 0 && a > most - b)
        return (uint64_t)most;
    if (subtract ? b > 0 && a < least + b : b < 0 && a < least - b)
        return (uint64_t)least;
    return (uint64_t)(subtract ? a - b : a + b);
}

static Number of_saturating(const Operation *operation, const Number *in)
{
    unsigned width = operation->width;
    uint64_t a = in[0].bits;
    uint64_t b = in[1].bits;
    if (!is_exact(in[0], width) || !is_exact(in[1], width))
        return unknown;
    if (operation->detail == INTR_LLVM_UADD_SAT)
        return exactly(a > low_bits(width) - b ? UINT64_MAX : a + b);
    if (operation->detail == INTR_LLVM_USUB_SAT)
        return exactly(a > b ? a - b : 0);
    return exactly(saturate_signed(sign_extend(a, width), sign_extend(b, width),
                                   operation->detail == INTR_LLVM_SSUB_SAT, width));
}

/* The width is a power of two, and the offset and size count modulo it. */
static Number of_bit_field(const Operation *operation, const Number *in)
{
    unsigned width = operation->width;
    bool is_signed = operation->detail == INTR_SBFE;
    if (~in[2].known & (width - 1))
        return unknown;
    unsigned size = (unsigned)(in[2].bits % width);
    if (~in[1].known & (width - 1))
        return field_of(unknown, 0, size, is_signed);
    unsigned offset = (unsigned)(in[1].bits % width);
    return field_of(in[0], offset, size < width - offset ? size : width - offset, is_signed);
}

static Number selected_byte(Number bytes, unsigned selector)
{
    if (selector >= PERM_ZERO)
        return exactly(selector == PERM_ZERO ? 0 : UINT64_MAX);
    return selector < PERM_FIRST_SIGN
               ? field_of(bytes, 8 * selector, 8, false)
               : field_of(bytes, 16 * (selector - PERM_FIRST_SIGN) + 15, 1, true);
}

static Number of_permute(const Operation *operation, const Number *in)
{
    Number bytes = {in[0].bits << 32 | in[1].bits, in[0].known << 32 | in[1].known};
    Number result = unknown;
    for (unsigned at = 0; at < operation->width; at += 8) {
        Number selector = field_of(in[2], at, 8, false);
        unsigned largest = (unsigned)(selector.bits | ~selector.known);
        Number byte = selected_byte(bytes, largest);
        for (unsigned other = (unsigned)selector.bits; other < largest && other <= PERM_ONES;
             other++)
            if ((other & selector.known) == selector.bits)
                byte = either(byte, selected_byte(bytes, other));
        result.bits |= (byte.bits & 0xFF) << at;
        result.known |= (byte.known & 0xFF) << at;
    }
    return result;
}

static Transfer transfer_of_call(IntrinsicId id)
{
    switch (id) {
    case INTR_LLVM_UMIN:
    case INTR_LLVM_UMAX:
    case INTR_LLVM_SMIN:
    case INTR_LLVM_SMAX:
        return (Transfer){of_min_max, 2};
    case INTR_LLVM_ABS:
        return (Transfer){of_absolute, 1};
    case INTR_LLVM_CTPOP:
    case INTR_LLVM_CTLZ:
    case INTR_LLVM_CTTZ:
        return (Transfer){of_count, 1};
    case INTR_LLVM_BITREVERSE:
    case INTR_LLVM_BSWAP:
        return (Transfer){of_reverse, 1};
    case INTR_LLVM_FSHL:
    case INTR_LLVM_FSHR:
        return (Transfer){of_funnel_shift, 3};
    case INTR_LLVM_UADD_SAT:
    case INTR_LLVM_USUB_SAT:
    case INTR_LLVM_SADD_SAT:
    case INTR_LLVM_SSUB_SAT:
        return (Transfer){of_saturating, 2};
    case INTR_UBFE:
    case INTR_SBFE:
        return (Transfer){of_bit_field, 3};
    case INTR_PERM:
        return (Transfer){of_permute, 3};
    default:
        return (Transfer){0};
    }
}

Transfer transfer_of(LLVMOpcode opcode, unsigned detail)
{
    switch (opcode) {
    case LLVMAdd:
    case LLVMSub:
        return (Transfer){of_add, 2};
    case LLVMMul:
        return (Transfer){of_multiply, 2};
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
        return (Transfer){of_logic, 2};
    case LLVMShl:
        return (Transfer){of_shift_left, 2};
    case LLVMLShr:
    case LLVMAShr:
        return (Transfer){of_shift_right, 2};
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
        return (Transfer){of_divide, 2};
    case LLVMICmp:
        return (Transfer){detail == LLVMIntEQ || detail == LLVMIntNE ? of_equal : of_order, 2};
    case LLVMSelect:
        return (Transfer){of_select, 3};
    case LLVMPHI:
        return (Transfer){of_select, 2};
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
        return (Transfer){of_cast, 1};
    case LLVMCall:
        return transfer_of_call((IntrinsicId)detail);
    default:
        return (Transfer){0};
    }
}

/* Inlined with a constant `function`, so that this is inlined too. */
static inline __attribute__((always_inline)) void
apply_to_each(Number (*function)(const Operation *, const Number *), Operation operation,
              const NumberList *operands, size_t count, Number *restrict results)
{
    const uint64_t within = low_bits(operation.width);
    NumberList a = operands[0];
    NumberList b = operands[1];
    NumberList c = operands[2];
    for (Number *result = results; result < results + count; result++) {
        Number out = function(&operation, (Number[]){*a.numbers, *b.numbers, *c.numbers});
        *result = (Number){out.bits & out.known & within, out.known & within};
        a.numbers += a.stride;
        b.numbers += b.stride;
        c.numbers += c.stride;
    }
}

void transfer_each(Transfer transfer, Operation operation,
                   const NumberList operands[MAX_INTEGER_OPERANDS], size_t count, Number *results)
{
    if (transfer.function == of_logic)
        apply_to_each(of_logic, operation, operands, count, results);
    else if (transfer.function == of_add)
        apply_to_each(of_add, operation, operands, count, results);
    else if (transfer.function == of_shift_left)
        apply_to_each(of_shift_left, operation, operands, count, results);
    else if (transfer.function == of_select)
        apply_to_each(of_select, operation, operands, count, results);
    else if (transfer.function == of_equal)
        apply_to_each(of_equal, operation, operands, count, results);
    else if (transfer.function == of_order)
        apply_to_each(of_order, operation, operands, count, results);
    else
        apply_to_each(transfer.function, operation, operands, count, results);
}
