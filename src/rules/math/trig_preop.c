/* trig.preop, which hands out the bits of 2/pi that reduce a large argument of sine or cosine. */
#include "analysis/origin.h"
#include "rules/catalogue.h"
#include "rules/math/operand.h"

enum {
    SEGMENT_BITS = 53,
    SEGMENT_COUNT = 32,
    FIRST_SHIFTED_EXPONENT = 1077, /* above it, leading bits only add whole turns */
    FIRST_SCALED_EXPONENT = 1968,  /* from here the result would soon be denormal */
    SCALE = 128,
    END_OF_TABLE = 1120,
    VANISHING_SEGMENT = 4 /* from here on, some source shifts the result out of a double's range */
};

/* The fraction of 2/pi, from its first bit on. */
static const uint32_t two_over_pi[] = {
#include "rules/math/two_over_pi.def"
};

_Static_assert(sizeof two_over_pi * 8 >= END_OF_TABLE + SEGMENT_BITS, "the table is too short");

static uint64_t evaluate(uint64_t source, uint64_t segment)
{
    unsigned exponent = float_biased_exponent(DOUBLE_FORMAT, source);
    unsigned skipped = SEGMENT_BITS * (unsigned)(segment % SEGMENT_COUNT) +
                       (exponent > FIRST_SHIFTED_EXPONENT ? exponent - FIRST_SHIFTED_EXPONENT : 0);
    if (skipped >= END_OF_TABLE)
        return 0;
    FloatParts parts = {.exponent = (exponent >= FIRST_SCALED_EXPONENT ? SCALE : 0) - SEGMENT_BITS -
                                    (int)skipped};
    for (unsigned at = skipped; at < skipped + SEGMENT_BITS; at++)
        parts.significand = parts.significand << 1 | has_bit(two_over_pi[at / 32], 31 - at % 32);
    return float_pack(DOUBLE_FORMAT, parts, ROUND_TOWARD_ZERO);
}

/* The operand of an operation that changes only the sign, or NULL. */
static LLVMValueRef behind_sign_operation(Facts *facts, LLVMValueRef value)
{
    value = look_through_casts(value);
    IntrinsicId id = intrinsic_id_of(facts, value);
    if (opcode_of(value) != LLVMFNeg && id != INTR_LLVM_FABS && id != INTR_LLVM_COPYSIGN)
        return NULL;
    return LLVMGetOperand(value, 0);
}

/* Unreachable code may hold a cycle of sign operations, which has no end to go to. */
static LLVMValueRef without_sign_operations(Facts *facts, LLVMValueRef value)
{
    const unsigned max_steps = 64;
    for (unsigned steps = 0; steps < max_steps; steps++) {
        LLVMValueRef behind = behind_sign_operation(facts, value);
        if (!behind)
            return value;
        value = behind;
    }
    return NULL;
}

/* trig.preop(undef, n)  =>  n < 4 ? trig.preop(0.0, 3) : 0.0
 *
 * The source may be chosen to suit the segment. No source makes the first segments 0, but a larger
 * exponent skips bits as a later segment does, so they can all give the same. */
static Outcome choose_source(Rewriter *rw, const Call *call)
{
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMBuilderRef builder = builder_of(edit);
    LLVMTypeRef type = result_type(call);
    LLVMValueRef late_bits = LLVMBuildAnd(builder, operand(call, ROLE_INDEX),
                                          constant_i32(rw, SEGMENT_COUNT - VANISHING_SEGMENT), "");
    LLVMValueRef early = constant_from_bits(type, evaluate(0, VANISHING_SEGMENT - 1));
    return replace(edit, call->value,
                   LLVMBuildSelect(builder, LLVMBuildIsNull(builder, late_bits, ""), early,
                                   LLVMConstNull(type), ""));
}

/* trig.preop(fneg x, n)  =>  trig.preop(x, n) */
static Outcome simplify_trig_preop(Rewriter *rw, const Call *call)
{
    Literal literals[2];
    if (!read_arguments(call, literals, 2))
        return fold_to_poison(rw, call);
    if (LLVMGetTypeKind(result_type(call)) != LLVMDoubleTypeKind)
        return UNCHANGED;
    LLVMValueRef given = operand(call, ROLE_SOURCE);
    LLVMValueRef bare = without_sign_operations(facts_of(rw), given);
    if (bare && bare != given)
        return change_operand(rw, call, position_of(call, ROLE_SOURCE), bare);

    Literal source = literals[position_of(call, ROLE_SOURCE)]; /* undef counts as 0 */
    Literal segment = literals[position_of(call, ROLE_INDEX)];
    bool is_past_table = segment.kind == LITERAL_UNDEF ||
                         SEGMENT_BITS * (segment.bits % SEGMENT_COUNT) >= END_OF_TABLE;
    if (!is_past_table && (source.kind == NOT_LITERAL ||
                           (source.kind == LITERAL_BITS && segment.kind == NOT_LITERAL)))
        return UNCHANGED;
    if (is_strictfp(rw, call))
        return decline_strictfp(rw);
    if (is_past_table)
        return fold_to_bits(rw, call, 0);
    if (segment.kind == NOT_LITERAL)
        return choose_source(rw, call);
    uint64_t result = evaluate(source.bits, segment.bits);
    if (may_be_flushed(rw, result_type(call), result))
        return decline_denormal(rw);
    return fold_to_bits(rw, call, result);
}

const Rule rule_math_trig_preop = {
    .info = {"math.trig-preop", "simplify a look-up in the table of 2/pi",
             "trig.preop reads only the exponent of its double, so fneg, fabs and copysign on it "
             "go. With constants it folds to the 53 bits of 2/pi that the exponent and the "
             "segment pick. A segment that is undef or past the table gives 0, and an undef "
             "source a constant or a choice of two."},
    .families = FAMILY(TRIG_PREOP),
    .apply = simplify_trig_preop,
};
