/* Conversions between float formats, against MPFR. */
#include "reference_floats.h"

#include "support/soft_float.h"

#include <inttypes.h>

static FloatFormat format_of(const Kind *kind)
{
    return (FloatFormat){kind->width - (unsigned)kind->precision, (unsigned)kind->precision - 1};
}

static void check_conversion(const Kind *from, uint64_t bits, const Kind *to)
{
    MPFR_DECL_INIT(expected, 53);
    for (unsigned truncates = 0; truncates < 2; truncates++) {
        decode(expected, from, bits);
        round_to(expected, to, truncates ? MPFR_RNDZ : MPFR_RNDN);
        uint64_t result = float_convert(format_of(from), bits, format_of(to),
                                        truncates ? ROUND_TOWARD_ZERO : ROUND_TO_NEAREST_EVEN);
        if (!encodes(to, result, expected))
            fail_msg("%s %#" PRIx64 " gives %s %#" PRIx64, from->name, bits, to->name, result);
    }
}

static void converts_between_all_formats(void **state)
{
    (void)state;
    const Kind *kinds[] = {&half, &bfloat, &single, &twice};
    for (size_t from = 0; from < COUNT(kinds); from++)
        for (size_t to = 0; to < COUNT(kinds); to++)
            for (size_t index = 0; index < sample_count(kinds[from]); index++)
                check_conversion(kinds[from], sample_at(kinds[from], index), kinds[to]);
}

static uint32_t extended(uint64_t bits)
{
    return (uint32_t)float_convert(HALF_FORMAT, bits, SINGLE_FORMAT, ROUND_TOWARD_ZERO);
}

static void rounds_around_every_half_and_every_tie(void **state)
{
    (void)state;
    for (uint64_t bits = 1; bits < 0x7C00; bits++) {
        uint32_t next = bits == 0x7BFF ? 0x47800000 : extended(bits + 1);
        uint32_t tie = extended(bits) + ((next - extended(bits)) / 2);
        for (uint32_t step = 0; step < 3; step++) {
            check_conversion(&single, extended(bits) - 1 + step, &half);
            check_conversion(&single, tie - 1 + step, &half);
        }
    }
}

static void only_extended_halves_fit(void **state)
{
    (void)state;
    uint16_t narrow;
    for (uint64_t bits = 0; bits <= UINT16_MAX; bits++) {
        assert_true(float_fits_half(extended(bits), &narrow));
        assert_int_equal(narrow, (bits & 0x7FFF) > 0x7C00 ? bits | 0x200 : bits);
        assert_false(float_fits_half(extended(bits) + 1, &narrow));
    }
    assert_false(float_fits_half(0x47800000, &narrow)); /* 65536 */
    assert_false(float_fits_half(0x33000000, &narrow)); /* half the smallest denormal */
    assert_false(float_fits_half(0x7FA00000, &narrow)); /* a signalling NaN */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(converts_between_all_formats),
        cmocka_unit_test(rounds_around_every_half_and_every_tie),
        cmocka_unit_test(only_extended_halves_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
