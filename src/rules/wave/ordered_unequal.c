/* The back end compiles a wave's vote on `x < y || x > y` as one on `x != y`, which holds for NaN.
 * It gets the opposite vote right. */
#include "analysis/float_class.h"
#include "rules/catalogue.h"
#include "rules/wave/active_mask.h"
#include "rules/wave/predicate.h"

enum {
    MAX_LOGIC_DEPTH = 4
};

/* The two floats that a condition compares, once its first comparison has been met. */
typedef struct Compared {
    LLVMValueRef left;
    LLVMValueRef right;
} Compared;

static bool read_comparison(LLVMValueRef comparison, Compared *compared, Orders *accepted)
{
    LLVMValueRef left = LLVMGetOperand(comparison, 0);
    LLVMValueRef right = LLVMGetOperand(comparison, 1);
    Predicate predicate = predicate_from_number(LLVMGetFCmpPredicate(comparison));
    if (!compared->left)
        *compared = (Compared){left, right};
    bool is_same = left == compared->left && right == compared->right;
    *accepted = (is_same ? predicate : swapped(predicate)).accepted;
    return is_same || (left == compared->right && right == compared->left);
}

/* Truth values may pass through wider integers, as in HIP's `__ballot(int)`. */
static bool is_logic(LLVMValueRef value, LLVMOpcode opcode)
{
    switch (opcode) {
    case LLVMICmp:
        return LLVMIsNull(LLVMGetOperand(value, 1)) && (LLVMGetICmpPredicate(value) == LLVMIntEQ ||
                                                        LLVMGetICmpPredicate(value) == LLVMIntNE);
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
    case LLVMSelect:
    case LLVMFreeze:
    case LLVMZExt:
    case LLVMSExt:
        return true;
    default:
        return false;
    }
}

/* The orders for which a condition holds. The back end merges logic on comparisons of the same two
 * floats into one comparison, so this does too. False for any other condition. */
static bool read_condition(LLVMValueRef value, unsigned depth, Compared *compared, Orders *accepted)
{
    if (LLVMIsAConstantInt(value)) {
        *accepted = LLVMIsNull(value) ? 0 : ANY_ORDER;
        return true;
    }
    LLVMOpcode opcode = opcode_of(value);
    if (opcode == LLVMFCmp)
        return read_comparison(value, compared, accepted);
    if (depth == MAX_LOGIC_DEPTH || !is_logic(value, opcode))
        return false;
    Orders parts[3] = {0};
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(value); i++)
        if (!read_condition(LLVMGetOperand(value, i), depth + 1, compared, &parts[i]))
            return false;
    *accepted = opcode == LLVMSelect ? (parts[0] & parts[1]) | (~parts[0] & parts[2])
                : opcode == LLVMAnd  ? parts[0] & parts[1]
                : opcode == LLVMOr   ? parts[0] | parts[1]
                : opcode == LLVMICmp && LLVMGetICmpPredicate(value) == LLVMIntEQ
                    ? ANY_ORDER ^ parts[0]
                    : parts[0] ^ parts[1];
    return true;
}

static bool read_vote(const Call *call, Compared *compared, Orders *accepted)
{
    if (call->intrinsic->family == FAMILY_BALLOT)
        return read_condition(operand(call, ROLE_SOURCE), 0, compared, accepted);
    Predicate predicate;
    if (!read_predicate(call, &predicate) || !predicate.is_float)
        return false;
    *compared = (Compared){operand(call, ROLE_LEFT), operand(call, ROLE_RIGHT)};
    *accepted = predicate.accepted;
    return true;
}

static bool may_meet_nan(Facts *facts, const Call *call, Compared compared)
{
    LLVMValueRef first = argument(call, 0);
    if (opcode_of(first) == LLVMFCmp && (fast_math_flags(first) & LLVMFastMathNoNaNs))
        return false;
    return (float_classes(facts, compared.left) | float_classes(facts, compared.right)) & CLASS_NAN;
}

/* ballot(fcmp one x, y)  =>  ballot(!(fcmp one x, y)) ^ ballot(true) */
static Outcome vote_on_opposite(Rewriter *rw, const Call *call)
{
    Facts *facts = facts_of(rw);
    Compared compared = {0};
    Orders accepted;
    if (!(facts->faults & FAULT_BIT(ORDERED_UNEQUAL)) || !read_vote(call, &compared, &accepted) ||
        accepted != (LESS | GREATER) || is_vector_type(result_type(call)) ||
        !may_meet_nan(facts, call, compared))
        return UNCHANGED;
    describe(rw, "vote on the opposite, or the back end would %s",
             fault_effect(FAULT_BIT(ORDERED_UNEQUAL)));
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMBuilderRef builder = builder_of(edit);
    CallPlan plan = plan_copy(call);
    plan.new_result = true;
    if (call->intrinsic->family == FAMILY_BALLOT)
        plan_replace(&plan, ROLE_SOURCE, LLVMBuildNot(builder, operand(call, ROLE_SOURCE), ""));
    else
        plan_replace(&plan, ROLE_PREDICATE, constant_i32(rw, LLVMRealUEQ));
    LLVMValueRef others = emit_plan(edit, &plan);
    LLVMValueRef active =
        LLVMBuildIntCast2(builder, emit_active_mask(rw, edit), result_type(call), false, "");
    return replace(edit, call->value, LLVMBuildXor(builder, others, active, ""));
}

const Rule rule_wave_ordered_unequal = {
    .info =
        {"wave.ordered-unequal", "keep NaN out of a vote on unequal floats",
         "The back end of LLVM 19 to 23 lets a ballot or amdgcn.fcmp with the predicate `one` "
         "hold for NaN. Unless no operand can be NaN, such a vote becomes the active lanes "
         "less those where `ueq` holds, which costs one scalar instruction. Disabling this rule "
         "can expose the fault."},
    .phase = PHASE_FINISH,
    .families = FAMILY(BALLOT) | FAMILY(WAVE_COMPARE),
    .apply = vote_on_opposite,
};
