/* AMD's math instructions. The approximate ones give the correctly rounded answer, which is one
 * that their stated accuracy allows. */
#include "check/model/doubts.h"
#include "check/model/reals.h"

#include <math.h>
#include <string.h>

/* The fraction bits of 2/pi. tests/check/two_over_pi.py computes them again. */
static const uint64_t two_over_pi[] = {
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
    0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
    0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
};

static double reciprocal(double a)
{
    return 1 / a;
}

static double reciprocal_root(double a)
{
    return 1 / sqrt(a);
}

static double product(double a, double b)
{
    return a * b;
}

/* The angle is in turns. Folding it first makes the multiples of a quarter exact. */
static double sine_of_turns(double a)
{
    static const double turn = 6.283185307179586;
    double part = remainder(a, 1);
    return sin(turn * (fabs(part) > 0.25 ? copysign(0.5, part) - part : part));
}

static double cosine_of_turns(double a)
{
    return sine_of_turns(0.25 - fabs(remainder(a, 1)));
}

static double same(double a)
{
    return a;
}

static double mantissa(double a)
{
    int exponent;
    return isfinite(a) ? frexp(a, &exponent) : a;
}

/* A cube map's face: twice the major axis, plus one if the direction is negative. */
static double cube_face(double x, double y, double z)
{
    if (fabs(z) >= fabs(x) && fabs(z) >= fabs(y))
        return 4 + (z < 0);
    return fabs(y) >= fabs(x) ? 2 + (y < 0) : x < 0;
}

static double cube_s(double x, double y, double z)
{
    return (double[]){-z, z, x, x, x, -x}[(int)cube_face(x, y, z)];
}

static double cube_t(double x, double y, double z)
{
    return (double[]){-y, -y, z, -z, -y, -y}[(int)cube_face(x, y, z)];
}

static double cube_major(double x, double y, double z)
{
    return 2 * (double[]){x, y, z}[(int)cube_face(x, y, z) / 2];
}

enum {
    APPROXIMATE = REAL_PRODUCT | REAL_FLUSHES | REAL_QUIETS
};

static const Real reals[] = {
    {"rcp", .unary = reciprocal, .traits = APPROXIMATE},
    {"rsq", .unary = reciprocal_root, .traits = APPROXIMATE},
    {"sqrt", .unary = sqrt, .traits = APPROXIMATE},
    {"log", .unary = log2, .traits = APPROXIMATE},
    {"exp2", .unary = exp2, .traits = APPROXIMATE},
    {"tanh", .unary = tanh, .traits = REAL_PRODUCT | REAL_QUIETS},
    {"sin", .unary = sine_of_turns, .traits = REAL_LIBRARY | REAL_QUIETS},
    {"cos", .unary = cosine_of_turns, .traits = REAL_LIBRARY | REAL_QUIETS},
    {"fmul.legacy", .binary = product, .traits = REAL_PRODUCT | REAL_LEGACY_ZERO},
    {"fma.legacy", .traits = REAL_FUSED | REAL_LEGACY_ZERO},
    {"frexp.mant", .unary = mantissa, .traits = REAL_MAY_FLUSH},
    {"cubeid", .ternary = cube_face, .traits = REAL_MAY_FLUSH},
    {"cubesc", .ternary = cube_s, .traits = REAL_MAY_FLUSH},
    {"cubetc", .ternary = cube_t, .traits = REAL_MAY_FLUSH},
    {"cubema", .ternary = cube_major, .traits = REAL_MAY_FLUSH},
};

static const Real truncation = {"cvt.pkrtz", .unary = same, .traits = REAL_TRUNCATES};

/* In IEEE mode a signalling operand gives a quiet NaN, which the next minimum then skips. */
static double median_with_nan(const Op *op, const uint64_t *x, const double *v, bool ieee)
{
    bool signals[3];
    for (unsigned i = 0; i < 3; i++)
        signals[i] = ieee && sim_float_class(op->format, x[i]) == IS_SIGNALLING;
    double first = signals[0] || signals[1] ? NAN : sim_smaller(v[0], v[1]);
    return signals[2] ? NAN : sim_smaller(first, v[2]);
}

/* As the guides write it: the first operand that equals the maximum drops out. */
static double largest_but_one(const double *v)
{
    double largest = sim_larger(sim_larger(v[0], v[1]), v[2]);
    if (v[0] == largest)
        return sim_larger(v[1], v[2]);
    return sim_larger(v[0], v[1] == largest ? v[2] : v[1]);
}

static uint64_t median_bits(const Wave *wave, const Op *op, const uint64_t *x, bool may_flush)
{
    double v[3];
    for (unsigned i = 0; i < 3; i++)
        v[i] =
            may_flush ? sim_float_input(wave, op->format, x[i]) : sim_to_double(op->format, x[i]);
    if (isnan(v[0]) || isnan(v[1]) || isnan(v[2]))
        return rounded_to(op->format, median_with_nan(op, x, v, is_in_ieee_mode(wave)));
    if (holds_in_trial(wave, DOUBT_MEDIAN_EQUATES_ZEROS))
        return rounded_to(op->format, largest_but_one(v));
    return rounded_to(
        op->format, sim_larger(sim_smaller(v[0], v[1]), sim_smaller(sim_larger(v[0], v[1]), v[2])));
}

static Scalar median(Wave *wave, const Op *op, const uint64_t *x)
{
    Scalar result = sim_float_result(wave, op, x, median_bits(wave, op, x, true), 0);
    unsigned classes = 0;
    for (unsigned i = 0; i < 3; i++)
        classes |= sim_float_class(op->format, x[i]);
    if (classes & IS_DENORMAL && !bits_are_nan(op->format, result.bits))
        result = either(result, exactly(median_bits(wave, op, x, false)));
    return result;
}

/* Rounding never carries the result up to one. */
static Scalar fraction(Wave *wave, const Op *op, const uint64_t *x)
{
    double value = sim_float_input(wave, op->format, x[0]);
    uint64_t bits = rounded_to(op->format, value - floor(value));
    bits -= bits == rounded_to(op->format, 1);
    return sim_float_result(wave, op, x, bits, 0);
}

static Scalar exponent_of(const Op *op, double value)
{
    int exponent = 0;
    if (isfinite(value))
        (void)frexp(value, &exponent);
    return exactly((uint64_t)exponent & ones(op->width));
}

static Scalar exponent(Wave *wave, const Op *op, const uint64_t *x)
{
    return either(exponent_of(op, sim_float_input(wave, op->in_format, x[0])),
                  exponent_of(op, sim_to_double(op->in_format, x[0])));
}

static Scalar trig_preop(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    (void)op;
    unsigned biased = (x[0] >> 52) & 2047;
    unsigned skipped = (53 * (x[1] & 31)) + (biased > 1077 ? biased - 1077 : 0);
    if (skipped >= 1120)
        return exactly(0);
    uint64_t window = 0;
    for (unsigned at = skipped; at < skipped + 53; at++)
        window = window << 1 | has_bit(two_over_pi[at / 64], 63 - (at % 64));
    int scale = (biased >= 1968 ? 128 : 0) - 53 - (int)skipped;
    if (scale < -1074) /* a denormal result is truncated */
        window &= ~ones((unsigned)(-1074 - scale));
    return exactly(rounded_to(FORMAT_DOUBLE, ldexp((double)window, scale)));
}

static Scalar offset_table(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    return exactly(rounded_to(op->format, (double)as_signed(x[0], 4) / 16));
}

/* `detail` says whether it is signed, here and in the next three. */
static Scalar bit_field(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    unsigned offset = (unsigned)(x[1] % op->width);
    unsigned width = (unsigned)(x[2] % op->width);
    if (offset + width > op->width)
        width = op->width - offset;
    uint64_t field = (x[0] >> offset) & ones(width);
    return exactly(op->detail && width ? (uint64_t)as_signed(field, width) & ones(op->width)
                                       : field);
}

static Scalar multiply_24(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    uint64_t bits = op->detail ? (uint64_t)(as_signed(x[0], 24) * as_signed(x[1], 24))
                               : (x[0] & ones(24)) * (x[1] & ones(24));
    return exactly(bits & ones(op->width));
}

static Scalar pack_normalized(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    double value = sim_to_double(FORMAT_SINGLE, x[0]);
    value = isnan(value) ? 0 : fmin(fmax(value, op->detail ? -1 : 0), 1);
    return exactly((uint64_t)lrint(value * (op->detail ? 32767 : 65535)) & 0xffff);
}

static Scalar pack_saturated(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    double value = op->detail ? fmin(fmax((double)as_signed(x[0], 32), -32768), 32767)
                              : fmin((double)x[0], 65535);
    return exactly((uint64_t)lrint(value) & 0xffff);
}

/* Selectors 0 to 7 pick a byte of both operands, 8 to 11 a sign, and the rest a constant. */
static Scalar permute_bytes(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    (void)op;
    uint64_t pair = x[0] << 32 | x[1];
    uint64_t bits = 0;
    for (unsigned at = 0; at < 32; at += 8) {
        unsigned selector = (x[2] >> at) & 255;
        bool is_set = selector < 12 ? has_bit(pair, (16 * (selector & 3)) + 15) : selector > 12;
        bits |= (selector < 8 ? (pair >> (8 * selector)) & 255 : UINT64_C(255) * is_set) << at;
    }
    return exactly(bits);
}

static Scalar align_bytes(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    (void)op;
    return exactly(((x[0] << 32 | x[1]) >> (8 * (x[2] & 3))) & UINT32_MAX);
}

/* The lowest bit of each byte of the third operand says whether that mean rounds up. */
static Scalar mean_bytes(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    (void)op;
    uint64_t bits = 0;
    for (unsigned at = 0; at < 32; at += 8)
        bits |= ((((x[0] >> at) & 255) + ((x[1] >> at) & 255) + has_bit(x[2], at)) >> 1) << at;
    return exactly(bits);
}

/* Each group of four bits becomes all ones if any is set. */
static Scalar whole_quads(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    uint64_t bits = 0;
    for (unsigned i = 0; i < op->width; i++)
        bits |= (x[0] >> (i & ~3U)) & 15 ? bit_at(i) : 0;
    return exactly(bits);
}

static Scalar bit_per_quad(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    uint64_t bits = 0;
    for (unsigned i = 0; i < op->width; i++)
        bits |= has_bit(x[0], i) ? bit_at(i / 4) : 0;
    return exactly(bits);
}

static Scalar each_bit_twice(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    uint64_t bits = 0;
    for (unsigned i = 0; i < op->width; i++)
        bits |= has_bit(x[0], i / 2) ? bit_at(i) : 0;
    return exactly(bits);
}

static const struct {
    const char *name;
    LaneFunction lane;
    uint8_t float_inputs;
    bool is_signed;
    bool packs; /* each operand gives one element of the result */
} instructions[] = {
    {"fmed3", median, 3, false, false},
    {"fract", fraction, 1, false, false},
    {"frexp.exp", exponent, 1, false, false},
    {"trig.preop.f64", trig_preop, 1, false, false},
    {"cvt.off.f32.i4", offset_table, 0, false, false},
    {"ubfe", bit_field, 0, false, false},
    {"sbfe", bit_field, 0, true, false},
    {"mul.u24", multiply_24, 0, false, false},
    {"mul.i24", multiply_24, 0, true, false},
    {"perm", permute_bytes, 0, false, false},
    {"lerp", mean_bytes, 0, false, false},
    {"alignbyte", align_bytes, 0, false, false},
    {"s.wqm", whole_quads, 0, false, false},
    {"s.quadmask", bit_per_quad, 0, false, false},
    {"s.bitreplicate", each_bit_twice, 0, false, false},
    {"cvt.pknorm.u16", pack_normalized, 1, false, true},
    {"cvt.pknorm.i16", pack_normalized, 1, true, true},
    {"cvt.pk.u16", pack_saturated, 0, false, true},
    {"cvt.pk.i16", pack_saturated, 0, true, true},
};

static bool decode_pack(Decoder *decoder, Operation *call, Op model)
{
    call->operands[0] = sim_join_operands(decoder, call, 0, 2);
    return sim_emit_float(decoder, call, model, 1);
}

static void run_half_median(Wave *wave, const Op *op)
{
    sim_require_instruction(wave, op, wave_generation(wave) >= 9);
    sim_run_lanes(wave, op);
}

/* The scalar unit has one operand for the wave. The result for any other is undefined. */
static void run_on_scalar_unit(Wave *wave, const Op *op)
{
    if (sim_is_uniform(wave, input(wave, op, 0)))
        sim_run_lanes(wave, op);
    else
        sim_broadcast(output(wave, op, 0), wave->exec, sim_garbage(wave, 0, op->width));
}

bool sim_decode_hardware_math(Decoder *decoder, Operation *call)
{
    uint16_t flags = sim_fast_math_flags(decoder, call->source);
    if (sim_name_is(call->name, "class"))
        return sim_emit_float(decoder, call, sim_class_test(), 2);
    if (sim_name_is(call->name, truncation.name))
        return decode_pack(decoder, call, sim_real_model(&truncation, flags));
    for (size_t i = 0; i < SIM_COUNT(instructions); i++) {
        if (!sim_name_is(call->name, instructions[i].name))
            continue;
        Op model = {.lane = instructions[i].lane,
                    .detail = instructions[i].is_signed,
                    .flags = instructions[i].lane == trig_preop ? 0 : flags,
                    .float_inputs = instructions[i].float_inputs,
                    .spread = instructions[i].float_inputs ? SPREAD_FLOAT : SPREAD_ANYWHERE};
        if (model.lane == median && call->layout->fields[0].usage.format == FORMAT_HALF)
            model.run = run_half_median;
        if (strncmp(instructions[i].name, "s.", 2) == 0)
            model.run = run_on_scalar_unit;
        return instructions[i].packs ? decode_pack(decoder, call, model)
                                     : sim_emit_float(decoder, call, model, call->operand_count);
    }
    return sim_decode_real(decoder, call, reals, SIM_COUNT(reals));
}
