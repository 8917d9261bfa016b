/* Conversions between doubles and the four floating-point formats. */
#include "check/support/floats.h"

#include <math.h>
#include <string.h>

static int exponent_bias(Format format)
{
    return (int)(exponent_mask(format) >> fraction_width(format) >> 1);
}

unsigned sim_float_class(Format format, uint64_t bits)
{
    uint64_t size = magnitude(format, bits);
    if (size > exponent_mask(format))
        return bits & quiet_mask(format) ? IS_QUIET : IS_SIGNALLING;
    /* The classes lie in order on both sides of zero. */
    unsigned distance =
        (unsigned)(size != 0) + (size > fraction_mask(format)) + (size == exponent_mask(format));
    return bits & sign_mask(format) ? 32U >> distance : 64U << distance;
}

double sim_to_double(Format format, uint64_t bits)
{
    if (format == FORMAT_DOUBLE) {
        double value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    if (format != FORMAT_HALF) {
        uint32_t word = (uint32_t)(format == FORMAT_BFLOAT ? bits << 16 : bits);
        float value;
        memcpy(&value, &word, sizeof value);
        return value;
    }
    unsigned exponent = (bits >> 10) & 31;
    uint64_t fraction = bits & 1023;
    double size;
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    else
        size = (double)(exponent ? (fraction | 1024) << (exponent - 1) : fraction) * 0x1p-24;
    return bits & 0x8000 ? -size : size;
}

/* `wide` is a finite double without its sign. */
static uint64_t narrow(Format format, uint64_t wide, Rounding rounding)
{
    int exponent = (int)(wide >> 52) - 1023 + exponent_bias(format);
    uint64_t significand = (wide & ones(52)) | bit_at(52);
    unsigned dropped = 52 - fraction_width(format);
    if (exponent < 1) {
        dropped += (unsigned)(1 - exponent);
        exponent = 1;
    }
    if (dropped > 54)
        return 0;
    uint64_t bits = ((uint64_t)(exponent - 1) << fraction_width(format)) + (significand >> dropped);
    uint64_t rest = significand & ones(dropped);
    uint64_t halfway = bit_at(dropped - 1);
    if (rounding == ROUND_TO_EVEN && (rest > halfway || (rest == halfway && (bits & 1))))
        bits++;
    uint64_t largest = exponent_mask(format) - (rounding == ROUND_TO_ZERO);
    return bits < largest ? bits : largest;
}

uint64_t sim_from_double(Format format, double value, Rounding rounding)
{
    if (isnan(value))
        return exponent_mask(format) | quiet_mask(format);
    uint64_t wide;
    memcpy(&wide, &value, sizeof wide);
    if (format == FORMAT_DOUBLE)
        return wide;
    uint64_t sign = signbit(value) ? sign_mask(format) : 0;
    if (isinf(value))
        return sign | exponent_mask(format);
    return sign | narrow(format, wide & ones(63), rounding);
}
