/* The cube-map instructions, which turn a direction into a face and coordinates on it. */
#include "rules/catalogue.h"
#include "rules/math/operand.h"

typedef enum Axis {
    X,
    Y,
    Z
} Axis;

/* As the hardware compares: false for NaN. */
static bool is_as_long(uint64_t a, uint64_t b)
{
    return !float_is(SINGLE_FORMAT, a, CLASS_NAN) && !float_is(SINGLE_FORMAT, b, CLASS_NAN) &&
           float_magnitude(SINGLE_FORMAT, a) >= float_magnitude(SINGLE_FORMAT, b);
}

static Axis major_axis(const uint64_t *direction)
{
    if (is_as_long(direction[Z], direction[X]) && is_as_long(direction[Z], direction[Y]))
        return Z;
    return is_as_long(direction[Y], direction[X]) ? Y : X;
}

static uint64_t negated_if(bool condition, uint64_t x)
{
    return condition ? x ^ float_sign_bit(SINGLE_FORMAT) : x;
}

static uint64_t doubled(uint64_t x)
{
    if (!float_is(SINGLE_FORMAT, x, CLASS_FINITE))
        return float_is(SINGLE_FORMAT, x, CLASS_NAN) ? float_quieted(SINGLE_FORMAT, x) : x;
    FloatParts parts = float_unpack(SINGLE_FORMAT, x);
    parts.exponent++;
    return float_pack(SINGLE_FORMAT, parts, ROUND_TO_NEAREST_EVEN);
}

static uint64_t evaluate(IntrinsicId id, const uint64_t *direction)
{
    Axis axis = major_axis(direction);
    bool backward = float_is(SINGLE_FORMAT, direction[axis], CLASS_NEGATIVE & ~CLASS_NEGATIVE_ZERO);
    switch (id) {
    case INTR_CUBEID:
        return float_pack(SINGLE_FORMAT, (FloatParts){false, 0, 2u * axis + backward},
                          ROUND_TOWARD_ZERO);
    case INTR_CUBEMA:
        return doubled(direction[axis]);
    case INTR_CUBESC:
        return axis == X ? negated_if(!backward, direction[Z])
                         : negated_if(axis == Z && backward, direction[X]);
    default:
        return axis == Y ? negated_if(backward, direction[Z]) : negated_if(true, direction[Y]);
    }
}

/* cubeid(0.5, -3.0, 1.0)  =>  3.0 */
static Outcome fold_cube(Rewriter *rw, const Call *call)
{
    Literal literals[3];
    if (!read_arguments(call, literals, 3))
        return fold_to_poison(rw, call);
    uint64_t direction[3]; /* undef counts as 0 */
    for (unsigned i = 0; i < 3; i++) {
        if (literals[i].kind == NOT_LITERAL)
            return UNCHANGED;
        direction[i] = literals[i].bits;
    }
    if (is_strictfp(rw, call))
        return decline_strictfp(rw);
    for (unsigned i = 0; i < 3; i++)
        if (may_be_flushed(rw, result_type(call), direction[i]))
            return decline_denormal(rw);
    return fold_to_bits(rw, call, evaluate((IntrinsicId)call->intrinsic->id, direction));
}

const Rule rule_math_cube = {
    .info = {"math.cube", "fold cube-map coordinates of a constant direction",
             "cubeid, cubema, cubesc and cubetc of three constants fold. Denormals fold only where "
             "the function keeps them."},
    .families = FAMILY(CUBE),
    .apply = fold_cube,
};
