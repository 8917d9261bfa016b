/* Applies a function of plain bits to every lane, and works out what unknown operand bits
 * do to its result by trying their values. The answer may be too wide, never too narrow. */
#include "check/running/wave.h"

enum {
    MAX_OPERANDS = 3,
    MAX_TOGGLES = 6,
    POISON_FLAGS =
        OP_NO_NANS | OP_NO_INFS | OP_NO_SIGNED_WRAP | OP_NO_UNSIGNED_WRAP | OP_EXACT | OP_PARTIAL
};

/* Groups of operand bits, each tried as all zeros and as all ones. */
typedef struct Toggles {
    uint64_t base[MAX_OPERANDS];
    struct {
        unsigned operand;
        uint64_t bits;
    } at[MAX_TOGGLES];
    unsigned count;
    bool overflowed;
} Toggles;

static void add_group(Toggles *toggles, unsigned operand, uint64_t bits)
{
    if (!bits)
        return;
    if (toggles->count == MAX_TOGGLES) {
        toggles->overflowed = true;
        return;
    }
    toggles->base[operand] &= ~bits;
    toggles->at[toggles->count].operand = operand;
    toggles->at[toggles->count++].bits = bits;
}

static void add_each_bit(Toggles *toggles, unsigned operand, uint64_t bits)
{
    for (; bits && !toggles->overflowed; bits &= bits - 1)
        add_group(toggles, operand, bit_at(lowest_bit(bits)));
}

static void add_float(Toggles *toggles, const Wave *wave, const Op *op, unsigned operand,
                      Scalar value)
{
    Format format = op->in_format;
    const FloatMode *mode = &wave->function->mode;
    Flush flush = format == FORMAT_SINGLE ? mode->single.input : mode->other.input;
    bool exponent_is_known = !(value.unknown & exponent_mask(format));
    if (exponent_is_known && bits_are_nan(format, value.bits)) {
        toggles->base[operand] |= 1;
        add_group(toggles, operand, value.unknown & quiet_mask(format));
    } else if (exponent_is_known && !(value.bits & exponent_mask(format)) && flush) {
        /* A denormal that may or may not have been flushed. */
        add_group(toggles, operand, value.unknown & fraction_mask(format));
        add_group(toggles, operand, value.unknown & sign_mask(format));
    } else {
        add_each_bit(toggles, operand, value.unknown);
    }
}

static Scalar too_many_cases(const Op *op, Scalar result, uint64_t unknown)
{
    unsigned certain = op->spread == SPREAD_UPWARD ? lowest_bit(unknown) : 0;
    result.unknown = ones(op->width) & ~ones(certain);
    result.poison |= (op->flags & POISON_FLAGS) != 0;
    return result;
}

static Scalar widen(Wave *wave, const Op *op, uint64_t lane, Scalar result)
{
    Toggles toggles = {0};
    uint64_t unknown = 0;
    for (unsigned i = 0; i < op->in_count; i++) {
        Scalar value = lane_value(input(wave, op, i), lane);
        toggles.base[i] = value.bits;
        unknown |= value.unknown;
        if (op->spread == SPREAD_BITWISE || (op->spread == SPREAD_SHIFT && i == 0))
            add_group(&toggles, i, value.unknown);
        else if (op->spread == SPREAD_FLOAT && i < op->float_inputs)
            add_float(&toggles, wave, op, i, value);
        else
            add_each_bit(&toggles, i, value.unknown);
    }
    if (toggles.overflowed)
        return too_many_cases(op, result, unknown);
    for (unsigned choice = 0; choice < 1U << toggles.count; choice++) {
        uint64_t x[MAX_OPERANDS] = {toggles.base[0], toggles.base[1], toggles.base[2]};
        for (unsigned i = 0; i < toggles.count; i++)
            x[toggles.at[i].operand] |= has_bit(choice, i) ? toggles.at[i].bits : 0;
        result = either(result, op->lane(wave, op, x));
    }
    /* All zeros and all ones are the two patterns that never overflow a signed shift. */
    if (op->spread == SPREAD_BITWISE || op->spread == SPREAD_SHIFT)
        result.poison |= (op->flags & OP_NO_SIGNED_WRAP) && !(op->flags & OP_NO_UNSIGNED_WRAP);
    return result;
}

void sim_run_lanes(Wave *wave, const Op *op)
{
    const Register *a = input(wave, op, 0);
    const Register *b = op->in_count > 1 ? input(wave, op, 1) : a;
    const Register *c = op->in_count > 2 ? input(wave, op, 2) : a;
    Register *out = output(wave, op, 0);
    LaneMask exec = wave->exec;
    LaneMask poison = a->poison | b->poison | c->poison;
    LaneMask hazy = 0;

    /* Neighbours often have equal operands, and then share one evaluation. */
    uint64_t x[MAX_OPERANDS] = {0};
    Scalar result = {0};
    bool is_cached = false;
    FOR_EACH_LANE(lane, exec) {
        if (!is_cached || x[0] != a->bits[lane] || x[1] != b->bits[lane] || x[2] != c->bits[lane]) {
            x[0] = a->bits[lane];
            x[1] = b->bits[lane];
            x[2] = c->bits[lane];
            result = op->lane(wave, op, x);
            is_cached = true;
        }
        out->bits[lane] = result.bits;
        poison |= (uint64_t)result.poison << lane;
        if (result.unknown) {
            hazy |= UINT64_C(1) << lane;
            out->unknown[lane] = result.unknown;
        }
    }
    out->poison = (out->poison & ~exec) | (poison & exec);
    out->hazy = (out->hazy & ~exec) | hazy;
    if (!wave->run->is_loose)
        return;
    FOR_EACH_LANE(lane, exec & ~poison & (a->hazy | b->hazy | c->hazy))
        set_lane(out, lane, widen(wave, op, lane, lane_value(out, lane)));
}
