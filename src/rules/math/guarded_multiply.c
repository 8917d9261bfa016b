/* Multiplications that translators from Direct3D 9 guard against zero, as the one instruction
 * that has the guard built in. A comparison and a multiplication flush the same inputs, so the
 * forms agree in every denormal mode. */
#include "analysis/origin.h"
#include "rules/catalogue.h"
#include "rules/math/legacy_multiply.h"
#include "rules/math/operand.h"

/* A select that gives zero if one of up to two floats is zero, and else `guarded`. */
typedef struct Guard {
    LLVMValueRef guarded;
    LLVMValueRef tested[2];
    unsigned count;
    bool short_circuits; /* tested[1] may be poison while tested[0] is zero */
    bool gives_negative_zero;
} Guard;

static LLVMValueRef source_of(LLVMValueRef instruction, unsigned position)
{
    return look_through_casts(LLVMGetOperand(instruction, position));
}

static bool is_single(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMFloatTypeKind;
}

/* The float with the same bits, behind any casts, or NULL. */
static LLVMValueRef float_behind(LLVMValueRef value)
{
    if (is_single(value))
        return look_through_casts(value);
    for (unsigned i = 0; i < 4 && opcode_of(value) == LLVMBitCast; i++) {
        value = LLVMGetOperand(value, 0);
        if (is_single(value))
            return look_through_casts(value);
    }
    return NULL;
}

static bool is_zero(LLVMValueRef value)
{
    Literal literal = literal_of(value);
    return literal.kind == LITERAL_BITS && float_is(SINGLE_FORMAT, literal.bits, CLASS_ZERO);
}

static bool same_bits(LLVMValueRef a, LLVMValueRef b)
{
    return a == b || same_origin(origin_of(a), origin_of(b));
}

static bool add_tested(Guard *guard, LLVMValueRef value)
{
    if (guard->count == 2)
        return false;
    guard->tested[guard->count++] = value;
    return true;
}

/* min(|a|, |b|) is zero if either is, provided that a NaN does not win. */
static bool is_least_magnitude(Facts *facts, LLVMValueRef value)
{
    IntrinsicId id = intrinsic_id_of(facts, value);
    if (id != INTR_LLVM_MINNUM && id != INTR_LLVM_MINIMUMNUM)
        return false;
    for (unsigned i = 0; i < 2; i++)
        if (intrinsic_id_of(facts, source_of(value, i)) != INTR_LLVM_FABS ||
            (id == INTR_LLVM_MINNUM && ieee_mode(facts) != IEEE_OFF &&
             (argument_classes(facts, value, i) & CLASS_SIGNALLING_NAN)))
            return false;
    return true;
}

static bool read_comparison(Facts *facts, LLVMValueRef compare, bool true_for_zero, Guard *guard)
{
    if (opcode_of(compare) != LLVMFCmp || !is_single(LLVMGetOperand(compare, 0)) ||
        LLVMGetFCmpPredicate(compare) != (true_for_zero ? LLVMRealOEQ : LLVMRealUNE))
        return false;
    unsigned zero = is_zero(LLVMGetOperand(compare, 1)) ? 1 : 0;
    if (!is_zero(LLVMGetOperand(compare, zero)))
        return false;
    LLVMValueRef tested = source_of(compare, 1 - zero);
    if (!is_least_magnitude(facts, tested))
        return add_tested(guard, tested);
    return add_tested(guard, source_of(source_of(tested, 0), 0)) &&
           add_tested(guard, source_of(source_of(tested, 1), 0));
}

/* "a == 0 or b == 0" if `true_for_zero`, else "a != 0 and b != 0". Either may be a select. */
static bool read_condition(Facts *facts, LLVMValueRef condition, bool true_for_zero, Guard *guard)
{
    unsigned second = 1;
    uint64_t early;
    if (opcode_of(condition) == LLVMSelect) {
        second = true_for_zero ? 2 : 1;
        guard->short_circuits = true;
        if (!constant_integer(LLVMGetOperand(condition, 3 - second), &early) ||
            early != true_for_zero)
            return false;
    } else if (opcode_of(condition) != (true_for_zero ? LLVMOr : LLVMAnd)) {
        return read_comparison(facts, condition, true_for_zero, guard);
    }
    return read_comparison(facts, LLVMGetOperand(condition, 0), true_for_zero, guard) &&
           read_comparison(facts, LLVMGetOperand(condition, second), true_for_zero, guard);
}

/* Adds what `select` tests to the guard. It may work on the float's bits as an i32. */
static bool read_guard(Facts *facts, LLVMValueRef select, Guard *guard)
{
    if (!select || opcode_of(select) != LLVMSelect || is_vector_type(LLVMTypeOf(select)) ||
        element_bits(LLVMTypeOf(select)) != 32)
        return false;
    unsigned zero = is_zero(LLVMGetOperand(select, 1)) ? 1 : 2;
    if (!is_zero(LLVMGetOperand(select, zero)))
        return false;
    guard->guarded = LLVMGetOperand(select, 3 - zero);
    guard->gives_negative_zero |= literal_of(LLVMGetOperand(select, zero)).bits != 0;
    return read_condition(facts, LLVMGetOperand(select, 0), zero == 1, guard);
}

static FloatClasses input_classes(Facts *facts, LLVMValueRef value)
{
    return classes_as_input(facts, LLVMTypeOf(value), float_classes(facts, value));
}

static bool ignores_sign_of_zero(LLVMValueRef value)
{
    return (fast_math_flags(value) & LLVMFastMathNoSignedZeros) != 0;
}

/* The guard hid a zero times infinity from nnan and ninf. */
static void keep_flags(LLVMValueRef to, LLVMFastMathFlags flags)
{
    with_flags(to, flags & ~(LLVMFastMathFlags)(LLVMFastMathNoNaNs | LLVMFastMathNoInfs));
}

static bool tests(const Guard *guard, unsigned count, LLVMValueRef value)
{
    for (unsigned i = 0; i < count; i++)
        if (same_bits(guard->tested[i], value))
            return true;
    return false;
}

/* Whether the guard tests nothing but factors, and any factor that it leaves out needs none. */
static bool covers_product(Facts *facts, const Guard *guard, LLVMValueRef product,
                           bool sign_matters)
{
    LLVMValueRef factors[] = {source_of(product, 0), source_of(product, 1)};
    for (unsigned i = 0; i < guard->count; i++)
        if (!same_bits(guard->tested[i], factors[0]) && !same_bits(guard->tested[i], factors[1]))
            return false;
    for (unsigned i = 0; i < 2 && opcode_of(product) == LLVMFMul; i++)
        if (!tests(guard, guard->count, factors[i]) &&
            !zero_multiplies_alike(input_classes(facts, factors[i]),
                                   input_classes(facts, factors[1 - i]) & ~(FloatClasses)CLASS_ZERO,
                                   sign_matters))
            return false;
    return true;
}

static Outcome replace_select(Rewriter *rw, LLVMValueRef select, const Guard *guard,
                              LLVMValueRef product)
{
    require(rw, FEATURE_MUL_LEGACY);
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    /* The select gave zero even if a factor that it never looked at was poison. */
    unsigned always_tested = guard->short_circuits ? 1 : guard->count;
    LLVMValueRef factors[2];
    for (unsigned i = 0; i < 2; i++) {
        factors[i] = LLVMGetOperand(product, i);
        if (!tests(guard, always_tested, factors[i]) && literal_of(factors[i]).kind != LITERAL_BITS)
            factors[i] = LLVMBuildFreeze(builder_of(edit), factors[i], "");
    }
    LLVMValueRef legacy = emit_intrinsic(edit, INTR_FMUL_LEGACY, LLVMTypeOf(product), factors, 2);
    keep_flags(legacy, fast_math_flags(select) & fast_math_flags(product));
    return replace(edit, select,
                   LLVMBuildBitCast(builder_of(edit), legacy, LLVMTypeOf(select), ""));
}

/* a == 0 || b == 0 ? 0 : a * b  =>  fmul.legacy(a, b) */
static Outcome absorb_guard_of_product(Rewriter *rw, LLVMValueRef select, Guard guard)
{
    Facts *facts = facts_of(rw);
    Guard nested = guard;
    if (read_guard(facts, origin_of(guard.guarded).value, &nested)) {
        guard = nested;
        guard.short_circuits = true;
    }
    LLVMValueRef product = float_behind(guard.guarded);
    if (!product ||
        (opcode_of(product) != LLVMFMul && intrinsic_id_of(facts, product) != INTR_FMUL_LEGACY))
        return UNCHANGED;
    bool sign_matters = !ignores_sign_of_zero(select);
    if (guard.gives_negative_zero && sign_matters)
        return decline(rw, "the guard gives -0, and fmul.legacy +0");
    if (!covers_product(facts, &guard, product, sign_matters && !ignores_sign_of_zero(product)))
        return decline(rw, "the guard does not test exactly the factors that need it");
    return replace_select(rw, select, &guard, product);
}

/* The one instruction that uses `value`, past any bitcasts, or NULL. */
static LLVMValueRef sole_user(LLVMValueRef value)
{
    for (unsigned i = 0; i < 4 && has_one_use(value); i++) {
        value = LLVMGetUser(LLVMGetFirstUse(value));
        if (opcode_of(value) != LLVMBitCast)
            return value;
    }
    return NULL;
}

/* Reads (b == 0 ? 0 : a) and (a == 0 ? 0 : b) from the first two operands, giving a and b. */
static bool read_crossed_guards(Facts *facts, LLVMValueRef product, LLVMValueRef *factors)
{
    Guard guards[2] = {{0}, {0}};
    for (unsigned i = 0; i < 2; i++)
        if (!read_guard(facts, sole_source(LLVMGetOperand(product, i)), &guards[i]) ||
            guards[i].count != 1 || guards[i].gives_negative_zero)
            return false;
    factors[0] = guards[1].tested[0];
    factors[1] = guards[0].tested[0];
    return same_bits(factors[0], guards[0].guarded) && same_bits(factors[1], guards[1].guarded);
}

/* (b == 0 ? 0 : a) * (a == 0 ? 0 : b)  =>  fmul.legacy(a, b) */
static Outcome absorb_guards_of_factors(Rewriter *rw, LLVMValueRef select)
{
    Facts *facts = facts_of(rw);
    LLVMValueRef product = sole_user(select);
    if (!product || !is_single(product))
        return UNCHANGED;
    IntrinsicId id = intrinsic_id_of(facts, product);
    bool adds = id == INTR_LLVM_FMA || id == INTR_LLVM_FMULADD;
    LLVMValueRef operands[3];
    if ((!adds && opcode_of(product) != LLVMFMul) ||
        sole_source(LLVMGetOperand(product, 0)) != select ||
        !read_crossed_guards(facts, product, operands))
        return UNCHANGED;
    operands[2] = adds ? LLVMGetOperand(product, 2) : NULL;

    focus_on(rw, product);
    if (adds && call_has(facts, product, ON_FUNCTION, ATTRIBUTE_STRICTFP))
        return decline_strictfp(rw);
    if (adds && addend_is_in_doubt(product, input_classes(facts, operands[2])))
        return decline(rw, "the addend may be -0, for which fma.legacy's result is not certain");
    /* A factor of -0 passes its select, and meets +0 from the other. */
    if (!adds && !ignores_sign_of_zero(product) &&
        ((input_classes(facts, operands[0]) | input_classes(facts, operands[1])) &
         CLASS_NEGATIVE_ZERO))
        return decline(rw, "a factor of -0 gives -0 here, and +0 in a legacy multiplication");
    require(rw, adds ? FEATURE_FMA_LEGACY : FEATURE_MUL_LEGACY);
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMValueRef legacy = emit_intrinsic(edit, adds ? INTR_FMA_LEGACY : INTR_FMUL_LEGACY,
                                         LLVMTypeOf(product), operands, adds ? 3 : 2);
    keep_flags(legacy, fast_math_flags(product));
    return replace(edit, product, legacy);
}

/* A select of a constant on floats being equal or unequal, alone or joined with another test. */
static bool is_zero_test(Facts *facts, LLVMValueRef select)
{
    (void)facts;
    LLVMValueRef condition = LLVMGetOperand(select, 0);
    LLVMOpcode opcode = opcode_of(condition);
    if (opcode == LLVMOr || opcode == LLVMAnd || opcode == LLVMSelect) {
        condition = LLVMGetOperand(condition, 0);
        opcode = opcode_of(condition);
    }
    if (opcode != LLVMFCmp)
        return false;
    LLVMRealPredicate predicate = LLVMGetFCmpPredicate(condition);
    return (predicate == LLVMRealOEQ || predicate == LLVMRealUNE) &&
           (LLVMIsConstant(LLVMGetOperand(select, 1)) || LLVMIsConstant(LLVMGetOperand(select, 2)));
}

static Outcome absorb_zero_guard(Rewriter *rw, LLVMValueRef select)
{
    Guard guard = {0};
    if (!read_guard(facts_of(rw), select, &guard) || function_has(facts_of(rw), ATTRIBUTE_STRICTFP))
        return UNCHANGED;
    if (absorb_guard_of_product(rw, select, guard) == CHANGED)
        return CHANGED;
    return absorb_guards_of_factors(rw, select);
}

const Rule rule_math_guarded_mul = {
    .info = {"math.guarded-mul", "multiply with the guard against zero built in",
             "A float product that is replaced by +0 when a factor is zero becomes fmul.legacy. "
             "So does (b == 0 ? 0 : a) * (a == 0 ? 0 : b) where no factor can be -0, and the "
             "same in an fma becomes fma.legacy where the addend cannot be -0. nsz waives either "
             "condition."},
    .phase = PHASE_FORM,
    .opcodes = OPCODE(Select),
    .is_candidate = is_zero_test,
    .apply_to_instruction = absorb_zero_guard,
};
