/* Known bits and unsigned ranges of integers. As in LLVM, the facts hold unless the value is
 * poison. A query looks at a bounded number of instructions. */
#ifndef WAVEFOLD_ANALYSIS_KNOWN_BITS_H
#define WAVEFOLD_ANALYSIS_KNOWN_BITS_H

#include "analysis/bits/bounds.h"
#include "analysis/facts.h"

/* For a scalar of at most 64 bits. Of any other value nothing is known. */
KnownBits known_bits(Facts *facts, LLVMValueRef value);

/* For 1 to 64 bits of a scalar or a vector, from `offset` on: a byte of a word, an element, or a
 * word of a vector of bytes. What is said of an element's bits holds unless that element is
 * poison, and the range unless any of them is. */
KnownBits known_bits_at(Facts *facts, LLVMValueRef value, unsigned offset, unsigned width);

/* What a range attribute or !range says of a scalar integer of at most 64 bits. A right
 * guess saves much time. */
bool claimed_range(Facts *facts, LLVMValueRef value, Range guess, Range *range);

static inline bool is_known_zero(Facts *facts, LLVMValueRef value)
{
    return known_bits(facts, value).max == 0;
}

#endif
