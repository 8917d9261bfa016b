/* Where a value's bits come from, looking through bitcasts, extractelement, insertelement and
 * shufflevector. Front ends such as RADV wrap nearly every operand in these. */
#ifndef WAVEFOLD_ANALYSIS_ORIGIN_H
#define WAVEFOLD_ANALYSIS_ORIGIN_H

#include "ir/values.h"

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

/* Whether the value only moves bits about, so that its origin may be another value. */
static inline bool may_hide_origin(LLVMValueRef value)
{
    LLVMOpcode opcode = opcode_of(value);
    return opcode == LLVMBitCast || opcode == LLVMExtractElement || opcode == LLVMInsertElement ||
           opcode == LLVMShuffleVector;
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
