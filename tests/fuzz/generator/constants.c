/* Constants and flags, with a taste for edge values. */
#include "generator/operands.h"

Value number(Generator *g, Type type, uint64_t bits)
{
    bits &= low_bits(bits_of(type));
    if (holds_integers(type))
        return operand_from(g, type, "%w", bits);
    /* The parser folds this, and keeps a signalling NaN as it is. */
    return operand_from(g, type, "bitcast (%t %w to %t)", integer_of_size(bits_of(type)), bits,
                        type);
}

static uint64_t integer_bits(Generator *g, unsigned width)
{
    uint64_t power = bit(below(g, width));
    switch (below(g, 8)) {
    case 0:
        return 0;
    case 1:
        return power;
    case 2:
        return power - 1;
    case 3:
        return -(uint64_t)between(g, 1, 4);
    case 4:
        return random_word(g);
    case 5:
        return PICK(g, 31, 32, 33, 63, 64, 65, 255, 32767, 32768, 65535, 65536);
    default:
        return below(g, 17);
    }
}

static uint64_t float_bits(Generator *g, Type type)
{
    unsigned width = bits_of(type);
    unsigned fraction_bits = type == HALF ? 10 : type == BFLOAT ? 7 : type == FLOAT ? 23 : 52;
    unsigned top = (1u << (width - 1 - fraction_bits)) - 1;
    unsigned one = top / 2;
    unsigned near_one = between(g, one - 4, one + 4);
    unsigned anywhere = below(g, top + 1);
    /* Where half overflows, turns denormal, and vanishes. */
    unsigned half_edge = top > 31 ? one + 16 - PICK(g, 0, 1, 30, 31, 40, 41) : one;
    unsigned exponent = PICK(g, 0, 0, 0, top, top, top, 1, top - 1, top - 2, one, one, near_one,
                             near_one, near_one, anywhere, half_edge, half_edge);

    uint64_t noise = random_word(g);
    uint64_t single = bit(below(g, fraction_bits));
    const uint64_t fractions[] = {
        0,         0, 0, 0, 1, bit(fraction_bits - 1), single, noise, noise << (fraction_bits - 7),
        UINT64_MAX};
    uint64_t fraction = PICK_FROM(g, fractions) & low_bits(fraction_bits);
    return (chance(g, 35) ? bit(width - 1) : 0) | (uint64_t)exponent << fraction_bits | fraction;
}

Value any_constant(Generator *g, Type type)
{
    if (holds_pointers(type) || length_of(type) > 8 || (is_vector(type) && chance(g, 15)))
        return (Value){type, "zeroinitializer"};
    if (!is_vector(type))
        return number(g, type,
                      holds_floats(type) ? float_bits(g, type) : integer_bits(g, bits_of(type)));
    const char *elements = "";
    for (unsigned i = 0; i < length_of(type); i++)
        elements = spell(g, "%s%s%V", elements, i ? ", " : "", any_constant(g, element_of(type)));
    return operand_from(g, type, "<%s>", elements);
}

Value half_sized_constant(Generator *g, Type type)
{
    /* The last two are half's least normal and least denormal number. */
    return operand_from(g, type,
                        "{0.0|-0.0|1.0|-1.0|0.5|2.0|3.25|-17.5|2047.0|65504.0|0x7FF0000000000000|"
                        "0x3F10000000000000|0x3E70000000000000}");
}

const char *float_flags(Generator *g)
{
    if (chance(g, 75))
        return "";
    return spell(g, "{nsz|nnan|ninf|contract|afn|arcp|nnan ninf|nnan nsz|nnan ninf nsz|"
                    "contract afn|nsz arcp contract afn|fast}");
}
