/* Floating-point numbers as bits. Only integer arithmetic is used, so no result depends on the
 * host's rounding or flushing mode. */
#ifndef WAVEFOLD_SUPPORT_SOFT_FLOAT_H
#define WAVEFOLD_SUPPORT_SOFT_FLOAT_H

#include "support/bits.h"

typedef struct FloatFormat {
    unsigned exponent_bits;
    unsigned fraction_bits;
} FloatFormat;

#define HALF_FORMAT ((FloatFormat){5, 10})
#define BFLOAT_FORMAT ((FloatFormat){8, 7})
#define SINGLE_FORMAT ((FloatFormat){8, 23})
#define DOUBLE_FORMAT ((FloatFormat){11, 52})

/* The bits of llvm.is.fpclass's mask and of the nofpclass attribute. */
typedef enum FloatClass {
    CLASS_SIGNALLING_NAN = 1 << 0,
    CLASS_QUIET_NAN = 1 << 1,
    CLASS_NEGATIVE_INFINITY = 1 << 2,
    CLASS_NEGATIVE_NORMAL = 1 << 3,
    CLASS_NEGATIVE_DENORMAL = 1 << 4,
    CLASS_NEGATIVE_ZERO = 1 << 5,
    CLASS_POSITIVE_ZERO = 1 << 6,
    CLASS_POSITIVE_DENORMAL = 1 << 7,
    CLASS_POSITIVE_NORMAL = 1 << 8,
    CLASS_POSITIVE_INFINITY = 1 << 9,

    CLASS_NAN = CLASS_SIGNALLING_NAN | CLASS_QUIET_NAN,
    CLASS_INFINITY = CLASS_NEGATIVE_INFINITY | CLASS_POSITIVE_INFINITY,
    CLASS_NORMAL = CLASS_NEGATIVE_NORMAL | CLASS_POSITIVE_NORMAL,
    CLASS_DENORMAL = CLASS_NEGATIVE_DENORMAL | CLASS_POSITIVE_DENORMAL,
    CLASS_ZERO = CLASS_NEGATIVE_ZERO | CLASS_POSITIVE_ZERO,
    CLASS_FINITE = CLASS_NORMAL | CLASS_DENORMAL | CLASS_ZERO,
    CLASS_NEGATIVE = 0xF * CLASS_NEGATIVE_INFINITY, /* with -0 */
    CLASS_POSITIVE = 0xF * CLASS_POSITIVE_ZERO,     /* with +0 */
    CLASS_ANY = CLASS_NAN | CLASS_NEGATIVE | CLASS_POSITIVE
} FloatClass;

typedef unsigned FloatClasses;

typedef enum Rounding {
    ROUND_TO_NEAREST_EVEN,
    ROUND_TOWARD_ZERO
} Rounding;

/* A finite number: significand * 2^exponent. */
typedef struct FloatParts {
    bool negative;
    int exponent;
    uint64_t significand;
} FloatParts;

static inline uint64_t float_sign_bit(FloatFormat format)
{
    return bit(format.exponent_bits + format.fraction_bits);
}

static inline uint64_t float_magnitude(FloatFormat format, uint64_t bits)
{
    return bits & (float_sign_bit(format) - 1);
}

static inline uint64_t float_infinity(FloatFormat format)
{
    return float_sign_bit(format) - bit(format.fraction_bits);
}

/* A NaN with its quiet bit set. Given 0, the usual quiet NaN. */
static inline uint64_t float_quieted(FloatFormat format, uint64_t bits)
{
    return bits | float_infinity(format) | bit(format.fraction_bits - 1);
}

static inline int float_bias(FloatFormat format)
{
    return (int)low_bits(format.exponent_bits - 1);
}

static inline unsigned float_biased_exponent(FloatFormat format, uint64_t bits)
{
    return (unsigned)(float_magnitude(format, bits) >> format.fraction_bits);
}

FloatClass float_class_of(FloatFormat format, uint64_t bits);

static inline bool float_is(FloatFormat format, uint64_t bits, FloatClasses classes)
{
    return (float_class_of(format, bits) & classes) != 0;
}

/* A denormal becomes the zero of its sign. */
uint64_t float_flushed(FloatFormat format, uint64_t bits);

/* For numbers other than NaN. -0 is below +0. */
bool float_is_below(FloatFormat format, uint64_t a, uint64_t b);

/* For finite numbers. */
FloatParts float_unpack(FloatFormat format, uint64_t bits);

/* Keeps denormals. The significand is below 2^63. */
uint64_t float_pack(FloatFormat format, FloatParts parts, Rounding rounding);

/* A NaN is quieted, and keeps its sign and the top of its payload. */
uint64_t float_convert(FloatFormat from, uint64_t bits, FloatFormat to, Rounding rounding);

/* Whether some half extends to exactly these bits, and which. No signalling NaN does. */
bool float_fits_half(uint32_t bits, uint16_t *half);

static inline uint16_t float_to_half(uint32_t bits, Rounding rounding)
{
    return (uint16_t)float_convert(SINGLE_FORMAT, bits, HALF_FORMAT, rounding);
}

#endif
