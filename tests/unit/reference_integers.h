/* Integer operations on plain numbers, written from their definitions and bit by bit where that is
 * the clearer way. It shares nothing with the analyses that are tested against it. */
#ifndef WAVEFOLD_TESTS_REFERENCE_INTEGERS_H
#define WAVEFOLD_TESTS_REFERENCE_INTEGERS_H

#include "analysis/bits/transfer.h"
#include "target/intrinsic.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

__extension__ typedef __int128 Wide;

static inline Wide as_signed(uint64_t number, unsigned width)
{
    return has_bit(number, width - 1) ? (Wide)number - ((Wide)1 << width) : (Wide)number;
}

static inline Wide clamped(Wide number, Wide least, Wide most)
{
    return number < least ? least : number > most ? most : number;
}

static inline bool reference_compare(LLVMIntPredicate predicate, uint64_t a, uint64_t b,
                                     unsigned width)
{
    Wide x = as_signed(a, width);
    Wide y = as_signed(b, width);
    const bool outcomes[] = {a == b, a != b, a > b, a >= b, a<b, a <= b, x> y,
                             x >= y, x < y,  x <= y};
    return outcomes[predicate - LLVMIntEQ];
}

/* Bit `at` of the result of a call that only picks bits. */
static inline bool picked_bit(IntrinsicId id, const uint64_t *in, unsigned width, unsigned at)
{
    unsigned amount = (unsigned)(in[2] % width);
    unsigned selector = in[2] >> (at - at % 8) & 0xFF;
    unsigned from;
    switch (id) {
    case INTR_LLVM_BITREVERSE:
        return has_bit(in[0], width - 1 - at);
    case INTR_LLVM_BSWAP:
        return has_bit(in[0], (width / 8 - 1 - at / 8) * 8 + at % 8);
    case INTR_LLVM_FSHL:
    case INTR_LLVM_FSHR:
        from = id == INTR_LLVM_FSHL ? at + width - amount : at + amount;
        return has_bit(in[from < width], from % width);
    case INTR_PERM:
        from = selector < 8 ? selector * 8 + at % 8 : (selector - 8) * 16 + 15;
        return selector < 12 ? has_bit(in[from < 32], from % 32) : selector > 12;
    case INTR_UBFE:
        return at < amount && has_bit(in[0], (unsigned)(in[1] % width) + at);
    default:
        from = (unsigned)(in[1] % width) + (at < amount ? at : amount - 1);
        return amount > 0 && has_bit(in[0], from < width ? from : width - 1);
    }
}

static inline Wide counted_bits(IntrinsicId id, uint64_t number, unsigned width)
{
    unsigned count = 0;
    for (unsigned i = 0; i < width; i++) {
        bool is_set = has_bit(number, id == INTR_LLVM_CTLZ ? width - 1 - i : i);
        if (is_set && id != INTR_LLVM_CTPOP)
            break;
        count += is_set == (id == INTR_LLVM_CTPOP);
    }
    return count;
}

static inline Wide reference_call(IntrinsicId id, const uint64_t *in, unsigned width)
{
    Wide a = in[0];
    Wide b = in[1];
    Wide x = as_signed(in[0], width);
    Wide y = as_signed(in[1], width);
    Wide half = (Wide)1 << (width - 1);
    Wide picked = 0;
    switch (id) {
    case INTR_LLVM_UMIN:
    case INTR_LLVM_UMAX:
        return (a < b) == (id == INTR_LLVM_UMIN) ? a : b;
    case INTR_LLVM_SMIN:
    case INTR_LLVM_SMAX:
        return (x < y) == (id == INTR_LLVM_SMIN) ? a : b;
    case INTR_LLVM_ABS:
        return x < 0 ? -x : x;
    case INTR_LLVM_UADD_SAT:
    case INTR_LLVM_USUB_SAT:
        return clamped(id == INTR_LLVM_UADD_SAT ? a + b : a - b, 0, 2 * half - 1);
    case INTR_LLVM_SADD_SAT:
    case INTR_LLVM_SSUB_SAT:
        return clamped(id == INTR_LLVM_SADD_SAT ? x + y : x - y, -half, half - 1);
    case INTR_LLVM_CTPOP:
    case INTR_LLVM_CTLZ:
    case INTR_LLVM_CTTZ:
        return counted_bits(id, in[0], width);
    default:
        for (unsigned at = 0; at < width; at++)
            picked |= (Wide)picked_bit(id, in, width, at) << at;
        return picked;
    }
}

static inline bool is_defined(const IntegerOperation *operation, const uint64_t *in)
{
    unsigned width = operation->width;
    switch (operation->opcode) {
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return in[1] < width;
    case LLVMUDiv:
    case LLVMURem:
        return in[1] != 0;
    case LLVMSDiv:
    case LLVMSRem:
        return in[1] != 0 && (in[0] != bit(width - 1) || in[1] != low_bits(width));
    default:
        return true;
    }
}

static inline Wide divided(LLVMOpcode opcode, Wide dividend, Wide divisor)
{
    if (divisor == 0) {
        fail_msg("a division by zero is not defined");
        return 0;
    }
    return opcode == LLVMUDiv || opcode == LLVMSDiv ? dividend / divisor : dividend % divisor;
}

static inline Wide reference_wide(const IntegerOperation *operation, const uint64_t *in)
{
    unsigned width = operation->operand_width;
    uint64_t a = in[0];
    uint64_t b = in[1];
    uint64_t product = a * b; /* may not fit Wide if it did not wrap */
    switch (operation->opcode) {
    case LLVMAdd:
        return a + b;
    case LLVMSub:
        return a - b;
    case LLVMMul:
        return product;
    case LLVMAnd:
        return a & b;
    case LLVMOr:
        return a | b;
    case LLVMXor:
        return a ^ b;
    case LLVMShl:
        return a << b;
    case LLVMLShr:
        return a >> b;
    case LLVMAShr:
        return as_signed(a, width) >> b;
    case LLVMUDiv:
    case LLVMURem:
        return divided((LLVMOpcode)operation->opcode, a, b);
    case LLVMSDiv:
    case LLVMSRem:
        return divided((LLVMOpcode)operation->opcode, as_signed(a, width), as_signed(b, width));
    case LLVMICmp:
        return reference_compare((LLVMIntPredicate)operation->detail, a, b, width);
    case LLVMSelect:
        return a ? b : in[2];
    case LLVMSExt:
        return as_signed(a, width);
    case LLVMCall:
        return reference_call((IntrinsicId)operation->detail, in, width);
    default:
        return a;
    }
}

/* The operation must be defined on these three operands. A phi gives its first. */
static inline uint64_t reference_result(const IntegerOperation *operation, const uint64_t *in)
{
    return (uint64_t)reference_wide(operation, in) & low_bits(operation->width);
}

static inline uint64_t next_random(uint64_t *state)
{
    *state += 0x9E3779B97F4A7C15u;
    return hash_step(hash_step(0, *state), 1);
}

#endif
