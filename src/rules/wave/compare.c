/* amdgcn.icmp and amdgcn.fcmp, which give the mask of the active lanes where a comparison holds. */
#include "rules/catalogue.h"
#include "rules/wave/active_mask.h"
#include "rules/wave/predicate.h"

static Outcome fold_to_active_mask(Rewriter *rw, const Call *call)
{
    describe(rw, "a comparison that always holds gives the active lanes");
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMValueRef mask = emit_active_mask(rw, edit);
    copy_call_metadata(call->value, mask);
    return replace(edit, call->value,
                   LLVMBuildIntCast2(builder_of(edit), mask, result_type(call), false, ""));
}

static void plan_predicate(Rewriter *rw, CallPlan *plan, Predicate predicate)
{
    plan->intrinsic = intrinsic_by_id(predicate.is_float ? INTR_FCMP : INTR_ICMP);
    plan_replace(plan, ROLE_PREDICATE, constant_i32(rw, predicate_number(predicate)));
}

/* icmp(1, x, lt)  =>  icmp(x, 1, gt) */
static Outcome swap_operands(Rewriter *rw, const Call *call, Predicate predicate)
{
    CallPlan plan = plan_copy(call);
    for (unsigned i = 0; i < 2; i++) {
        plan.arguments[i] = argument(call, 1 - i);
        plan.source[i] = (uint8_t)(1 - i);
    }
    plan_predicate(rw, &plan, swapped(predicate));
    describe(rw, "move a comparison's constant to the right");
    return replace_with_plan(rw, &plan);
}

/* The type in which the hardware compares values of this type, or NULL. */
static LLVMTypeRef compared_type(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMHalfTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind)
        return type;
    unsigned width = kind == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
    if (width <= 1 || width > 64)
        return NULL;
    return LLVMIntTypeInContext(LLVMGetTypeContext(type), width <= 16 ? 16 : width <= 32 ? 32 : 64);
}

/* icmp(zext(a < b), 0, ne)  =>  icmp(a, b, lt) */
static Outcome absorb(Rewriter *rw, const Call *call, LLVMValueRef comparison, bool invert)
{
    Predicate predicate =
        predicate_from_number(LLVMIsAFCmpInst(comparison) ? LLVMGetFCmpPredicate(comparison)
                                                          : LLVMGetICmpPredicate(comparison));
    if (invert)
        predicate = inverted(predicate);
    if (predicate.is_float && is_strictfp(rw, call))
        return decline(rw, "under strictfp the comparison must stay as it is");
    /* The back end has no instruction for these two. */
    if (predicate.accepted == 0)
        return fold_to(rw, call, LLVMConstNull(result_type(call)));
    if (predicate.accepted == ANY_ORDER)
        return fold_to_active_mask(rw, call);
    if (predicate.is_float && predicate.accepted == (LESS | GREATER) &&
        (facts_of(rw)->faults & FAULT_BIT(ORDERED_UNEQUAL)))
        return decline(rw, "the back end would %s", fault_effect(FAULT_BIT(ORDERED_UNEQUAL)));
    LLVMTypeRef type = compared_type(LLVMTypeOf(LLVMGetOperand(comparison, 0)));
    if (!type)
        return decline(rw, "the hardware does not compare values of this type");
    /* In unreachable code a comparison may test its own result. */
    if (!is_reachable(facts_of(rw), LLVMGetInstructionParent(call->value)))
        return UNCHANGED;

    describe(rw, "compare directly instead of testing a comparison's result");
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    CallPlan plan = plan_copy(call);
    for (unsigned i = 0; i < 2; i++) {
        LLVMValueRef side = LLVMGetOperand(comparison, i);
        if (!predicate.is_float)
            side = LLVMBuildIntCast2(builder_of(edit), side, type, predicate.is_signed, "");
        plan_set(&plan, i, side, ARGUMENT_REPLACED);
    }
    plan_predicate(rw, &plan, predicate);
    return replace(edit, call->value, emit_plan(edit, &plan));
}

/* icmp(zext(c), 1, eq)  =>  icmp(zext(c), 0, ne) */
static Outcome test_against_zero(Rewriter *rw, const Call *call, Predicate predicate)
{
    CallPlan plan = plan_copy(call);
    plan_replace(&plan, ROLE_RIGHT, LLVMConstNull(LLVMTypeOf(operand(call, ROLE_RIGHT))));
    plan_predicate(rw, &plan, inverted(predicate));
    describe(rw, "test a truth value against zero");
    return replace_with_plan(rw, &plan);
}

static Outcome simplify_truth_test(Rewriter *rw, const Call *call, Predicate predicate)
{
    LLVMValueRef left = operand(call, ROLE_LEFT);
    LLVMValueRef right = operand(call, ROLE_RIGHT);
    LLVMOpcode opcode = opcode_of(left);
    bool is_extended = opcode == LLVMZExt || opcode == LLVMSExt;
    LLVMValueRef truth = is_extended ? LLVMGetOperand(left, 0) : left;
    if ((predicate.accepted != EQUAL && predicate.accepted != (LESS | GREATER)) ||
        element_bits(LLVMTypeOf(truth)) != 1 || !LLVMIsAConstantInt(right))
        return UNCHANGED;
    if (LLVMIsNull(right))
        return LLVMIsACmpInst(truth) ? absorb(rw, call, truth, predicate.accepted == EQUAL)
                                     : UNCHANGED;
    LLVMTypeRef type = LLVMTypeOf(right);
    LLVMValueRef yes = opcode == LLVMSExt ? LLVMConstAllOnes(type) : LLVMConstInt(type, 1, false);
    return right == yes && (predicate.accepted == EQUAL || LLVMIsACmpInst(truth))
               ? test_against_zero(rw, call, predicate)
               : UNCHANGED;
}

/* Beside a constant, an undefined operand may as well be 0. */
static LLVMValueRef defined_beside(LLVMValueRef value, LLVMValueRef other)
{
    return is_undefined(value) && LLVMIsConstant(other) ? LLVMConstNull(LLVMTypeOf(value)) : value;
}

static Outcome simplify_compare(Rewriter *rw, const Call *call)
{
    Predicate predicate;
    if (!read_predicate(call, &predicate))
        return UNCHANGED;
    LLVMValueRef left = operand(call, ROLE_LEFT);
    LLVMValueRef right = operand(call, ROLE_RIGHT);
    if (!predicate.is_float || !is_strictfp(rw, call)) {
        Orders possible = possible_orders(facts_of(rw), predicate, defined_beside(left, right),
                                          defined_beside(right, left));
        if ((possible & predicate.accepted) == 0) {
            describe(rw, "a comparison that never holds gives no lanes");
            return fold_to(rw, call, LLVMConstNull(result_type(call)));
        }
        if ((possible & ~predicate.accepted) == 0)
            return fold_to_active_mask(rw, call);
    }
    if (LLVMIsConstant(left) && !LLVMIsConstant(right))
        return swap_operands(rw, call, predicate);
    return predicate.is_float ? UNCHANGED : simplify_truth_test(rw, call, predicate);
}

const Rule rule_wave_compare = {
    .info = {"wave.compare", "simplify a comparison across the wave",
             "amdgcn.icmp and fcmp give 0 when known false, and ballot(true) when known true. A "
             "constant moves to the right. A test that an extended i1 is true becomes a test "
             "against 0, and that absorbs a comparison of half, float, double, or integers of 2 "
             "to 64 bits, which widen to 16, 32 or 64. An invalid predicate stays."},
    .families = FAMILY(WAVE_COMPARE),
    .apply = simplify_compare,
};
