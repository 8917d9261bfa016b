/* Known bits and unsigned ranges of integers. A query looks at a bounded number of
 * instructions, so nothing is cached. As in LLVM, the facts hold unless the value is poison. */
#ifndef WAVEFOLD_ANALYSIS_KNOWN_BITS_H
#define WAVEFOLD_ANALYSIS_KNOWN_BITS_H

#include "analysis/facts.h"

typedef struct KnownBits {
    uint64_t zero; /* bits known to be 0, those above the width included */
    uint64_t one;
    uint64_t min; /* as unsigned numbers, both inclusive */
    uint64_t max;
} KnownBits;

/* For a scalar of at most 64 bits. Of any other value nothing is known. */
KnownBits known_bits(Facts *facts, LLVMValueRef value);

/* What a range attribute or !range says of a scalar integer of at most 64 bits. A right
 * guess saves much time. */
bool claimed_range(Facts *facts, LLVMValueRef value, Range guess, Range *range);

static inline bool is_known_constant(KnownBits known)
{
    return known.min == known.max;
}

static inline bool is_known_zero(Facts *facts, LLVMValueRef value)
{
    return known_bits(facts, value).max == 0;
}

#endif
