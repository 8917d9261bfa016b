/* Conversions: those that pack two values into a register, and cvt.off.f32.i4. */
#include "analysis/known_bits.h"
#include "rules/catalogue.h"
#include "rules/image/narrow_source.h"
#include "rules/math/operand.h"

typedef struct Side {
    Literal literal;
    Element half;
} Side;

/* False unless the side is known as a half. */
static bool read_side(Rewriter *rw, const Call *call, Role role, Side *side)
{
    LLVMTypeRef half = element_type(result_type(call));
    *side = (Side){.literal = literal_of(operand(call, role))};
    switch (side->literal.kind) {
    case NOT_LITERAL:
        side->half = half_source(rw, origin_of(operand(call, role)));
        return side->half.value != NULL;
    case LITERAL_BITS:
        side->half.value = constant_from_bits(
            half, float_to_half((uint32_t)side->literal.bits, ROUND_TOWARD_ZERO));
        return true;
    default:
        side->half.value = side->literal.kind == LITERAL_UNDEF ? LLVMGetUndef(half) : NULL;
        return true;
    }
}

static bool may_raise(const Side *side)
{
    uint16_t half;
    return side->literal.kind == NOT_LITERAL ||
           !float_fits_half((uint32_t)side->literal.bits, &half);
}

static bool may_lose_denormal(Facts *facts, const Side *side)
{
    return !is_undefined_literal(side->literal) &&
           !keeps_denormals(facts, LLVMTypeOf(side->half.value)) &&
           (float_classes(facts, side->half.value) & CLASS_DENORMAL);
}

/* cvt.pkrtz(fpext h, 1.0)  =>  <h, 1.0> */
static Outcome unpack_halves(Rewriter *rw, const Call *call)
{
    Side left;
    Side right;
    if (!read_side(rw, call, ROLE_LEFT, &left) || !read_side(rw, call, ROLE_RIGHT, &right))
        return UNCHANGED;
    if (is_strictfp(rw, call) && (may_raise(&left) || may_raise(&right)))
        return decline_strictfp(rw);
    if (may_lose_denormal(facts_of(rw), &left) || may_lose_denormal(facts_of(rw), &right))
        return decline_denormal(rw);
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    return replace(
        edit, call->value,
        build_from_elements(edit, result_type(call), (Element[]){left.half, right.half}));
}

const Rule rule_math_pkrtz = {
    .info =
        {"math.pkrtz", "build a vector of halves without converting",
         "cvt.pkrtz becomes a plain vector when each side is a constant, which is truncated, or "
         "is undefined, or is extended from half."},
    .families = FAMILY(PKRTZ),
    .apply = unpack_halves,
};

/* cvt.pk.u16(poison, poison)  =>  poison */
static Outcome fold_undefined_pack(Rewriter *rw, const Call *call)
{
    Literal left = literal_of(operand(call, ROLE_LEFT));
    if (!is_undefined_literal(left))
        return UNCHANGED;
    Literal right = literal_of(operand(call, ROLE_RIGHT));
    if (!is_undefined_literal(right))
        return UNCHANGED;
    if (left.kind == LITERAL_POISON && right.kind == LITERAL_POISON)
        return fold_to_poison(rw, call);
    return fold_to(rw, call, LLVMGetUndef(result_type(call)));
}

const Rule rule_math_pack = {
    .info = {"math.pack", "drop a pack of two undefined values",
             "cvt.pknorm.* and cvt.pk.* give poison for two poison operands, and undef for any "
             "other two that are undefined. One alone decides only its own half."},
    .families = FAMILY(PACK),
    .apply = fold_undefined_pack,
};

/* cvt.off.f32.i4(15)  =>  -0.0625 */
static Outcome fold_offset_table(Rewriter *rw, const Call *call)
{
    Literal source = literal_of(operand(call, ROLE_SOURCE));
    if (source.kind == LITERAL_POISON)
        return fold_to_poison(rw, call);
    if (source.kind == NOT_LITERAL) {
        KnownBits known = known_bits(facts_of(rw), operand(call, ROLE_SOURCE));
        if (~(known.zero | known.one) & low_bits(4))
            return UNCHANGED;
        source.bits = known.one;
    }
    int64_t sixteenths = sign_extend(source.bits, 4);
    FloatParts parts = {sixteenths < 0, -4, (uint64_t)(sixteenths < 0 ? -sixteenths : sixteenths)};
    return fold_to_bits(rw, call, float_pack(SINGLE_FORMAT, parts, ROUND_TOWARD_ZERO));
}

const Rule rule_math_cvt_off = {
    .info = {"math.cvt-off", "fold an interpolation offset",
             "cvt.off.f32.i4 is its operand's low four bits, signed, over 16. It folds when those "
             "bits are known."},
    .families = FAMILY(CVT_OFF),
    .apply = fold_offset_table,
};
