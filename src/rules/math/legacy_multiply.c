/* fmul.legacy and fma.legacy where the plain operations do, since those fuse and fold further. */
#include "rules/math/legacy_multiply.h"

#include "rules/catalogue.h"
#include "rules/math/operand.h"

static FloatClasses input_classes(Rewriter *rw, const Call *call, Role role)
{
    Facts *facts = facts_of(rw);
    return classes_as_input(facts, result_type(call),
                            argument_classes(facts, call->value, position_of(call, role)));
}

static Outcome replace_with_product(Rewriter *rw, const Call *call)
{
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMValueRef result =
        LLVMBuildFMul(builder_of(edit), operand(call, ROLE_LEFT), operand(call, ROLE_RIGHT), "");
    return replace(edit, call->value, with_flags(result, fast_math_flags(call->value)));
}

/* LLVM's builder folds arithmetic on constants, and keeps denormals whatever the mode. */
static bool folds_past_flushing(Rewriter *rw, const Call *call, Literal a, Literal b)
{
    LLVMTypeRef type = result_type(call);
    if (a.kind != LITERAL_BITS || b.kind != LITERAL_BITS || keeps_denormals(facts_of(rw), type))
        return false;
    if (may_be_flushed(rw, type, a.bits) || may_be_flushed(rw, type, b.bits))
        return true;
    FloatParts left = float_unpack(SINGLE_FORMAT, a.bits);
    FloatParts right = float_unpack(SINGLE_FORMAT, b.bits);
    FloatParts product = {false, left.exponent + right.exponent,
                          left.significand * right.significand};
    return !float_is(SINGLE_FORMAT, float_pack(SINGLE_FORMAT, product, ROUND_TOWARD_ZERO),
                     CLASS_NORMAL);
}

static Outcome drop_zero_product(Rewriter *rw, const Call *call)
{
    describe(rw, "a zero factor makes the product +0");
    if (!has_operand(call, ROLE_ADDEND))
        return fold_to_bits(rw, call, 0);
    LLVMValueRef addend = operand(call, ROLE_ADDEND);
    if (may_be_flushed(rw, result_type(call), literal_of(addend).bits))
        return decline_denormal(rw);
    return fold_to(rw, call, addend);
}

/* fmul.legacy nsz (x, 3.0)  =>  fmul nsz x, 3.0 */
static Outcome simplify_legacy_multiply(Rewriter *rw, const Call *call)
{
    bool adds = has_operand(call, ROLE_ADDEND);
    Literal literals[3];
    if (!read_arguments(call, literals, adds ? 3 : 2))
        return fold_to_poison(rw, call);
    if (is_strictfp(rw, call))
        return decline_strictfp(rw);
    if (adds && literals[2].kind == LITERAL_UNDEF)
        return fold_undefined_source(rw, call, literals[2]);
    FloatClasses left = input_classes(rw, call, ROLE_LEFT);
    FloatClasses right = input_classes(rw, call, ROLE_RIGHT);
    if (adds && ((left | right) & CLASS_ZERO) &&
        addend_is_in_doubt(call->value, input_classes(rw, call, ROLE_ADDEND)))
        return decline(rw, "a zero factor may meet an addend of -0, whose result is not certain");
    if (literals[0].kind == LITERAL_UNDEF || literals[1].kind == LITERAL_UNDEF ||
        is_only(left, CLASS_ZERO) || is_only(right, CLASS_ZERO))
        return drop_zero_product(rw, call);

    if (!zero_multiplies_alike(left, right, false) || !zero_multiplies_alike(right, left, false))
        return decline(rw, "a zero factor may meet an infinity or NaN");
    bool sign_matters = !adds && !(fast_math_flags(call->value) & LLVMFastMathNoSignedZeros);
    if (!zero_multiplies_alike(left, right, sign_matters) ||
        !zero_multiplies_alike(right, left, sign_matters))
        return decline(rw, "a plain multiplication may give -0 where this gives +0");
    if (adds)
        return replace_with_intrinsic(rw, call, INTR_LLVM_FMA, (unsigned[]){0, 1, 2}, 3);
    if (folds_past_flushing(rw, call, literals[0], literals[1]))
        return decline_denormal(rw);
    return replace_with_product(rw, call);
}

const Rule rule_math_legacy_mul = {
    .info = {"math.legacy-mul", "multiply plainly where zero needs no special case",
             "With a zero factor, fmul.legacy is +0 and fma.legacy is its addend. They become "
             "fmul and llvm.fma when zero cannot meet infinity or NaN, and the sign of a zero "
             "product cannot differ or does not matter. Where a factor of fma.legacy may be "
             "zero, both folds need nsz or an addend that cannot be -0."},
    .families = FAMILY(LEGACY_MUL),
    .apply = simplify_legacy_multiply,
};
