/* The range of an integer as a signed number. Known bits say nothing of a small number whose sign
 * is open, such as an extended byte or a dot product. The facts hold unless the value is poison,
 * and a query looks at a bounded number of instructions. */
#ifndef WAVEFOLD_ANALYSIS_SIGNED_RANGE_H
#define WAVEFOLD_ANALYSIS_SIGNED_RANGE_H

#include "analysis/facts.h"
#include "support/bits.h"

typedef struct SignedRange {
    int64_t min; /* both inclusive */
    int64_t max;
} SignedRange;

/* For one element of an integer or vector of at most 32 bits an element. */
SignedRange signed_range(Facts *facts, LLVMValueRef value, unsigned element);

/* `width` is 1 to 32. */
static inline SignedRange range_of_width(unsigned width, bool is_signed)
{
    int64_t count = (int64_t)bit(width);
    return is_signed ? (SignedRange){-count / 2, count / 2 - 1} : (SignedRange){0, count - 1};
}

static inline bool fits_width(SignedRange range, unsigned width, bool is_signed)
{
    SignedRange all = range_of_width(width, is_signed);
    return range.min >= all.min && range.max <= all.max;
}

static inline SignedRange range_either(SignedRange a, SignedRange b)
{
    return (SignedRange){a.min < b.min ? a.min : b.min, a.max > b.max ? a.max : b.max};
}

/* These never wrap, for operands of at most 32 bits. */
static inline SignedRange range_sum(SignedRange a, SignedRange b)
{
    return (SignedRange){a.min + b.min, a.max + b.max};
}

static inline SignedRange range_difference(SignedRange a, SignedRange b)
{
    return (SignedRange){a.min - b.max, a.max - b.min};
}

/* Of a minimum, a maximum or, of `a` alone, an absolute value. It may not fit the width. Any other
 * intrinsic gives the whole width. */
SignedRange range_of_extreme(IntrinsicId id, SignedRange a, SignedRange b, unsigned width);

SignedRange range_product(SignedRange a, SignedRange b);

#endif
