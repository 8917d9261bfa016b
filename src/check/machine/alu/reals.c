/* The tables of floating-point instructions, and the functions that their rows use. */
#include "check/machine/alu/rows.h"

#include <math.h>

static Format format_of(const Lane *lane)
{
    return lane->formula->sources[0].format;
}

static double number(const Lane *lane, uint64_t bits)
{
    return sim_to_double(format_of(lane), bits);
}

/* For a narrow format, an inexact sum is given an odd last bit, so that rounding it again is
 * the same as rounding once. Its product is exact. */
static double fused(const Lane *lane, double a, double b, double c)
{
    if (format_of(lane) == FORMAT_DOUBLE)
        return fma(a, b, c);
    double product = a * b;
    double sum = product + c;
    double lost = fabs(product) > fabs(c) ? c - (sum - product) : product - (sum - c);
    bool is_even = !(rounded_to(FORMAT_DOUBLE, sum) & 1);
    return isfinite(sum) && lost != 0 && is_even ? nextafter(sum, lost * INFINITY) : sum;
}

static double unfused(const Lane *lane)
{
    uint64_t product = rounded_to(format_of(lane), FA * FB);
    if (bits_are_denormal(format_of(lane), product))
        product &= sign_mask(format_of(lane));
    return number(lane, product) + FC;
}

static double dot(const Lane *lane)
{
    return (number(lane, A & 0xffff) * number(lane, B & 0xffff)) +
           (number(lane, A >> 16) * number(lane, B >> 16)) + FC;
}

/* A NaN loses, but in IEEE mode a signalling one wins and is made quiet. -0 is below +0. */
static uint64_t extreme(const Lane *lane, uint64_t a, uint64_t b, bool wants_less)
{
    Format format = format_of(lane);
    unsigned classes = sim_float_class(format, a) | sim_float_class(format, b);
    if (lane->mode & MODE_IEEE && classes & IS_SIGNALLING)
        return exponent_mask(format) | quiet_mask(format);
    if (classes & IS_NAN)
        return bits_are_nan(format, a) ? b : a;
    double x = number(lane, a);
    double y = number(lane, b);
    return (x < y || (x == y && signbit(x))) == wants_less ? a : b;
}

static uint64_t lesser(const Lane *lane, uint64_t a, uint64_t b)
{
    return extreme(lane, a, b, true);
}

static uint64_t greater(const Lane *lane, uint64_t a, uint64_t b)
{
    return extreme(lane, a, b, false);
}

static bool has_nan(const Lane *lane)
{
    return isnan(FA) || isnan(FB) || (lane->formula->source_count > 2 && isnan(FC));
}

static uint64_t median(const Lane *lane)
{
    if (has_nan(lane))
        return lesser(lane, lesser(lane, A, B), C);
    return greater(lane, lesser(lane, A, B), lesser(lane, greater(lane, A, B), C));
}

static double unless_nan(const Lane *lane, uint64_t bits)
{
    return has_nan(lane) ? NAN : number(lane, bits);
}

static double fraction(const Lane *lane)
{
    double below_one = number(lane, rounded_to(format_of(lane), 1) - 1);
    double part = FA - floor(FA);
    return part > below_one ? below_one : part;
}

/* Of an angle in turns, plus some quarters. Whole quarters give exact results. */
static double sine(double turns, int quarters)
{
    if (!isfinite(turns))
        return NAN;
    double part = remainder(turns, 1);
    double nearest = nearbyint(4 * part);
    double angle = (nearest == 0 ? part : part - (nearest / 4)) * 6.283185307179586;
    int quadrant = ((int)nearest + quarters) & 3;
    double value = quadrant & 1 ? cos(angle) : sin(angle);
    return quadrant & 2 ? 0 - value : value;
}

static int exponent_field(const Lane *lane, uint64_t bits)
{
    return (int)((bits & exponent_mask(format_of(lane))) >> fraction_width(format_of(lane)));
}

/* The binary digits of 2/pi that matter for reducing the angle A, 53 of them for each B. */
static double part_of_two_over_pi(const Lane *lane)
{
    static const char digits[] =
        "a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561b7246e3a424dd2e0"
        "06492eea09d1921cfe1deb1cb129a73ee88235f52ebb4484e99c7026b45f7e413991d639835339f4"
        "9c845f8bbdf9283b1ff897ffde05980fef2f118b5a0a6d1f6d367ecf27cb09b74f463f669e5fea2d"
        "7527bac7ebe5f17b3d0739f78a5292ea6bfb5fb11f8d5d0856033046fc7b6bab";
    int exponent = exponent_field(lane, A);
    int first = (53 * (int)(B % 32)) + (exponent > 1077 ? exponent - 1077 : 0);
    double sum = 0;
    for (int at = first; at < first + 53 && at / 4 < (int)sizeof digits - 1; at++) {
        int digit = digits[at / 4] - (digits[at / 4] >= 'a' ? 'a' - 10 : '0');
        int power = (exponent >= 1968 ? 128 : 0) - 1 - at;
        sum += (digit >> (3 - (at % 4))) & 1 && power >= -1074 ? ldexp(1, power) : 0;
    }
    return sum;
}

/* Twice the axis that a direction lies nearest to, plus one if it points backwards. */
static int cube_face(const Lane *lane)
{
    int axis = fabs(FC) >= fabs(FA) && fabs(FC) >= fabs(FB) ? 2 : fabs(FB) >= fabs(FA);
    return (2 * axis) + (lane->f[axis] < 0);
}

static int division_scale(const Lane *lane)
{
    return format_of(lane) == FORMAT_DOUBLE ? 128 : 64;
}

static bool is_tiny(const Lane *lane, double value)
{
    return fabs(value) < number(lane, fraction_mask(format_of(lane)) + 1);
}

/* A is the denominator B or the numerator C. The flag says that only one of them was scaled.
 * Where both the reciprocal and the quotient are denormal, the guides scale the denominator up,
 * which overflows. Only scaling it down makes the division that they describe come out right. */
static double scaled_for_division(Lane *lane)
{
    bool is_double = format_of(lane) == FORMAT_DOUBLE;
    int scale = division_scale(lane);
    FLAG = false;
    if (FB == 0 || FC == 0)
        return NAN;
    if (exponent_field(lane, C) - exponent_field(lane, B) >= (is_double ? 768 : 96)) {
        FLAG = true;
        return FA == FB ? ldexp(FA, scale) : FA;
    }
    if (is_tiny(lane, FB))
        return ldexp(FA, scale);
    FLAG = is_tiny(lane, FC / FB);
    if (is_tiny(lane, 1 / FB))
        return !FLAG || FA == FB ? ldexp(FA, -scale) : FA;
    if (FLAG)
        return FA == FC ? ldexp(FA, scale) : FA;
    return exponent_field(lane, C) <= (is_double ? 53 : 23) ? ldexp(FA, scale) : FA;
}

/* The guides give one fixed factor, which cannot undo both of the scalings above. The size of the
 * quotient C tells them apart. */
static double fused_and_scaled_back(const Lane *lane)
{
    int scale = !lane->x[3] ? 0 : fabs(FC) >= 2 ? division_scale(lane) : -division_scale(lane);
    if (scale < 0 && format_of(lane) == FORMAT_DOUBLE)
        return (double)ldexpl(fmal(FA, FB, FC), scale); /* so that a denormal is rounded once */
    return ldexp(fused(lane, FA, FB, FC), scale);
}

/* A is the quotient of C by B. */
static double fixed_quotient(const Lane *lane)
{
    double exact = FC / FB;
    bool is_special = !isfinite(FB) || !isfinite(FC) || FB == 0 || FC == 0;
    if (is_special)
        return exact;
    int lowest = format_of(lane) == FORMAT_DOUBLE ? -1075 : -150;
    if (exponent_field(lane, C) - exponent_field(lane, B) < lowest)
        return copysign(0, exact);
    return copysign(isfinite(FA) ? FA : INFINITY, exact);
}

static bool compare(Lane *lane)
{
    unsigned relation = FA == FB  ? RELATION_EQUAL
                        : FA < FB ? RELATION_LESS
                        : FA > FB ? RELATION_GREATER
                                  : RELATION_UNORDERED;
    return FLAG = lane->formula->detail & relation;
}

/* Truncates and saturates. A NaN gives zero. */
static int64_t integer(double value, ValueType type)
{
    double highest = (double)ones(type.width - (type.kind == 'i'));
    double lowest = type.kind == 'i' ? -highest - 1 : 0;
    return isnan(value) ? 0 : (int64_t)fmin(fmax(value, lowest), highest);
}

static int exponent(double value)
{
    int power = 0;
    (void)frexp(isfinite(value) ? value : 0, &power);
    return power;
}

static uint64_t narrowed_pair(const Lane *lane, Format format, Rounding rounding)
{
    bool flushes = format == FORMAT_HALF && !has_bit(lane->mode, MODE_DENORMAL_SHIFT + 3);
    uint64_t pair = 0;
    for (unsigned i = 0; i < 2; i++) {
        uint64_t bits = sim_from_double(format, lane->f[i], rounding);
        if (flushes && bits_are_denormal(format, bits))
            bits &= sign_mask(format);
        pair |= bits << (16 * i);
    }
    return pair;
}

static uint64_t normalized(double value, bool has_sign)
{
    double within = isnan(value) ? 0 : fmin(fmax(value, has_sign ? -1 : 0), 1);
    return (uint64_t)llrint(within * (double)ones(16 - has_sign)) & 0xffff;
}

#define ROW_PREFIX real_row_
#define ROW REAL_FUNCTION
#include "check/machine/alu/real.def"
#undef ROW
#define ROW REAL_ENTRY
const Row machine_real_rows[] = {
#include "check/machine/alu/real.def"
    {0}};
#undef ROW
#undef ROW_PREFIX

#define ROW_PREFIX float_row_
#define ROW INTEGER_FUNCTION
#include "check/machine/alu/float.def"
#undef ROW
#define ROW INTEGER_ENTRY
const Row machine_float_rows[] = {
#include "check/machine/alu/float.def"
    {0}};
