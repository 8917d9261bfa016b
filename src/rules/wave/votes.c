/* Votes, and reductions of a value that every lane shares. */
#include "analysis/float_class.h"
#include "analysis/known_bits.h"
#include "rules/catalogue.h"
#include "rules/lane/scalar_result.h"
#include "rules/wave/active_mask.h"
#include "rules/wave/predicate.h"

/* ballot(false)  =>  0
 * ballot.i64(c)  =>  zext(ballot.i32(c)), in wave32 */
static Outcome simplify_ballot(Rewriter *rw, const Call *call)
{
    LLVMValueRef condition = operand(call, ROLE_SOURCE);
    LLVMTypeRef type = result_type(call);
    if (LLVMIsPoison(condition))
        return fold_to(rw, call, LLVMGetPoison(type));
    if (is_known_zero(facts_of(rw), condition))
        return fold_to(rw, call, LLVMConstNull(type));
    if (target_of(rw)->wave_size != 32 || is_vector_type(type) || element_bits(type) != 64)
        return UNCHANGED;

    describe(rw, "a ballot of 32 lanes needs only 32 bits");
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    CallPlan plan = plan_copy(call);
    plan.result_type = LLVMInt32TypeInContext(facts_of(rw)->context);
    LLVMValueRef narrow = emit_plan(edit, &plan);
    return replace(edit, call->value, LLVMBuildZExt(builder_of(edit), narrow, type, ""));
}

const Rule rule_wave_ballot = {
    .info = {"wave.ballot", "fold a ballot of a constant",
             "A ballot of false is 0, and one of poison is poison. In wave32 the 64-bit form "
             "becomes the 32-bit one, extended."},
    .families = FAMILY(BALLOT),
    .apply = simplify_ballot,
};

/* wqm.vote(uniform)  =>  uniform */
static Outcome fold_quad_vote(Rewriter *rw, const Call *call)
{
    LLVMValueRef condition = operand(call, ROLE_SOURCE);
    return is_uniform_at(facts_of(rw), condition, call->value) ? fold_to(rw, call, condition)
                                                               : UNCHANGED;
}

const Rule rule_wave_wqm_vote = {
    .info = {"wave.wqm-vote", "drop a quad's vote on a uniform condition",
             "wqm.vote of a constant, or of any condition that is the same in every active lane, "
             "is that condition."},
    .families = FAMILY(WQM_VOTE),
    .apply = fold_quad_vote,
};

/* `mask == 0` or `mask != 0`. */
static bool is_test_for_any(LLVMValueRef user)
{
    LLVMIntPredicate predicate = LLVMIsAICmpInst(user) ? LLVMGetICmpPredicate(user) : LLVMIntULT;
    return (predicate == LLVMIntEQ || predicate == LLVMIntNE) &&
           (LLVMIsNull(LLVMGetOperand(user, 0)) || LLVMIsNull(LLVMGetOperand(user, 1)));
}

static bool is_only_tested_for_any(LLVMValueRef mask)
{
    FOR_EACH_USE(use, mask)
        if (!is_test_for_any(LLVMGetUser(use)))
            return false;
    return true;
}

static bool is_uniform_vote(Rewriter *rw, const Call *call)
{
    Facts *facts = facts_of(rw);
    if (call->intrinsic->family == FAMILY_BALLOT)
        return is_uniform_at(facts, operand(call, ROLE_SOURCE), call->value);
    Predicate predicate;
    return read_predicate(call, &predicate) && !(predicate.is_float && is_strictfp(rw, call)) &&
           is_uniform_at(facts, operand(call, ROLE_LEFT), call->value) &&
           is_uniform_at(facts, operand(call, ROLE_RIGHT), call->value);
}

/* What a vote is on: a truth value, or its opposite. */
typedef struct Condition {
    LLVMValueRef value;
    bool is_inverted;
} Condition;

static Condition build_condition(Edit *edit, const Call *call)
{
    if (call->intrinsic->family == FAMILY_BALLOT)
        return (Condition){operand(call, ROLE_SOURCE), false};
    uint64_t predicate = immediate(call, ROLE_PREDICATE);
    LLVMValueRef left = operand(call, ROLE_LEFT);
    LLVMValueRef right = operand(call, ROLE_RIGHT);
    LLVMBuilderRef builder = builder_of(edit);
    if (call->intrinsic->id == INTR_FCMP)
        return (Condition){LLVMBuildFCmp(builder, (LLVMRealPredicate)predicate, left, right, ""),
                           false};
    /* The back end would take a comparison of truth values through the vector unit. */
    if (element_bits(LLVMTypeOf(left)) == 1 && LLVMIsAConstantInt(right) &&
        (predicate == LLVMIntEQ || predicate == LLVMIntNE))
        return (Condition){left, (predicate == LLVMIntEQ) == (LLVMIsNull(right) != 0)};
    return (Condition){LLVMBuildICmp(builder, (LLVMIntPredicate)predicate, left, right, ""), false};
}

/* The users go in the order of uses, so none of them may name a value that they share. */
static void answer_tests(Edit *edit, LLVMValueRef mask, Condition condition)
{
    while (!is_unused(mask)) {
        LLVMValueRef test = LLVMGetUser(LLVMGetFirstUse(mask));
        LLVMValueRef answer = condition.value;
        if ((LLVMGetICmpPredicate(test) == LLVMIntEQ) != condition.is_inverted) {
            build_before(edit, test);
            answer = LLVMBuildNot(builder_of(edit), condition.value, "");
            hand_over_name(test, answer);
        }
        redirect_uses(edit, test, answer);
        erase(edit, test);
    }
}

/* ballot(uniform) != 0  =>  uniform */
static Outcome fold_uniform_vote(Rewriter *rw, const Call *call)
{
    /* In wave32 the mask has usually been extended, by wave.ballot or by the front end. */
    LLVMValueRef mask = call->value;
    if (has_one_use(mask) && opcode_of(LLVMGetUser(LLVMGetFirstUse(mask))) == LLVMZExt)
        mask = LLVMGetUser(LLVMGetFirstUse(mask));
    unsigned lanes = target_of(rw)->wave_size ? target_of(rw)->wave_size : 64;
    if (is_unused(mask) || is_vector_type(result_type(call)) ||
        element_bits(result_type(call)) < lanes || !is_only_tested_for_any(mask) ||
        !is_uniform_vote(rw, call) ||
        !is_reachable(facts_of(rw), LLVMGetInstructionParent(call->value)))
        return UNCHANGED;
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    answer_tests(edit, mask, build_condition(edit, call));
    return CHANGED;
}

const Rule rule_wave_uniform_vote = {
    .info = {"wave.uniform-vote", "answer a vote on a uniform condition without voting",
             "When a ballot, amdgcn.icmp or fcmp has uniform operands and a bit for every lane, "
             "and is only tested against 0, each test becomes the condition or its negation."},
    .families = FAMILY(BALLOT) | FAMILY(WAVE_COMPARE),
    .apply = fold_uniform_vote,
};

static LLVMValueRef emit_active_count(Rewriter *rw, Edit *edit)
{
    LLVMValueRef mask = emit_active_mask(rw, edit);
    return emit_intrinsic(edit, INTR_LLVM_CTPOP, LLVMTypeOf(mask), &mask, 1);
}

static LLVMValueRef build_repeated(Rewriter *rw, Edit *edit, const Call *call)
{
    LLVMValueRef value = operand(call, ROLE_SOURCE);
    LLVMTypeRef type = result_type(call);
    LLVMValueRef count = emit_active_count(rw, edit);
    LLVMBuilderRef builder = builder_of(edit);
    if (call->intrinsic->id == INTR_WAVE_REDUCE_FADD) {
        count = LLVMBuildIntCast2(builder, count, LLVMInt32TypeInContext(facts_of(rw)->context),
                                  false, "");
        LLVMValueRef product =
            LLVMBuildFMul(builder, value, LLVMBuildUIToFP(builder, count, type, ""), "");
        return with_flags(product, fast_math_flags(call->value));
    }
    count = LLVMBuildIntCast2(builder, count, type, false, "");
    if (call->intrinsic->id == INTR_WAVE_REDUCE_XOR)
        count = LLVMBuildAnd(builder, count, LLVMConstInt(type, 1, false), "");
    if (call->intrinsic->id == INTR_WAVE_REDUCE_SUB)
        value = LLVMBuildNeg(builder, value, "");
    return value == LLVMConstInt(type, 1, false) ? count : LLVMBuildMul(builder, value, count, "");
}

/* wave.reduce.max(uniform)  =>  uniform
 * wave.reduce.add(uniform)  =>  uniform * ctpop(ballot(true)) */
static Outcome fold_uniform_reduction(Rewriter *rw, const Call *call)
{
    IntrinsicId id = (IntrinsicId)call->intrinsic->id;
    LLVMValueRef value = operand(call, ROLE_SOURCE);
    LLVMTypeRef type = result_type(call);
    bool on_floats =
        id == INTR_WAVE_REDUCE_FADD || id == INTR_WAVE_REDUCE_FMIN || id == INTR_WAVE_REDUCE_FMAX;
    /* The order in which fsub takes the lanes, and so the sign of a zero, is not documented. */
    if (id == INTR_WAVE_REDUCE_FSUB || is_vector_type(type) || element_bits(type) == 0 ||
        on_floats != is_float_type(type) || (on_floats && is_strictfp(rw, call)) ||
        !is_uniform_at(facts_of(rw), value, call->value))
        return UNCHANGED;
    if (is_needed_as_scalar(facts_of(rw), call, value))
        return decline_vector_register(rw);
    bool counts_lanes = id == INTR_WAVE_REDUCE_ADD || id == INTR_WAVE_REDUCE_SUB ||
                        id == INTR_WAVE_REDUCE_XOR || id == INTR_WAVE_REDUCE_FADD;
    if (counts_lanes && is_undefined(value))
        return fold_to(rw, call, LLVMIsPoison(value) ? value : LLVMConstNull(type));
    if (!counts_lanes || LLVMIsNull(value))
        return fold_to(rw, call, value);
    if (on_floats && !(fast_math_flags(call->value) & LLVMFastMathAllowReassoc))
        rely_on(rw, ASSUME_REASSOC);
    Edit *edit = begin_edit(rw);
    return edit ? replace(edit, call->value, build_repeated(rw, edit, call)) : UNCHANGED;
}

const Rule rule_wave_uniform_reduce = {
    .info = {"wave.uniform-reduce", "reduce a uniform value without visiting the lanes",
             "The minimum, maximum, and and or of a uniform value over the wave are that value. "
             "Its sum, difference and xor follow from the number of active lanes. A float sum "
             "needs reassoc, the flag or the assumption."},
    .families = FAMILY(WAVE_REDUCE),
    .may_assume = ASSUME_REASSOC,
    .apply = fold_uniform_reduction,
};
