/* Sums of products of halves, and conversions to half and bfloat. */
#include "shapes/shapes.h"

static const char *mostly_free(Generator *g)
{
    return chance(g, 92) ? "reassoc contract" : float_flags(g);
}

static Value extended_half(Generator *g, Value halves, unsigned index)
{
    return emit(g, FLOAT, "fpext %V to float", element_at(g, halves, index));
}

void shape_half_products(Generator *g)
{
    unsigned count = PICK(g, 2, 2, 4);
    Value a = any_value(g, vector_of(HALF, count));
    Value b = any_value(g, vector_of(HALF, count));
    Value sum = chance(g, 75) ? any_value(g, FLOAT) : (Value){0};
    for (unsigned i = 0; i < count; i++) {
        Value x = extended_half(g, a, i);
        Value y = extended_half(g, b, chance(g, 94) ? i : i ^ 1);
        Value product = emit(g, FLOAT, "fmul %s float {%v, %v|%v, %v}", mostly_free(g), x, y, y, x);
        sum = sum.name ? emit(g, FLOAT, "fadd %s %V, %v", mostly_free(g), sum, product) : product;
    }
    observe(g, sum);
}

/* Near the limits of what `bits` hold, with a sign or without. */
static Value small_integer(Generator *g, unsigned bits)
{
    unsigned spare = 32 - bits + below(g, 3) - 1;
    Value value = emit(g, I32, "{lshr|ashr} i32 $i32, %u", spare);
    return chance(g, 30) ? emit(g, I32, "{add|sub|shl} %V, {1|2|8}", value) : value;
}

void shape_integer_to_half(Generator *g)
{
    publish(g, emit(g, HALF, "{s|u}itofp %V to half", small_integer(g, PICK(g, 8, 16, 16))));
}

static Value float_near_bfloat(Generator *g, unsigned depth)
{
    switch (below(g, depth > 0 ? 9 : 5)) {
    case 0:
        return emit(g, FLOAT, "{s|u}itofp %V to float", small_integer(g, PICK(g, 4, 8, 9, 24)));
    case 1:
        return reinterpret(g, emit(g, I32, "shl i32 $i32, {16|16|15}"), FLOAT);
    case 2:
        return chance(g, 50) ? odd_operand(g, FLOAT) : emit(g, FLOAT, "fpext half $half to float");
    case 3:
    case 4:
        return emit(g, FLOAT, "fpext bfloat $bfloat to float");
    case 5:
        return emit(g, FLOAT, "fneg %V", float_near_bfloat(g, depth - 1));
    default: {
        Value a = float_near_bfloat(g, depth - 1);
        Value b = float_near_bfloat(g, depth - 1);
        return chance(g, 25) ? emit(g, FLOAT, "select i1 $cond, %V, %V", a, b)
                             : emit(g, FLOAT, "{fadd|fsub|fmul} $flags %V, %v", a, b);
    }
    }
}

void shape_bfloat_rounding(Generator *g)
{
    unsigned form = below(g, 10);
    if (form < 2) {
        publish(
            g, emit(g, BFLOAT, "{s|u}itofp %V to bfloat", small_integer(g, PICK(g, 8, 9, 24, 25))));
    } else if (form < 5) {
        Type type = scalar_or_vector(BFLOAT, PICK(g, 1, 2));
        publish(g,
                emit(g, type, "{fadd|fsub|fmul} $flags %t $any(%t), $any(%t)", type, type, type));
    } else {
        publish(g, emit(g, BFLOAT, "fptrunc %V to bfloat", float_near_bfloat(g, 2)));
    }
}
