/* Known bits together with an unsigned range. The bits of a result come from transfer.h. This adds
 * the range, and lets each of the two sharpen the other. */
#ifndef WAVEFOLD_ANALYSIS_BITS_BOUNDS_H
#define WAVEFOLD_ANALYSIS_BITS_BOUNDS_H

#include "analysis/bits/transfer.h"

typedef struct KnownBits {
    uint64_t zero; /* bits known to be 0, those above the width included */
    uint64_t one;
    uint64_t min; /* as unsigned numbers, both inclusive */
    uint64_t max;
} KnownBits;

static inline KnownBits known_number(uint64_t number)
{
    return (KnownBits){~number, number, number, number};
}

static inline KnownBits known_between(uint64_t min, uint64_t max)
{
    uint64_t shared = ~low_bits(bit_length(min ^ max));
    return (KnownBits){~min & shared, min & shared, min, max};
}

static inline KnownBits unknown_bits(unsigned width)
{
    return (KnownBits){~low_bits(width), 0, 0, low_bits(width)};
}

static inline bool is_known_constant(KnownBits known)
{
    return known.min == known.max;
}

/* Both are true of the value. If they contradict each other, the value is poison. */
KnownBits known_both(KnownBits a, KnownBits b);

/* One of the two is true of the value. */
KnownBits known_either(KnownBits a, KnownBits b);

/* `width` bits from `offset` on. */
KnownBits known_field(KnownBits known, unsigned offset, unsigned width);

/* `high` placed above the `low_width` bits of `low`. Together they have at most 64. */
KnownBits known_pair(KnownBits low, unsigned low_width, KnownBits high);

bool may_be_equal(KnownBits a, KnownBits b);
bool may_be_less(KnownBits a, KnownBits b, unsigned width, bool is_signed);

/* `transfer` is the operation's. */
KnownBits known_result(const IntegerOperation *operation, Transfer transfer,
                       const KnownBits *operands);

#endif
