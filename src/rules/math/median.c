/* fmed3. With any NaN operand it is min(min(a, b), c). In IEEE mode min turns a signalling NaN
 * into a quiet one instead of ignoring it, so the first two operands commute but the third is
 * special.
 *
 * Whether it orders -0 below +0 is unconfirmed. The guides' pseudocode drops the first operand that
 * equals the maximum, and gives the larger of the others. That makes the median of -0, +0 and -1,
 * in this order, +0. No rewrite here depends on which is right. */
#include "ir/version.h"
#include "rules/catalogue.h"
#include "rules/math/operand.h"

enum {
    OPERANDS = 3,
    THIRD = 2
};

typedef struct Median {
    Rewriter *rw;
    const Call *call;
    FloatFormat format;
    Literal literals[OPERANDS]; /* with undef as a quiet NaN */
} Median;

/* The first position that holds a constant of these classes, or OPERANDS. */
static unsigned find_constant(const Median *median, FloatClasses classes)
{
    unsigned at = 0;
    while (at < OPERANDS && !(median->literals[at].kind == LITERAL_BITS &&
                              float_is(median->format, median->literals[at].bits, classes)))
        at++;
    return at;
}

static bool is_constant(const Median *median, unsigned position)
{
    return median->literals[position].kind == LITERAL_BITS;
}

static bool any_may_be(const Median *median, FloatClasses classes)
{
    for (unsigned i = 0; i < OPERANDS; i++)
        if (argument_classes(facts_of(median->rw), median->call->value, i) & classes)
            return true;
    return false;
}

static bool may_signal(const Median *median)
{
    return ieee_mode(facts_of(median->rw)) != IEEE_OFF && any_may_be(median, CLASS_SIGNALLING_NAN);
}

static bool may_be_read_as(const Median *median, unsigned position, FloatClasses classes)
{
    Facts *facts = facts_of(median->rw);
    return classes & classes_as_input(facts, result_type(median->call),
                                      argument_classes(facts, median->call->value, position));
}

/* Whether -0 and +0 at these positions may be the two largest operands, and the sign counts. */
static bool zeros_may_tie(const Median *median, unsigned negative, unsigned positive)
{
    FloatClasses tying[OPERANDS] = {CLASS_NEGATIVE, CLASS_NEGATIVE, CLASS_NEGATIVE};
    tying[negative] = CLASS_NEGATIVE_ZERO;
    tying[positive] = CLASS_POSITIVE_ZERO;
    if (fast_math_flags(median->call->value) & LLVMFastMathNoSignedZeros)
        return false;
    /* Constants first, since they cost little and mostly settle it. */
    for (unsigned i = 0; i < OPERANDS; i++)
        if (is_constant(median, i) && !may_be_read_as(median, i, tying[i]))
            return false;
    for (unsigned i = 0; i < OPERANDS; i++)
        if (!is_constant(median, i) && !may_be_read_as(median, i, tying[i]))
            return false;
    return true;
}

/* Whether the guides' pseudocode may give +0 where sorting gives -0. */
static bool sorting_may_differ(const Median *median)
{
    return zeros_may_tie(median, 0, 1) || zeros_may_tie(median, 0, THIRD) ||
           zeros_may_tie(median, 1, THIRD);
}

static Outcome decline_tied_zeros(const Median *median)
{
    return decline(median->rw, "the result may depend on how the hardware orders -0 and +0");
}

static Outcome fold_signalling_nan(const Median *median)
{
    Rewriter *rw = median->rw;
    const Call *call = median->call;
    if (ieee_mode(facts_of(rw)) == IEEE_UNKNOWN)
        return decline(rw, "what a signalling NaN gives is not known in this function");
    Literal third = median->literals[THIRD];
    if (third.kind == LITERAL_BITS && float_is(median->format, third.bits, CLASS_NAN))
        return fold_to_bits(rw, call, float_quieted(median->format, third.bits));
    if (may_be_flushed(rw, result_type(call), third.bits))
        return decline_denormal(rw);
    return fold_to(rw, call, argument(call, THIRD));
}

/* Of constants, with every NaN counting as quiet. */
static uint64_t evaluate(FloatFormat format, const uint64_t *operands)
{
    uint64_t sorted[OPERANDS];
    unsigned count = 0;
    for (unsigned i = 0; i < OPERANDS; i++) {
        if (float_is(format, operands[i], CLASS_NAN))
            continue;
        unsigned at = count++;
        for (; at > 0 && float_is_below(format, operands[i], sorted[at - 1]); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = operands[i];
    }
    return count == 0 ? float_quieted(format, operands[THIRD]) : sorted[count == OPERANDS];
}

/* Flushing keeps the order, so it matters only if the result itself is denormal. */
static Outcome fold_constants(const Median *median)
{
    if (find_constant(median, CLASS_NAN) == OPERANDS && sorting_may_differ(median))
        return decline_tied_zeros(median);
    const Literal *literals = median->literals;
    uint64_t result = evaluate(median->format,
                               (uint64_t[]){literals[0].bits, literals[1].bits, literals[2].bits});
    if (may_be_flushed(median->rw, result_type(median->call), result))
        return decline_denormal(median->rw);
    return fold_to_bits(median->rw, median->call, result);
}

/* Outside IEEE mode the hardware's min ignores every NaN, which is llvm.minimumnum. An LLVM
 * that lacks it selects the bare instruction for llvm.minnum there. */
static Outcome keep_others(const Median *median, unsigned dropped, bool maximum)
{
    Facts *facts = facts_of(median->rw);
    const Call *call = median->call;
    bool is_ieee = ieee_mode(facts) != IEEE_OFF;
    IntrinsicId id = maximum ? INTR_LLVM_MAXIMUMNUM : INTR_LLVM_MINIMUMNUM;
    if (is_ieee || !llvm_has_minimumnum(facts->oldest_llvm))
        id = maximum ? INTR_LLVM_MAXNUM : INTR_LLVM_MINNUM;
    unsigned others[] = {dropped == 0 ? 1 : 0, dropped == THIRD ? 1 : THIRD};
    CallPlan plan = plan_copy(call);
    plan.intrinsic = intrinsic_by_id(id);
    plan_pick(&plan, others, 2);
    Edit *edit = begin_edit(median->rw);
    if (!edit)
        return UNCHANGED;
    /* The inner min quieted the other of the first two, so that the outer one ignored it. The
     * back end quiets llvm.minnum's operands anyway, so saying so costs nothing. */
    if (is_ieee && dropped != THIRD &&
        (argument_classes(facts, call->value, others[0]) & CLASS_SIGNALLING_NAN))
        plan_set(&plan, 0,
                 emit_intrinsic(edit, INTR_LLVM_CANONICALIZE, result_type(call), plan.arguments, 1),
                 ARGUMENT_REPLACED);
    return replace(edit, call->value, emit_plan(edit, &plan));
}

static Outcome drop_infinity(const Median *median)
{
    unsigned at = find_constant(median, CLASS_INFINITY);
    if (at == OPERANDS)
        return UNCHANGED;
    if (any_may_be(median, CLASS_NAN))
        return decline(median->rw, "an operand beside the infinity may be NaN");
    if (sorting_may_differ(median))
        return decline_tied_zeros(median);
    return keep_others(median, at,
                       float_is(median->format, median->literals[at].bits, CLASS_POSITIVE));
}

static bool reorders_tied_zeros(const Median *median, const unsigned *order)
{
    for (unsigned i = 0; i < OPERANDS; i++)
        for (unsigned j = i + 1; j < OPERANDS; j++)
            if (order[i] > order[j] && (zeros_may_tie(median, order[i], order[j]) ||
                                        zeros_may_tie(median, order[j], order[i])))
                return true;
    return false;
}

static Outcome move_constants_right(const Median *median)
{
    unsigned order[OPERANDS];
    unsigned count = 0;
    for (unsigned pass = 0; pass < 2; pass++)
        for (unsigned i = 0; i < OPERANDS; i++)
            if (is_constant(median, i) == (pass == 1))
                order[count++] = i;
    if (order[0] == 0 && order[1] == 1)
        return UNCHANGED;
    if (order[THIRD] != THIRD && may_signal(median)) {
        if (!is_constant(median, 0) || is_constant(median, 1))
            return decline(median->rw, "an operand may be a signalling NaN, so none can move "
                                       "into or out of third place");
        memcpy(order, (unsigned[]){1, 0, THIRD}, sizeof order);
    }
    if (reorders_tied_zeros(median, order))
        return decline_tied_zeros(median);
    return replace_with_intrinsic(median->rw, median->call, INTR_FMED3, order, OPERANDS);
}

/* The operand as a half, or NULL. */
static LLVMValueRef narrowed_operand(const Median *median, unsigned position, LLVMTypeRef half)
{
    if (is_constant(median, position)) {
        uint16_t bits;
        bool fits = float_fits_half((uint32_t)median->literals[position].bits, &bits);
        return fits && !may_be_flushed(median->rw, half, bits) ? constant_from_bits(half, bits)
                                                               : NULL;
    }
    LLVMValueRef extension = sole_source(argument(median->call, position));
    if (!extension || opcode_of(extension) != LLVMFPExt)
        return NULL;
    LLVMValueRef source = LLVMGetOperand(extension, 0);
    return LLVMTypeOf(source) == half ? source : NULL;
}

static Outcome narrow_to_half(const Median *median)
{
    Rewriter *rw = median->rw;
    const Call *call = median->call;
    if (LLVMGetTypeKind(result_type(call)) != LLVMFloatTypeKind)
        return UNCHANGED;
    LLVMTypeRef half = LLVMHalfTypeInContext(facts_of(rw)->context);
    LLVMValueRef halves[OPERANDS];
    for (unsigned i = 0; i < OPERANDS; i++) {
        halves[i] = narrowed_operand(median, i, half);
        if (!halves[i])
            return UNCHANGED;
    }
    if (may_signal(median))
        return decline(rw, "an operand may be a signalling NaN, which its extension quiets");
    DenormalMode mode = denormal_mode(facts_of(rw), half);
    if (mode.results != DENORMALS_KEPT && mode.inputs != DENORMALS_FLUSHED)
        return decline(rw, "a denormal median might be flushed as a half");

    CallPlan plan = plan_copy(call);
    plan.result_type = half;
    for (unsigned i = 0; i < OPERANDS; i++)
        plan_set(&plan, i, halves[i], ARGUMENT_NARROWED);
    require(rw, FEATURE_MED3_16);
    describe(rw, "take the median of three halves as a half");
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMValueRef narrow = emit_plan(edit, &plan);
    with_flags(narrow, fast_math_flags(call->value));
    return replace(edit, call->value,
                   LLVMBuildFPExt(builder_of(edit), narrow, result_type(call), ""));
}

/* fmed3(0.0, 1.0, x)  =>  fmed3(x, 0.0, 1.0) */
static Outcome simplify_median(Rewriter *rw, const Call *call)
{
    Median median = {rw, call, float_format(result_type(call)), {{0}}};
    if (!read_arguments(call, median.literals, OPERANDS))
        return fold_to_poison(rw, call);
    if (!is_float_type(result_type(call)) || is_vector_type(result_type(call)))
        return UNCHANGED;
    if (is_strictfp(rw, call))
        return decline_strictfp(rw);
    for (unsigned i = 0; i < OPERANDS; i++)
        if (median.literals[i].kind == LITERAL_UNDEF)
            median.literals[i] = (Literal){LITERAL_BITS, float_quieted(median.format, 0)};

    unsigned nan = find_constant(&median, CLASS_NAN);
    if (nan < OPERANDS && find_constant(&median, CLASS_SIGNALLING_NAN) < OPERANDS &&
        ieee_mode(facts_of(rw)) != IEEE_OFF)
        return fold_signalling_nan(&median);
    if (is_constant(&median, 0) && is_constant(&median, 1) && is_constant(&median, THIRD))
        return fold_constants(&median);
    if (nan < OPERANDS)
        return keep_others(&median, nan, false);
    if (drop_infinity(&median) == CHANGED || move_constants_right(&median) == CHANGED)
        return CHANGED;
    return narrow_to_half(&median);
}

const Rule rule_math_fmed3 = {
    .info = {"math.fmed3", "simplify a median of three",
             "A quiet NaN or undef operand gives the minimum of the others. In IEEE mode a "
             "signalling NaN first or second gives the third operand, and third gives NaN. An "
             "infinity gives the maximum or minimum of the others, if those cannot be NaN. "
             "Constants move right, and three fold. Operands that are all halves make a half "
             "fmed3. In IEEE mode the third operand moves, and the call narrows, only if no "
             "operand can be a signalling NaN. gfx12 has no IEEE mode, and an unknown processor "
             "may have either. Without nsz, nothing is done that depends on whether -0 is "
             "ordered below +0."},
    .families = FAMILY(FMED3),
    .apply = simplify_median,
};
