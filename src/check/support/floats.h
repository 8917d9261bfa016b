/* The floating-point formats as bit patterns. */
#ifndef WAVEFOLD_CHECK_SUPPORT_FLOATS_H
#define WAVEFOLD_CHECK_SUPPORT_FLOATS_H

#include "check/support/base.h"

typedef enum Format {
    FORMAT_NONE,
    FORMAT_HALF,
    FORMAT_BFLOAT,
    FORMAT_SINGLE,
    FORMAT_DOUBLE
} Format;

/* The bits of llvm.is.fpclass and nofpclass. */
enum {
    IS_SIGNALLING = 1,
    IS_QUIET = 2,
    IS_NAN = IS_SIGNALLING | IS_QUIET,
    IS_INFINITE = 4 | 512,
    IS_DENORMAL = 16 | 128,
    IS_ZERO = 32 | 64,
    IS_ANYTHING = 1023
};

typedef enum Rounding {
    ROUND_TO_EVEN,
    ROUND_TO_ZERO
} Rounding;

static inline unsigned format_width(Format format)
{
    static const uint8_t widths[] = {1, 16, 16, 32, 64};
    return widths[format];
}

static inline unsigned fraction_width(Format format)
{
    static const uint8_t widths[] = {0, 10, 7, 23, 52};
    return widths[format];
}

static inline uint64_t sign_mask(Format format)
{
    return bit_at(format_width(format) - 1);
}

static inline uint64_t fraction_mask(Format format)
{
    return ones(fraction_width(format));
}

/* Also the bits of infinity. */
static inline uint64_t exponent_mask(Format format)
{
    return (sign_mask(format) - 1) & ~fraction_mask(format);
}

static inline uint64_t quiet_mask(Format format)
{
    return bit_at(fraction_width(format) - 1);
}

static inline uint64_t magnitude(Format format, uint64_t bits)
{
    return bits & (sign_mask(format) - 1);
}

static inline bool bits_are_nan(Format format, uint64_t bits)
{
    return magnitude(format, bits) > exponent_mask(format);
}

static inline bool bits_are_denormal(Format format, uint64_t bits)
{
    return !(bits & exponent_mask(format)) && (bits & fraction_mask(format));
}

/* Exactly one of the IS_* bits. */
unsigned sim_float_class(Format format, uint64_t bits);

/* Exact, but for a NaN's payload. */
double sim_to_double(Format format, uint64_t bits);

/* A NaN becomes the positive quiet NaN. */
uint64_t sim_from_double(Format format, double value, Rounding rounding);

static inline uint64_t rounded_to(Format format, double value)
{
    return sim_from_double(format, value, ROUND_TO_EVEN);
}

#endif
