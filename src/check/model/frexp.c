/* llvm.frexp, which splits a float into a fraction and a power of two. */
#include "check/model/reals.h"

#include <math.h>

static double fraction_of(double value)
{
    int exponent;
    return isfinite(value) ? frexp(value, &exponent) : value;
}

static Scalar exponent_of(const Op *op, double value)
{
    int exponent;
    (void)frexp(value, &exponent);
    return exactly((uint64_t)exponent & ones(op->width));
}

/* That of an infinity or a NaN is unspecified. A denormal may escape a flushing mode. */
static Scalar exponent(Wave *wave, const Op *op, const uint64_t *x)
{
    double value = sim_to_double(op->in_format, x[0]);
    if (!isfinite(value))
        return sim_garbage(wave, x[0], op->width);
    return either(exponent_of(op, sim_float_input(wave, op->in_format, x[0])),
                  exponent_of(op, value));
}

bool sim_decode_frexp(Decoder *decoder, Operation *call)
{
    static const Real fraction = {"frexp", .unary = fraction_of, .traits = REAL_MAY_FLUSH};
    if (!sim_name_is(call->name, fraction.name))
        return false;
    Cells values = call->operands[0];
    Usage usage = sim_operand_usage(decoder, call, 0);
    if (!usage.format || call->layout->count != 2 * values.count)
        return sim_unmodelled(decoder, call, "arithmetic on more than 64 bits");
    Op parts[] = {sim_real_model(&fraction, 0),
                  {.lane = exponent, .float_inputs = 1, .spread = SPREAD_FLOAT}};
    Cell *cells = sim_cell_array(decoder, call->layout->count);
    for (unsigned i = 0; i < call->layout->count; i++) {
        Op model = parts[i / values.count];
        model.in_width = usage.width;
        model.in_format = usage.format;
        model.width = call->layout->fields[i].usage.width;
        model.format = call->layout->fields[i].usage.format;
        cells[i] = sim_emit_cell(decoder, model, &values.at[i % values.count], 1);
    }
    call->result = (Cells){cells, call->layout->count};
    return true;
}
