/* Intrinsics that take a float apart: frexp, fract and class. */
#include "rules/catalogue.h"
#include "rules/math/operand.h"

enum {
    FRACTION_WIDTH = 62 /* of the fixed-point number in which 1 - x is computed */
};

static uint64_t frexp_mantissa(FloatFormat format, uint64_t x)
{
    if (!float_is(format, x, CLASS_FINITE))
        return float_is(format, x, CLASS_NAN) ? float_quieted(format, x) : x;
    FloatParts parts = float_unpack(format, x);
    parts.exponent = -(int)bit_length(parts.significand);
    return float_pack(format, parts, ROUND_TOWARD_ZERO);
}

static int64_t frexp_exponent(FloatFormat format, uint64_t x)
{
    if (!float_is(format, x, CLASS_NORMAL | CLASS_DENORMAL))
        return 0;
    FloatParts parts = float_unpack(format, x);
    return parts.exponent + (int)bit_length(parts.significand);
}

/* frexp.mant(12.0)  =>  0.75 */
static Outcome fold_frexp(Rewriter *rw, const Call *call)
{
    LLVMValueRef value = operand(call, ROLE_SOURCE);
    Literal source = literal_of(value);
    bool is_exponent = call->intrinsic->id == INTR_FREXP_EXP;
    if (source.kind == LITERAL_UNDEF && is_exponent)
        return fold_to(rw, call, LLVMConstNull(result_type(call)));
    if (source.kind != LITERAL_BITS)
        return fold_undefined_source(rw, call, source);
    if (is_vector_type(result_type(call)) || element_bits(result_type(call)) > 64)
        return UNCHANGED;
    FloatFormat format = float_format(LLVMTypeOf(value));
    if (float_is(format, source.bits, CLASS_SIGNALLING_NAN) && is_strictfp(rw, call))
        return decline_strictfp(rw);
    if (may_be_flushed(rw, LLVMTypeOf(value), source.bits))
        return decline_denormal(rw);
    return fold_to_bits(rw, call,
                        is_exponent ? (uint64_t)frexp_exponent(format, source.bits)
                                    : frexp_mantissa(format, source.bits));
}

const Rule rule_math_frexp = {
    .info = {"math.frexp", "fold the mantissa or exponent of a constant",
             "frexp.mant and frexp.exp of constants fold. The exponent of infinity and NaN is 0. A "
             "denormal folds only where the function keeps denormals."},
    .families = FAMILY(FREXP),
    .apply = fold_frexp,
};

/* 1 - fraction, exact but for a sticky last bit far below any format's precision. */
static FloatParts complement(FloatParts fraction)
{
    unsigned width = (unsigned)-fraction.exponent;
    uint64_t scaled;
    if (width <= FRACTION_WIDTH) {
        scaled = fraction.significand << (FRACTION_WIDTH - width);
    } else {
        unsigned lost = width - FRACTION_WIDTH;
        scaled = lost < 64 ? fraction.significand >> lost : 0;
        scaled |= (fraction.significand & low_bits(lost)) != 0;
    }
    return (FloatParts){false, -FRACTION_WIDTH, bit(FRACTION_WIDTH) - scaled};
}

/* x - floor(x), rounded to nearest and kept below 1. */
static uint64_t fractional_part(FloatFormat format, uint64_t x)
{
    if (!float_is(format, x, CLASS_FINITE))
        return float_quieted(format, float_is(format, x, CLASS_NAN) ? x : 0);
    FloatParts parts = float_unpack(format, x);
    parts.significand &= parts.exponent < 0 ? low_bits((unsigned)-parts.exponent) : 0;
    if (parts.significand == 0)
        return 0;
    uint64_t one = float_pack(format, (FloatParts){false, 0, 1}, ROUND_TOWARD_ZERO);
    uint64_t result =
        float_pack(format, parts.negative ? complement(parts) : parts, ROUND_TO_NEAREST_EVEN);
    return result < one ? result : one - 1;
}

/* fract(-1.25)  =>  0.75 */
static Outcome fold_fract(Rewriter *rw, const Call *call)
{
    Literal source = literal_of(operand(call, ROLE_SOURCE));
    if (source.kind != LITERAL_BITS)
        return fold_undefined_source(rw, call, source);
    if (is_strictfp(rw, call))
        return decline_strictfp(rw);
    if (may_be_flushed(rw, result_type(call), source.bits))
        return decline_denormal(rw);
    return fold_to_bits(rw, call, fractional_part(float_format(result_type(call)), source.bits));
}

const Rule rule_math_fract = {
    .info = {"math.fract", "fold the fractional part of a constant",
             "fract of a constant is x - floor(x), kept below 1, and NaN for infinities. A "
             "denormal folds only where the function keeps denormals."},
    .families = FAMILY(FRACT),
    .apply = fold_fract,
};

/* An undef source is in whichever class the mask asks for, if it asks for any. */
static Outcome test_mask_alone(Rewriter *rw, const Call *call)
{
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMBuilderRef builder = builder_of(edit);
    LLVMValueRef classes =
        LLVMBuildAnd(builder, operand(call, ROLE_MASK), constant_i32(rw, CLASS_ANY), "");
    return replace(edit, call->value,
                   LLVMBuildICmp(builder, LLVMIntNE, classes, constant_i32(rw, 0), ""));
}

/* The mask of a test of this value's class, by either intrinsic, or for NaN by a comparison. */
static bool read_class_test(Rewriter *rw, LLVMValueRef test, LLVMValueRef source, uint64_t *mask)
{
    if (opcode_of(test) == LLVMFCmp) {
        LLVMRealPredicate predicate = LLVMGetFCmpPredicate(test);
        LLVMValueRef other = LLVMGetOperand(test, 1);
        *mask = predicate == LLVMRealUNO ? CLASS_NAN : CLASS_ANY & ~CLASS_NAN;
        return (predicate == LLVMRealUNO || predicate == LLVMRealORD) &&
               LLVMGetOperand(test, 0) == source && (other == source || LLVMIsNull(other));
    }
    const Intrinsic *intrinsic = intrinsic_of(facts_of(rw), test);
    return intrinsic &&
           (intrinsic->family == FAMILY_CLASS || intrinsic->id == INTR_LLVM_IS_FPCLASS) &&
           LLVMGetOperand(test, 0) == source && constant_integer(LLVMGetOperand(test, 1), mask);
}

/* class(x, 3) | class(x, 4)  =>  class(x, 7)
 * The back end does this itself, but not once they are llvm.is.fpclass. */
static Outcome join_class_tests(Rewriter *rw, const Call *call, FloatClasses wanted)
{
    if (!has_one_use(call->value))
        return UNCHANGED;
    LLVMValueRef logic = LLVMGetUser(LLVMGetFirstUse(call->value));
    LLVMOpcode opcode = opcode_of(logic);
    uint64_t other;
    if ((opcode != LLVMOr && opcode != LLVMAnd) ||
        !read_class_test(rw, LLVMGetOperand(logic, LLVMGetOperand(logic, 0) == call->value),
                         operand(call, ROLE_SOURCE), &other))
        return UNCHANGED;
    describe(rw, "join two tests of one float's class");
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    CallPlan plan = plan_copy(call);
    plan.new_result = true;
    plan_replace(
        &plan, ROLE_MASK,
        constant_i32(rw, (opcode == LLVMOr ? wanted | other : wanted & other) & CLASS_ANY));
    return replace(edit, logic, emit_plan(edit, &plan));
}

/* class(x, 3)  =>  llvm.is.fpclass(x, 3) */
static Outcome simplify_class(Rewriter *rw, const Call *call)
{
    Literal literals[2];
    if (!read_arguments(call, literals, 2))
        return fold_to_poison(rw, call);
    Literal source = literals[position_of(call, ROLE_SOURCE)];
    Literal mask = literals[position_of(call, ROLE_MASK)];
    if (mask.kind == LITERAL_UNDEF)
        return fold_to_bits(rw, call, false);
    if (source.kind == LITERAL_UNDEF)
        return test_mask_alone(rw, call);
    if (mask.kind != LITERAL_BITS)
        return decline(rw, "the mask is not a constant");
    LLVMTypeRef type = LLVMTypeOf(operand(call, ROLE_SOURCE));
    if (!is_float_type(type) || is_vector_type(type))
        return UNCHANGED;

    FloatClasses wanted = mask.bits & CLASS_ANY;
    FloatClasses possible = float_classes(facts_of(rw), operand(call, ROLE_SOURCE));
    if (!(possible & wanted) || is_only(possible, wanted))
        return fold_to_bits(rw, call, (possible & wanted) != 0);
    if (join_class_tests(rw, call, wanted) == CHANGED)
        return CHANGED;
    CallPlan plan = plan_copy(call);
    plan_replace(&plan, ROLE_MASK, constant_i32(rw, wanted));
    plan.intrinsic = intrinsic_by_id(INTR_LLVM_IS_FPCLASS);
    return replace_with_plan(rw, &plan);
}

const Rule rule_math_class = {
    .info = {"math.class", "test a float's class with llvm.is.fpclass",
             "class with a constant mask becomes llvm.is.fpclass on the mask's low ten bits, or a "
             "constant where the source's classes decide it. An undef mask gives false. The and or "
             "the or of two such tests of one value becomes one test."},
    .families = FAMILY(CLASS),
    .apply = simplify_class,
};
