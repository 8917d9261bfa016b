/* Evaluates a formula in one lane: extends or flushes its sources, applies the row, and then
 * scales, clamps, rounds and flushes its result. */
#include "check/machine/alu/alu.h"

#include <math.h>

static uint64_t flushed(const Lane *lane, Format format, uint64_t bits, bool is_result)
{
    if (!bits_are_denormal(format, bits))
        return bits;
    unsigned traits = lane->formula->row->traits;
    bool is_single = format == FORMAT_SINGLE;
    bool keeps = format == FORMAT_BFLOAT || (traits & NEVER_FLUSHES && !is_result) ||
                 has_bit(lane->mode, MODE_DENORMAL_SHIFT + (is_single ? 0U : 2U) + is_result);
    return keeps && !(is_single && traits & ALWAYS_FLUSHES) ? bits : bits & sign_mask(format);
}

/* The first source that is a NaN passes on its payload. */
static uint64_t nan_result(const Lane *lane, Format format)
{
    for (unsigned i = 0; i < lane->formula->source_count; i++) {
        ValueType type = lane->formula->sources[i];
        if (type.format == format && !type.is_pair && bits_are_nan(format, lane->x[i]))
            return lane->x[i] | quiet_mask(format);
    }
    return exponent_mask(format) | quiet_mask(format);
}

static uint64_t real_result(Lane *lane)
{
    const Formula *formula = lane->formula;
    Format format = formula->result.format;
    double value = formula->row->real(lane);
    if (formula->output_exponent)
        value = ldexp(value, formula->output_exponent);
    if (formula->clamps && (!isnan(value) || lane->mode & MODE_CLAMPS_NAN))
        value = value > 1 ? 1 : value > 0 ? value : 0;
    return isnan(value) ? nan_result(lane, format)
                        : flushed(lane, format, rounded_to(format, value), true);
}

static uint64_t integer_result(Lane *lane)
{
    ValueType type = lane->formula->result;
    int64_t value = (int64_t)lane->formula->row->integer(lane);
    if (lane->formula->clamps && type.width && type.width < 64) {
        int64_t highest = (int64_t)ones(type.width - (type.kind == 'i'));
        int64_t lowest = type.kind == 'i' ? -highest - 1 : 0;
        value = value < lowest ? lowest : value > highest ? highest : value;
    }
    return (uint64_t)value & ones(type.width);
}

uint64_t machine_evaluate(Lane *lane)
{
    const Formula *formula = lane->formula;
    for (unsigned i = 0; i < formula->source_count; i++) {
        ValueType type = formula->sources[i];
        uint64_t bits = lane->x[i] & ones(type.width);
        if (type.format && !type.is_pair) {
            lane->x[i] = flushed(lane, type.format, bits, false);
            lane->f[i] = sim_to_double(type.format, lane->x[i]);
        } else if (type.format) {
            lane->x[i] = flushed(lane, type.format, bits & UINT16_MAX, false) |
                         flushed(lane, type.format, bits >> 16, false) << 16;
        } else {
            lane->x[i] = type.kind == 'i' ? (uint64_t)as_signed(bits, type.width) : bits;
            lane->f[i] = (double)(int64_t)lane->x[i];
        }
    }
    return formula->row->real ? real_result(lane) : integer_result(lane);
}
