/* The hardware's approximate functions: rcp, rsq, sqrt, tanh, log and exp2. They are good to
 * about 1 ulp, so only constants with a certain answer fold. */
#include "rules/catalogue.h"
#include "rules/math/operand.h"

enum {
    SINGLE_ONE = 0x3F800000
};

static bool is_single(const Call *call)
{
    return LLVMGetTypeKind(result_type(call)) == LLVMFloatTypeKind;
}

/* Gives a constant input or an exact result as the instruction has it. False if that is not
 * known. The 32-bit forms flush whatever the mode, and the bfloat ones are not documented. */
static bool settle_denormal(Rewriter *rw, const Call *call, uint64_t *bits)
{
    LLVMTypeRef type = result_type(call);
    if (is_single(call))
        *bits = float_flushed(SINGLE_FORMAT, *bits);
    if (!float_is(float_format(type), *bits, CLASS_DENORMAL))
        return true;
    return element_kind(type) != LLVMBFloatTypeKind && keeps_denormals(facts_of(rw), type);
}

/* False if the hardware only approximates it. */
static bool exact_reciprocal(const Call *call, uint64_t x, uint64_t *result)
{
    FloatFormat format = float_format(result_type(call));
    uint64_t sign = x & float_sign_bit(format);
    FloatClass class = float_class_of(format, x);
    if (class & CLASS_NAN) {
        *result = float_quieted(format, x);
    } else if (class & CLASS_ZERO) {
        *result = sign | float_infinity(format);
    } else if ((class & CLASS_INFINITY) ||
               (is_single(call) && float_biased_exponent(format, x) == 254)) {
        *result = sign; /* from 2^127 on, a float's reciprocal is far into the denormals */
    } else {
        FloatParts parts = float_unpack(format, x);
        if (count_bits(parts.significand) != 1)
            return false;
        int exponent = parts.exponent + (int)trailing_zeros(parts.significand);
        *result =
            float_pack(format, (FloatParts){parts.negative, -exponent, 1}, ROUND_TO_NEAREST_EVEN);
    }
    return true;
}

/* rcp(4.0)  =>  0.25 */
static Outcome fold_reciprocal(Rewriter *rw, const Call *call)
{
    Literal source = literal_of(operand(call, ROLE_SOURCE));
    if (source.kind != LITERAL_BITS)
        return fold_undefined_source(rw, call, source);
    if (is_strictfp(rw, call))
        return decline_strictfp(rw);
    uint64_t result;
    if (!settle_denormal(rw, call, &source.bits))
        return decline_denormal(rw);
    if (!exact_reciprocal(call, source.bits, &result))
        return decline(rw, "the hardware only approximates this reciprocal");
    if (!settle_denormal(rw, call, &result))
        return decline_denormal(rw);
    return fold_to_bits(rw, call, result);
}

const Rule rule_math_rcp = {
    .info = {"math.rcp", "fold the reciprocal of a constant",
             "rcp folds where the hardware's answer is certain: zeros, infinities, NaN, powers of "
             "two, and float denormals, which it flushes. Other constants stay, since the "
             "instruction only approximates them."},
    .families = FAMILY(RCP),
    .apply = fold_reciprocal,
};

static bool allows_one_ulp(Facts *facts, LLVMValueRef root)
{
    LLVMValueRef node =
        LLVMGetMetadata(root, LLVMGetMDKindIDInContext(facts->context, "fpmath", 6));
    if (!node || LLVMGetMDNodeNumOperands(node) != 1)
        return false;
    LLVMValueRef ulps;
    uint64_t bits;
    LLVMGetMDNodeOperands(node, &ulps);
    return ulps && constant_bits(ulps, &bits) && !float_is_below(SINGLE_FORMAT, bits, SINGLE_ONE);
}

/* Why the hardware's root cannot stand in for this llvm.sqrt, or NULL. */
static const char *need_for_precise_root(Facts *facts, LLVMValueRef root)
{
    LLVMTypeRef type = LLVMTypeOf(root);
    if (LLVMGetTypeKind(type) == LLVMHalfTypeKind)
        return NULL;
    if (LLVMGetTypeKind(type) != LLVMFloatTypeKind)
        return "rsq is precise enough only for half and float";
    if (fast_math_flags(root) & LLVMFastMathApproxFunc)
        return NULL;
    if (!allows_one_ulp(facts, root))
        return "the root has neither afn nor an !fpmath of at least 1 ulp";
    if (denormal_mode(facts, type).inputs != DENORMALS_FLUSHED &&
        (argument_classes(facts, root, 0) & CLASS_DENORMAL))
        return "the root's input may be a denormal, which rsq would flush";
    return NULL;
}

/* rcp(sqrt x)  =>  rsq x */
static Outcome contract_reciprocal_root(Rewriter *rw, const Call *call)
{
    Facts *facts = facts_of(rw);
    LLVMValueRef root = sole_source(operand(call, ROLE_SOURCE));
    IntrinsicId id = root ? intrinsic_id_of(facts, root) : INTR_NONE;
    if ((id != INTR_SQRT && id != INTR_LLVM_SQRT) || LLVMTypeOf(root) != result_type(call))
        return UNCHANGED;
    LLVMFastMathFlags shared = fast_math_flags(call->value) & fast_math_flags(root);
    if (!(shared & LLVMFastMathAllowContract))
        return decline(rw, "the reciprocal and the root must both allow contract");
    if (is_strictfp(rw, call) || call_has(facts, root, ON_FUNCTION, ATTRIBUTE_STRICTFP))
        return decline_strictfp(rw);
    const char *need = id == INTR_LLVM_SQRT ? need_for_precise_root(facts, root) : NULL;
    if (need)
        return decline(rw, "%s", need);

    CallPlan plan = plan_copy(call);
    plan.intrinsic = intrinsic_by_id(INTR_RSQ);
    plan.dropped_flags = ~shared;
    plan_replace(&plan, ROLE_SOURCE, LLVMGetOperand(root, 0));
    return replace_with_plan(rw, &plan);
}

const Rule rule_math_rsq = {
    .info = {"math.rsq", "take a reciprocal square root in one instruction",
             "rcp(sqrt x) becomes rsq x when both allow contract and the root has one use. An "
             "llvm.sqrt must be on half, or on float with afn, or on float with an !fpmath of at "
             "least 1 ulp where denormal inputs are flushed or cannot occur. The flags that both "
             "calls had remain."},
    .families = FAMILY(RCP),
    .apply = contract_reciprocal_root,
};

/* sqrt.f16(x)  =>  llvm.sqrt.f16(x) */
static Outcome simplify_root(Rewriter *rw, const Call *call)
{
    Literal source = literal_of(operand(call, ROLE_SOURCE));
    if (is_undefined_literal(source))
        return fold_undefined_source(rw, call, source);
    if (call->intrinsic->id != INTR_SQRT || LLVMGetTypeKind(result_type(call)) != LLVMHalfTypeKind)
        return UNCHANGED;
    if (is_strictfp(rw, call))
        return decline_strictfp(rw);
    return replace_with_intrinsic(rw, call, INTR_LLVM_SQRT, (unsigned[]){0}, 1);
}

const Rule rule_math_sqrt = {
    .info = {"math.sqrt", "use llvm.sqrt for half, and fold undefined operands",
             "The half sqrt is llvm.sqrt, which more of LLVM understands. sqrt, rsq and tanh give "
             "poison for poison and NaN for undef."},
    .families = FAMILY(SQRT),
    .apply = simplify_root,
};

static bool exact_log(FloatFormat format, uint64_t x, uint64_t *result)
{
    FloatClass class = float_class_of(format, x);
    if (class & CLASS_ZERO)
        *result = float_sign_bit(format) | float_infinity(format);
    else if (class & CLASS_NEGATIVE)
        *result = float_quieted(format, 0);
    else
        *result = class & CLASS_NAN ? float_quieted(format, x) : x;
    return !(class & (CLASS_POSITIVE_NORMAL | CLASS_POSITIVE_DENORMAL));
}

static bool exact_exp2(FloatFormat format, uint64_t x, uint64_t *result)
{
    FloatClass class = float_class_of(format, x);
    if (class & CLASS_ZERO)
        *result = float_pack(format, (FloatParts){false, 0, 1}, ROUND_TOWARD_ZERO);
    else if (class == CLASS_NEGATIVE_INFINITY)
        *result = 0;
    else
        *result = class & CLASS_NAN ? float_quieted(format, x) : x;
    return !(class & (CLASS_NORMAL | CLASS_DENORMAL));
}

/* log(0.0)  =>  -inf */
static Outcome fold_log_exp(Rewriter *rw, const Call *call)
{
    Literal source = literal_of(operand(call, ROLE_SOURCE));
    if (source.kind != LITERAL_BITS)
        return fold_undefined_source(rw, call, source);
    FloatFormat format = float_format(result_type(call));
    bool is_log = call->intrinsic->id == INTR_LOG;
    bool is_silent =
        float_is(format, source.bits, is_log ? CLASS_POSITIVE_INFINITY : CLASS_INFINITY);
    if (!is_silent && is_strictfp(rw, call))
        return decline_strictfp(rw);
    if (!settle_denormal(rw, call, &source.bits))
        return decline_denormal(rw);
    uint64_t result;
    if (!(is_log ? exact_log : exact_exp2)(format, source.bits, &result))
        return decline(rw, "the hardware only approximates the function at this constant");
    return fold_to_bits(rw, call, result);
}

const Rule rule_math_log_exp = {
    .info = {"math.log-exp", "fold log and exp2 of special constants",
             "log and exp2 fold for infinities, NaN, zeros and float denormals, which count as "
             "zeros, and log for negative numbers."},
    .families = FAMILY(LOG_EXP),
    .apply = fold_log_exp,
};
