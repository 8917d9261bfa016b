/* Where a value's bits come from. An origin lies behind bitcasts, extractelement, insertelement
 * and shufflevector, in which front ends such as RADV wrap nearly every operand. A source also lies
 * behind the integer operations that take words apart and put them together:
 *
 *     %a = zext i8 %x to i32         source of byte 0 of %w: %x
 *     %b = shl i32 %y, 16            byte 1: zero
 *     %w = or i32 %a, %b             byte 3: byte 1 of %y
 *
 * The bits are the same unless the value is poison. A trace takes a bounded number of steps. */
#ifndef WAVEFOLD_ANALYSIS_ORIGIN_H
#define WAVEFOLD_ANALYSIS_ORIGIN_H

#include "analysis/facts.h"

/* `width` bits of `value`, from bit `offset` on. The value's type may differ from the one that
 * was asked about. The width is 0 for types without a known size, which are not traced. */
typedef struct Origin {
    LLVMValueRef value;
    unsigned offset;
    unsigned width;
} Origin;

Origin origin_of(LLVMValueRef value);
Origin origin_of_bits(LLVMValueRef value, unsigned offset, unsigned width);
Origin origin_of_element(LLVMValueRef vector, unsigned index); /* a scalar has element 0 */

/* Bits that an operation clears have a constant for their source. */
Origin source_of_bits(Facts *facts, LLVMValueRef value, unsigned offset, unsigned width);

static inline Origin source_of_byte(Facts *facts, LLVMValueRef value, unsigned index)
{
    return source_of_bits(facts, value, 8 * index, 8);
}

/* Whether the source of at most 64 bits is zero. Much cheaper than known_bits, and weaker. */
bool are_bits_cleared(Facts *facts, LLVMValueRef value, unsigned offset, unsigned width);

static inline bool only_moves_bits(LLVMOpcode opcode)
{
    return opcode == LLVMBitCast || opcode == LLVMExtractElement || opcode == LLVMInsertElement ||
           opcode == LLVMShuffleVector;
}

/* Whether the value's origin may be another value. */
static inline bool may_hide_origin(LLVMValueRef value)
{
    return only_moves_bits(opcode_of(value));
}

/* The same bits as `value`, in the same type, from as far back as one value holds them. */
LLVMValueRef look_through_casts(LLVMValueRef value);

/* The bits, if they are constant, defined and at most 64. */
bool origin_constant(Origin origin, uint64_t *bits);

bool origin_is_undefined(Origin origin); /* undef or poison */

/* Whether the bits are exactly one element of the origin's value, and which. */
bool origin_element(Origin origin, unsigned *index);

static inline bool same_origin(Origin a, Origin b)
{
    return a.value == b.value && a.offset == b.offset && a.width == b.width;
}

/* A scalar's constant bits, behind any casts. */
bool traced_constant(LLVMValueRef value, uint64_t *bits);

#endif
