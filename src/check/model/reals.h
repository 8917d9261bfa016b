/* What all floating-point operations share: denormal modes, NaN results, fast-math flags and
 * the freedom to round otherwise. */
#ifndef WAVEFOLD_CHECK_MODEL_REALS_H
#define WAVEFOLD_CHECK_MODEL_REALS_H

#include "check/decode/decoder.h"

enum {
    REAL_LIBRARY = 1 << 0,     /* accurate to a few ulps only */
    REAL_SUM = 1 << 1,         /* inexact under reassoc */
    REAL_PRODUCT = 1 << 2,     /* inexact under reassoc, contract, arcp or afn */
    REAL_FUSED = 1 << 3,       /* a * b + c, rounded once */
    REAL_MAY_SPLIT = 1 << 4,   /* or twice */
    REAL_FLUSHES = 1 << 5,     /* its 32-bit form flushes denormals in any mode */
    REAL_QUIETS = 1 << 6,      /* never gives a signalling NaN */
    REAL_TRUNCATES = 1 << 7,   /* rounds towards zero */
    REAL_MAY_FLUSH = 1 << 8,   /* it is unconfirmed that it obeys a flushing mode */
    REAL_LEGACY_ZERO = 1 << 9, /* a zero factor makes the product +0 */
    REAL_SKIPS_NAN = 1 << 10   /* minnum and maxnum, which may or may not skip a signalling one */
};

/* One of the three functions is set, unless it is REAL_FUSED. */
typedef struct Real {
    const char *name;
    double (*unary)(double);
    double (*binary)(double, double);
    double (*ternary)(double, double, double);
    unsigned traits;
} Real;

Op sim_real_model(const Real *real, unsigned flags);

/* Decodes the call if `table` names it. */
bool sim_decode_real(Decoder *decoder, Operation *call, const Real *table, size_t count);

/* Emits `model` for each element with the call's flags, unless the type is not modelled. */
bool sim_emit_float(Decoder *decoder, Operation *operation, Op model, unsigned count);

/* Whether min, max and med3 give NaN for a signalling operand. From gfx1170 on there is no such
 * mode. */
static inline bool is_in_ieee_mode(const Wave *wave)
{
    return wave->function->mode.ieee && has_ieee_mode(wave->trial->processor);
}

/* An operand's value under the function's denormal mode. */
double sim_float_input(const Wave *wave, Format format, uint64_t bits);

/* Makes a result of `op` from its rounded bits. */
Scalar sim_float_result(Wave *wave, const Op *op, const uint64_t *x, uint64_t bits,
                        unsigned traits);

/* Another rounding of an inexact result, in a run that looks for those. */
Scalar sim_perturb(Wave *wave, const Op *op, Scalar result, double scale);

/* These order -0 below +0, and skip a NaN. */
double sim_smaller(double a, double b);
double sim_larger(double a, double b);

#endif
