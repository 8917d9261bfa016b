/* Dot products and sums of absolute differences. Each takes two words of packed elements and an
 * accumulator. */
#include "check/model/doubts.h"
#include "check/model/reals.h"

#include <math.h>

/* The processors that have an instruction. */
enum {
    ON_EARLY = 1 << 0, /* gfx906, CDNA, gfx1011, gfx1012 and gfx103x */
    ON_GFX950 = 1 << 1,
    ON_GFX11 = 1 << 2,
    ON_GFX120 = 1 << 3,
    ON_GFX125 = 1 << 4,
    ON_OTHERS = 1 << 5,
    ON_RDNA = ON_GFX11 | ON_GFX120,
    ON_MOST = ON_EARLY | ON_RDNA | ON_GFX125,
    ON_ALL = ON_MOST | ON_OTHERS
};

/* Bits of an op's `detail`. */
enum {
    FIRST_SIGNED = 1 << 0,
    SECOND_SIGNED = 1 << 1,
    SUM_SIGNED = 1 << 2,
    ALL_SIGNED = FIRST_SIGNED | SECOND_SIGNED | SUM_SIGNED,
    CLAMPS = 1 << 3,
    SKIPS_ZEROS = 1 << 4, /* of the second operand */
    ADDS_TO_HIGH_HALF = 1 << 5,
    BRAIN_FLOATS = 1 << 6
};

typedef struct Dot {
    const char *name;
    LaneFunction lane;
    uint8_t element_width;
    uint8_t traits;
    uint8_t processors;
} Dot;

static unsigned family_of(Processor processor)
{
    unsigned version = processor.version;
    if (generation_of(processor) == 11)
        return ON_GFX11;
    if (generation_of(processor) >= 12)
        return version < 0x1250 ? ON_GFX120 : ON_GFX125;
    if (version == 0x950)
        return ON_EARLY | ON_GFX950;
    bool is_early = version == 0x906 || version == 0x908 || version == 0x90a ||
                    version >> 4 == 0x94 || version == 0x1011 || version == 0x1012 ||
                    version >> 4 == 0x103;
    return is_early ? ON_EARLY : ON_OTHERS;
}

static int64_t element(uint64_t word, unsigned at, unsigned width, bool is_signed)
{
    return is_signed ? as_signed(word >> at, width) : (int64_t)((word >> at) & ones(width));
}

static Scalar integer_dot(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    unsigned width = ((const Dot *)op->data)->element_width;
    int64_t sum = element(x[2], 0, 32, op->detail & SUM_SIGNED);
    for (unsigned at = 0; at < 32; at += width)
        sum += element(x[0], at, width, op->detail & FIRST_SIGNED) *
               element(x[1], at, width, op->detail & SECOND_SIGNED);
    int64_t most = op->detail & SUM_SIGNED ? INT32_MAX : (int64_t)UINT32_MAX;
    if (op->detail & CLAMPS && (sum > most || sum < INT32_MIN))
        sum = sum > most ? most : INT32_MIN;
    return exactly((uint32_t)sum);
}

static Scalar differences(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    unsigned width = ((const Dot *)op->data)->element_width;
    uint64_t sum = 0;
    for (unsigned at = 0; at < 32; at += width) {
        int64_t a = element(x[0], at, width, false);
        int64_t b = element(x[1], at, width, false);
        if (b || !(op->detail & SKIPS_ZEROS))
            sum += (uint64_t)(a > b ? a - b : b - a);
    }
    return exactly(((op->detail & ADDS_TO_HIGH_HALF ? sum << 16 : sum) + x[2]) & ones(op->width));
}

static uint64_t flushed_if(bool flushes, Format format, uint64_t bits)
{
    return flushes && bits_are_denormal(format, bits) ? bits & sign_mask(format) : bits;
}

/* The guides tell what happens from gfx90a on, and to 16-bit sums. Those of gfx906 and gfx908 make
 * no exception from a mode that flushes. Elsewhere the mode has no say. */
static bool flushes_factors(const Wave *wave, const Op *op)
{
    if (op->width == 16)
        return op->detail & BRAIN_FLOATS;
    unsigned version = wave->trial->processor.version;
    bool mode_flushes = wave->function->mode.other.input == FLUSH_KEEPING_SIGN;
    return (wave_generation(wave) == 9 && (version >= 0x90a || mode_flushes)) ||
           holds_in_trial(wave, DOUBT_DOT_FLUSHES_FACTORS);
}

static Scalar float_dot(Wave *wave, const Op *op, const uint64_t *x)
{
    Format from = op->detail & BRAIN_FLOATS ? FORMAT_BFLOAT : FORMAT_HALF;
    Format to = op->width == 32 ? FORMAT_SINGLE : from;
    bool flushes = flushes_factors(wave, op);
    bool flushes_sum = to != FORMAT_HALF;
    double terms[] = {1, 1, sim_to_double(to, flushed_if(flushes_sum, to, x[2]))};
    for (unsigned i = 0; i < 4; i++)
        terms[i % 2] *= sim_to_double(
            from, flushed_if(flushes, from, (x[i / 2] >> (16 * (i % 2))) & UINT16_MAX));
    double sum = -0.0;
    for (unsigned i = 0; i < 3; i++) {
        if (holds_in_trial(wave, DOUBT_DOT_ROUNDS_EACH_STEP)) {
            sum = sim_to_double(to, rounded_to(to, sum));
            terms[i] = sim_to_double(to, rounded_to(to, terms[i]));
        }
        sum += terms[i];
    }
    if (op->detail & CLAMPS && isnan(sum))
        return sim_garbage(wave, x[2], op->width);
    if (op->detail & CLAMPS)
        sum = sim_smaller(sim_larger(sum, 0), 1);
    Scalar result = exactly(flushed_if(flushes_sum, to, rounded_to(to, sum)));
    result.unknown = isnan(sum) ? sign_mask(to) | (fraction_mask(to) >> 1) : 0;
    return result;
}

static const Dot dots[] = {
    {"sdot2", integer_dot, 16, ALL_SIGNED, ON_EARLY},
    {"sdot4", integer_dot, 8, ALL_SIGNED, ON_MOST},
    {"sdot8", integer_dot, 4, ALL_SIGNED, ON_MOST},
    {"udot2", integer_dot, 16, 0, ON_EARLY},
    {"udot4", integer_dot, 8, 0, ON_MOST},
    {"udot8", integer_dot, 4, 0, ON_MOST},
    {"sudot4", integer_dot, 8, SUM_SIGNED, ON_RDNA | ON_GFX125},
    {"sudot8", integer_dot, 4, SUM_SIGNED, ON_RDNA | ON_GFX125},
    {"fdot2.f16.f16", float_dot, 16, 0, ON_RDNA},
    {"fdot2.bf16.bf16", float_dot, 16, BRAIN_FLOATS, ON_RDNA},
    {"fdot2.f32.bf16", float_dot, 16, BRAIN_FLOATS, ON_GFX950 | ON_RDNA},
    {"fdot2c.f32.bf16", float_dot, 16, BRAIN_FLOATS, ON_GFX950},
    {"fdot2", float_dot, 16, 0, ON_EARLY | ON_RDNA},
    {"sad.u8", differences, 8, 0, ON_ALL},
    {"sad.hi.u8", differences, 8, ADDS_TO_HIGH_HALF, ON_ALL},
    {"sad.u16", differences, 16, 0, ON_ALL},
    {"msad.u8", differences, 8, SKIPS_ZEROS, ON_ALL},
};

/* These slide a window over the first operand, a byte at a time, and give four sums. */
static const Dot quads[] = {
    {"qsad.pk.u16.u8", differences, 8, 0, ON_ALL},
    {"mqsad.pk.u16.u8", differences, 8, SKIPS_ZEROS, ON_ALL},
    {"mqsad.u32.u8", differences, 8, SKIPS_ZEROS, ON_ALL},
};

static void run_dot(Wave *wave, const Op *op)
{
    const Dot *dot = op->data;
    sim_require_instruction(wave, op, dot->processors & family_of(wave->trial->processor));
    sim_run_lanes(wave, op);
}

static Op model_of(const Dot *dot, unsigned width)
{
    return (Op){.run = run_dot,
                .lane = dot->lane,
                .data = dot,
                .detail = dot->traits,
                .flags = OP_PURE,
                .width = (uint8_t)width};
}

static Cell packed_operand(Decoder *decoder, const Operation *call, unsigned index)
{
    Cells cells = call->operands[index];
    for (unsigned i = 0; i < cells.count; i++)
        sim_use_as_float(decoder, cells.at[i], sim_operand_usage(decoder, call, index).format);
    return sim_bit_field(decoder, cells, 0, cells.count * sim_cell_width(decoder, cells.at[0]));
}

/* The operands are a, b, the accumulator and perhaps `clamp`. In sudot a flag that says "signed"
 * precedes a, and another b. */
static void decode_dot(Decoder *decoder, Operation *call, const Dot *dot)
{
    Usage result = call->layout->fields[0].usage;
    Op model = model_of(dot, result.width);
    model.format = result.format;
    unsigned flags = dot->traits == SUM_SIGNED;
    if (flags)
        model.detail |= (sim_immediate(call, 0) ? FIRST_SIGNED : 0) |
                        (sim_immediate(call, 2) ? SECOND_SIGNED : 0);
    unsigned second = 1 + (2 * flags);
    model.detail |= sim_immediate(call, second + 2) ? CLAMPS : 0;
    Cell in[] = {packed_operand(decoder, call, flags), packed_operand(decoder, call, second),
                 packed_operand(decoder, call, second + 1)};
    call->result = sim_one_cell(decoder, sim_emit_cell(decoder, model, in, 3));
}

static void decode_quad(Decoder *decoder, Operation *call, const Dot *dot)
{
    unsigned width = call->layout->count == 4 ? 32 : 16;
    Cell *sums = sim_cell_array(decoder, 4);
    for (int64_t i = 0; i < 4; i++) {
        Cell in[] = {sim_bit_field(decoder, call->operands[0], 8 * i, 32), call->operands[1].at[0],
                     sim_bit_field(decoder, call->operands[2], width * i, width)};
        sums[i] = sim_emit_cell(decoder, model_of(dot, width), in, 3);
    }
    call->result = sim_regroup(decoder, (Cells){sums, 4}, 0, call->layout);
}

static const Dot *find_dot(const char *name, const Dot *table, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (sim_name_is(name, table[i].name))
            return &table[i];
    return NULL;
}

bool sim_decode_dot(Decoder *decoder, Operation *call)
{
    const Dot *dot = find_dot(call->name, dots, SIM_COUNT(dots));
    const Dot *quad = find_dot(call->name, quads, SIM_COUNT(quads));
    /* Machine code takes one reading of what is in doubt here, so it has nothing to match. */
    if (dot && dot->lane == float_dot && decoder->program->matches_machine)
        return false;
    if (dot)
        decode_dot(decoder, call, dot);
    else if (quad)
        decode_quad(decoder, call, quad);
    return dot || quad;
}
