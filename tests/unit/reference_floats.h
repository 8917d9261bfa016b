/* Floats in MPFR, for tests that need a reference which shares nothing with the library. */
#ifndef WAVEFOLD_TESTS_REFERENCE_FLOATS_H
#define WAVEFOLD_TESTS_REFERENCE_FLOATS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <llvm-c/Core.h>
#include <mpfr.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum {
    WIDE = 2200 /* bits in which a sum of two doubles is exact */
};

typedef struct Kind {
    const char *name;
    unsigned width;
    int precision;
    int max_exponent; /* as MPFR counts: every finite value is below 2^max_exponent */
    LLVMTypeRef (*type)(LLVMContextRef context);
} Kind;

static const Kind half = {"half", 16, 11, 16, LLVMHalfTypeInContext};
static const Kind bfloat = {"bfloat", 16, 8, 128, LLVMBFloatTypeInContext};
static const Kind single = {"float", 32, 24, 128, LLVMFloatTypeInContext};
static const Kind twice = {"double", 64, 53, 1024, LLVMDoubleTypeInContext};

static inline uint64_t power_of_two(unsigned exponent)
{
    return (uint64_t)1 << exponent;
}

static inline uint64_t next_random(uint64_t *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    return *state;
}

static inline bool has_quiet_bit(const Kind *kind, uint64_t bits)
{
    return (bits & power_of_two((unsigned)kind->precision - 2)) != 0;
}

static inline void decode(mpfr_t out, const Kind *kind, uint64_t bits)
{
    uint64_t unit = power_of_two((unsigned)kind->precision - 1);
    uint64_t fraction = bits % unit;
    long field = (long)(bits % power_of_two(kind->width - 1) / unit);
    if (field < 2L * kind->max_exponent - 1)
        mpfr_set_uj_2exp(out, field ? unit + fraction : fraction,
                         (field ? field : 1) - kind->max_exponent - kind->precision + 2, MPFR_RNDN);
    else if (fraction)
        mpfr_set_nan(out);
    else
        mpfr_set_inf(out, 1);
    mpfr_setsign(out, out, (bits >> (kind->width - 1)) != 0, MPFR_RNDN);
}

/* Rounds to the nearest value of the kind in that direction, denormals and overflow included. */
static inline void round_to(mpfr_t value, const Kind *kind, mpfr_rnd_t direction)
{
    mpfr_t narrow;
    mpfr_init2(narrow, kind->precision);
    int error = mpfr_set(narrow, value, direction);
    mpfr_exp_t low = mpfr_get_emin();
    mpfr_exp_t high = mpfr_get_emax();
    mpfr_set_emin(4 - kind->max_exponent - kind->precision);
    mpfr_set_emax(kind->max_exponent);
    mpfr_subnormalize(narrow, mpfr_check_range(narrow, error, direction), direction);
    mpfr_set_emin(low);
    mpfr_set_emax(high);
    mpfr_set(value, narrow, MPFR_RNDN);
    mpfr_clear(narrow);
}

static inline bool is_denormal(const mpfr_t value, const Kind *kind)
{
    return mpfr_regular_p(value) && mpfr_get_exp(value) < 3 - kind->max_exponent;
}

static inline void flush(mpfr_t value, const Kind *kind)
{
    if (is_denormal(value, kind))
        mpfr_set_zero(value, mpfr_sgn(value));
}

/* The bit of llvm.is.fpclass's mask, with every NaN as a quiet one. */
static inline unsigned class_bit(const mpfr_t value, const Kind *kind)
{
    if (mpfr_nan_p(value))
        return 1u << 1;
    unsigned size = mpfr_inf_p(value) ? 3 : is_denormal(value, kind) ? 1 : 2;
    size = mpfr_zero_p(value) ? 0 : size;
    return mpfr_signbit(value) ? 1u << (5 - size) : 1u << (6 + size);
}

/* Zeros differ by sign. A NaN must be quiet. */
static inline bool encodes(const Kind *kind, uint64_t bits, const mpfr_t expected)
{
    MPFR_DECL_INIT(value, 53);
    decode(value, kind, bits);
    if (mpfr_nan_p(expected))
        return mpfr_nan_p(value) && has_quiet_bit(kind, bits);
    return mpfr_equal_p(value, expected) && !mpfr_signbit(value) == !mpfr_signbit(expected);
}

/* How many values sample_at has: all of a 16-bit kind, and of the others the edges of each
 * exponent and then random ones. */
static inline size_t sample_count(const Kind *kind)
{
    return kind->width == 16 ? 65536 : ((size_t)kind->max_exponent * 16) + 8192;
}

static inline uint64_t sample_at(const Kind *kind, size_t index)
{
    if (kind->width == 16)
        return index;
    uint64_t unit = power_of_two((unsigned)kind->precision - 1);
    if (index < (size_t)kind->max_exponent * 16)
        return (index / 4 * unit) + (uint64_t[]){0, 1, unit / 2, unit - 1}[index % 4];
    uint64_t state = index * 0x9E3779B97F4A7C15u;
    uint64_t bits = next_random(&state) >> (64 - kind->width);
    if (index % 2)
        return bits;
    /* Every other one is near 1, where most has a whole and a fractional part. */
    uint64_t field = (uint64_t)kind->max_exponent - 32 + (next_random(&state) % 64);
    return (bits & power_of_two(kind->width - 1)) | field * unit | bits % unit;
}

#endif
