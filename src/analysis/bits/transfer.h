/* What each integer operation makes of partly known operands. Known bits, lane values and the
 * tracer of bits all take their arithmetic from here.
 *
 * Flags such as nuw are ignored: where one would make the result poison, the answer is the one
 * without it. Of a result that is always poison or undefined, anything may be claimed. */
#ifndef WAVEFOLD_ANALYSIS_BITS_TRANSFER_H
#define WAVEFOLD_ANALYSIS_BITS_TRANSFER_H

#include "support/bits.h"

#include <llvm-c/Core.h>

typedef struct PartialNumber {
    uint64_t bits;  /* zero where unknown */
    uint64_t known; /* zero above the width */
} PartialNumber;

enum {
    MAX_INTEGER_OPERANDS = 3
};

/* On scalars of 1 to 64 bits. LLVMPHI stands for either of two operands. */
typedef struct IntegerOperation {
    uint16_t opcode;
    uint16_t detail; /* an icmp's predicate, or a call's IntrinsicId */
    uint8_t width;
    uint8_t operand_width; /* of the first */
} IntegerOperation;

typedef struct Transfer {
    /* NULL for an operation that we do not evaluate. Give its result to fit_to_width. */
    PartialNumber (*function)(const IntegerOperation *operation, const PartialNumber *operands);
    unsigned operand_count; /* the leading ones that it reads */
} Transfer;

Transfer transfer_of(LLVMOpcode opcode, unsigned detail);

typedef struct NumberList {
    const PartialNumber *numbers;
    size_t stride; /* 0 repeats one number */
} NumberList;

/* Applies the transfer `count` times, and fits the results to the width. */
void transfer_each(Transfer transfer, IntegerOperation operation,
                   const NumberList operands[MAX_INTEGER_OPERANDS], size_t count,
                   PartialNumber *results);

static inline PartialNumber fit_to_width(PartialNumber number, unsigned width)
{
    uint64_t known = number.known & low_bits(width);
    return (PartialNumber){number.bits & known, known};
}

/* A predicate other than eq and ne, in terms of a < b. */
typedef struct Ordering {
    bool is_signed;
    bool swaps;
    bool negates;
} Ordering;

static inline Ordering ordering_of(LLVMIntPredicate predicate)
{
    bool is_signed = predicate >= LLVMIntSGT;
    unsigned plain = is_signed ? predicate - LLVMIntSGT + LLVMIntUGT : predicate;
    return (Ordering){is_signed, plain == LLVMIntUGT || plain == LLVMIntULE,
                      plain == LLVMIntUGE || plain == LLVMIntULE};
}

/* The values of a byte of amdgcn.perm's selector. Those below the first pick a byte: 0 to 3 of the
 * second operand, 4 to 7 of the first. */
enum {
    PERM_FIRST_SIGN = 8, /* the sign of each 16-bit half fills the byte */
    PERM_ZERO = 12,
    PERM_ONES = 13 /* and any above */
};

#endif
