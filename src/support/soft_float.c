#include "support/soft_float.h"

FloatClass float_class_of(FloatFormat format, uint64_t bits)
{
    uint64_t magnitude = float_magnitude(format, bits);
    bool negative = (bits & float_sign_bit(format)) != 0;
    if (magnitude > float_infinity(format))
        return has_bit(bits, format.fraction_bits - 1) ? CLASS_QUIET_NAN : CLASS_SIGNALLING_NAN;
    if (magnitude == float_infinity(format))
        return negative ? CLASS_NEGATIVE_INFINITY : CLASS_POSITIVE_INFINITY;
    if (magnitude >= bit(format.fraction_bits))
        return negative ? CLASS_NEGATIVE_NORMAL : CLASS_POSITIVE_NORMAL;
    if (magnitude != 0)
        return negative ? CLASS_NEGATIVE_DENORMAL : CLASS_POSITIVE_DENORMAL;
    return negative ? CLASS_NEGATIVE_ZERO : CLASS_POSITIVE_ZERO;
}

uint64_t float_flushed(FloatFormat format, uint64_t bits)
{
    return float_is(format, bits, CLASS_DENORMAL) ? bits & float_sign_bit(format) : bits;
}

static int64_t ordering_key(FloatFormat format, uint64_t bits)
{
    int64_t magnitude = (int64_t)float_magnitude(format, bits);
    return bits & float_sign_bit(format) ? -magnitude - 1 : magnitude;
}

bool float_is_below(FloatFormat format, uint64_t a, uint64_t b)
{
    return ordering_key(format, a) < ordering_key(format, b);
}

/* The weight of a denormal's last bit, as a power of two. */
static int lowest_exponent(FloatFormat format)
{
    return 1 - float_bias(format) - (int)format.fraction_bits;
}

FloatParts float_unpack(FloatFormat format, uint64_t bits)
{
    FloatParts parts = {(bits & float_sign_bit(format)) != 0, lowest_exponent(format),
                        bits & low_bits(format.fraction_bits)};
    unsigned biased = float_biased_exponent(format, bits);
    if (biased != 0) {
        parts.exponent += (int)biased - 1;
        parts.significand |= bit(format.fraction_bits);
    }
    return parts;
}

static uint64_t shift_right_rounding(uint64_t number, unsigned count, Rounding rounding)
{
    if (count >= 64)
        return 0;
    uint64_t kept = number >> count;
    uint64_t lost = number & low_bits(count);
    uint64_t half = bit(count - 1);
    bool up = rounding == ROUND_TO_NEAREST_EVEN && (lost > half || (lost == half && (kept & 1)));
    return kept + up;
}

uint64_t float_pack(FloatFormat format, FloatParts parts, Rounding rounding)
{
    uint64_t sign = parts.negative ? float_sign_bit(format) : 0;
    if (parts.significand == 0)
        return sign;
    int leading = parts.exponent + (int)bit_length(parts.significand) - 1;
    if (leading > float_bias(format))
        return sign | (float_infinity(format) - (rounding == ROUND_TOWARD_ZERO));

    int last = leading - (int)format.fraction_bits;
    if (last < lowest_exponent(format))
        last = lowest_exponent(format);
    uint64_t significand =
        last > parts.exponent
            ? shift_right_rounding(parts.significand, (unsigned)(last - parts.exponent), rounding)
            : parts.significand * bit((unsigned)(parts.exponent - last));
    /* The leading bit, and any carry from rounding, add to the exponent field. */
    uint64_t exponent_field = (uint64_t)(last - lowest_exponent(format)) << format.fraction_bits;
    return sign | (exponent_field + significand);
}

uint64_t float_convert(FloatFormat from, uint64_t bits, FloatFormat to, Rounding rounding)
{
    if (float_is(from, bits, CLASS_FINITE))
        return float_pack(to, float_unpack(from, bits), rounding);
    uint64_t sign = bits & float_sign_bit(from) ? float_sign_bit(to) : 0;
    uint64_t payload = bits & low_bits(from.fraction_bits);
    if (payload == 0)
        return sign | float_infinity(to);
    return sign |
           float_quieted(to, payload << (64 - from.fraction_bits) >> (64 - to.fraction_bits));
}

bool float_fits_half(uint32_t bits, uint16_t *half)
{
    *half = float_to_half(bits, ROUND_TOWARD_ZERO);
    return float_convert(HALF_FORMAT, *half, SINGLE_FORMAT, ROUND_TOWARD_ZERO) == bits;
}
