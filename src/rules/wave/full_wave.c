/* What is simpler where every lane is active. */
#include "analysis/effects.h"
#include "analysis/float_class.h"
#include "analysis/known_bits.h"
#include "analysis/lanes/activity.h"
#include "analysis/lanes/lane_values.h"
#include "analysis/lanes/scalar_faults.h"
#include "engine/assertions.h"
#include "rules/catalogue.h"
#include "rules/shuffle/reduction/reduction.h"

enum {
    MAX_DISTANCE = 64, /* to a shuffle, in instructions */
    /* The back end's loop runs at least this many instructions for each lane. */
    LOOP_BODY = 6
};

static bool is_shuffle(Facts *facts, LLVMValueRef instruction)
{
    const Intrinsic *intrinsic = intrinsic_of(facts, instruction);
    return intrinsic && in_families(intrinsic, SELECTED_SHUFFLES);
}

/* Whether the same lanes are sure to run a shuffle. A call on the way there might not return. */
static bool is_beside_shuffle(Facts *facts, LLVMValueRef instruction)
{
    LLVMValueRef before = instruction;
    LLVMValueRef after = instruction;
    for (unsigned distance = 0; distance < MAX_DISTANCE && (before || after); distance++) {
        before = before ? LLVMGetPreviousInstruction(before) : NULL;
        after = after ? LLVMGetNextInstruction(after) : NULL;
        if ((before && is_shuffle(facts, before)) || (after && is_shuffle(facts, after)))
            return true;
        if (after && LLVMIsACallInst(after) && !is_removable(facts, after))
            after = NULL;
    }
    return false;
}

/* full-waves speaks only of shuffles. */
static bool has_all_lanes(Rewriter *rw, LLVMValueRef instruction)
{
    Facts *facts = facts_of(rw);
    if (!facts->target.wave_size || !can_test_lanes(facts))
        return false;
    return is_wave_full(facts, instruction) ||
           (assumes(rw, ASSUME_FULL_WAVES) && !may_kill_lanes(facts) &&
            is_beside_shuffle(facts, instruction) &&
            active_lanes(facts, instruction) == all_lanes(facts));
}

/* ballot(true)  =>  -1, so that mbcnt of it is the lane id */
static Outcome fold_active_mask(Rewriter *rw, const Call *call)
{
    Facts *facts = facts_of(rw);
    LLVMTypeRef type = result_type(call);
    if (is_vector_type(type) || element_bits(type) > 64 ||
        known_bits(facts, operand(call, ROLE_SOURCE)).min == 0 || !has_all_lanes(rw, call->value))
        return UNCHANGED;
    if (has_assertions(facts->function))
        return decline(rw, "this may be the very test that the wave is full");
    if (may_hide_scalar_fault(facts, call->value))
        return decline(rw, "the back end may run this block with no lane active");
    return fold_to(rw, call,
                   constant_from_bits(type, all_lanes(facts) & low_bits(element_bits(type))));
}

const Rule rule_wave_full_mask = {
    .info = {"wave.full-mask", "know the active lanes of a full wave",
             "Where every lane is active, a ballot of true is a constant, and so mbcnt of it is "
             "the lane id. Under full-waves that holds beside a shuffle. Functions that "
             "--assert-assumptions has changed are left alone."},
    .families = FAMILY(BALLOT),
    .may_assume = ASSUME_WAVE_ALIGNED | ASSUME_FULL_WAVES,
    .apply = fold_active_mask,
};

/* NULL for fsub, whose order is not documented. */
static const Operator *operator_of_reduction(IntrinsicId id)
{
    static const struct {
        IntrinsicId reduction;
        LLVMOpcode opcode;
        IntrinsicId callee;
    } table[] = {
        {INTR_WAVE_REDUCE_ADD, LLVMAdd, INTR_NONE},
        {INTR_WAVE_REDUCE_SUB, LLVMAdd, INTR_NONE},
        {INTR_WAVE_REDUCE_AND, LLVMAnd, INTR_NONE},
        {INTR_WAVE_REDUCE_OR, LLVMOr, INTR_NONE},
        {INTR_WAVE_REDUCE_XOR, LLVMXor, INTR_NONE},
        {INTR_WAVE_REDUCE_MIN, LLVMCall, INTR_LLVM_SMIN},
        {INTR_WAVE_REDUCE_MAX, LLVMCall, INTR_LLVM_SMAX},
        {INTR_WAVE_REDUCE_UMIN, LLVMCall, INTR_LLVM_UMIN},
        {INTR_WAVE_REDUCE_UMAX, LLVMCall, INTR_LLVM_UMAX},
        {INTR_WAVE_REDUCE_FADD, LLVMFAdd, INTR_NONE},
        {INTR_WAVE_REDUCE_FMIN, LLVMCall, INTR_LLVM_MINNUM},
        {INTR_WAVE_REDUCE_FMAX, LLVMCall, INTR_LLVM_MAXNUM},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].reduction == id)
            return operator_with(table[i].opcode, table[i].callee);
    return NULL;
}

/* The result is needed in one lane. Moves lead towards the first or the last, by processor. */
static bool plan_for_one_lane(Rewriter *rw, const Reduction *whole, Reduction *best)
{
    unsigned size = target_of(rw)->wave_size;
    Cost limit = cost_of_size(size * LOOP_BODY * INSTRUCTION);
    bool found = false;
    for (unsigned lane = 0; lane < size; lane += size - 1) {
        Reduction plan = *whole;
        plan.used = bit(lane);
        if (plan_reduction(rw, &plan, limit)) {
            *best = plan;
            limit = plan.cost;
            found = true;
        }
    }
    return found;
}

/* wave.reduce.add(v)  =>  v += dpp(v), ... readlane(v, last) */
static Outcome reduce_by_moves(Rewriter *rw, const Call *call)
{
    Facts *facts = facts_of(rw);
    const Operator *op = operator_of_reduction((IntrinsicId)call->intrinsic->id);
    LLVMValueRef value = operand(call, ROLE_SOURCE);
    LLVMTypeRef type = result_type(call);
    if (!op || is_vector_type(type) || (element_bits(type) != 32 && element_bits(type) != 64) ||
        is_float_type(type) != (op->rounds || op->skips_nans) ||
        (is_float_type(type) && is_strictfp(rw, call)) || is_uniform_at(facts, value, call->value))
        return UNCHANGED;
    if (!has_all_lanes(rw, call->value))
        return decline(rw,
                       "the wave is not known to be full, so the back end loops over its lanes");

    Reduction whole = reduction_in_groups(rw, call->value, op, value, facts->target.wave_size);
    Reduction plan;
    if (op->rounds) {
        whole.flags = fast_math_flags(call->value) & LLVMFastMathAllowReassoc;
        rely_on(rw, whole.flags ? 0 : ASSUME_REASSOC);
    }
    Edit *edit = plan_for_one_lane(rw, &whole, &plan) ? begin_edit(rw) : NULL;
    if (!edit)
        return UNCHANGED;
    LLVMValueRef read[] = {build_reduction(rw, edit, &plan),
                           constant_i32(rw, trailing_zeros(plan.used))};
    LLVMValueRef result = emit_intrinsic(edit, INTR_READLANE, type, read, COUNT_OF(read));
    if (call->intrinsic->id == INTR_WAVE_REDUCE_SUB)
        result = LLVMBuildNeg(builder_of(edit), result, "");
    return replace(edit, call->value, result);
}

const Rule rule_wave_full_reduce = {
    .info = {"wave.full-reduce", "reduce a full wave by moves instead of a loop over its lanes",
             "Where every lane is active, wave.reduce of 32 or 64 bits becomes five or six steps "
             "between registers and a readlane, whatever strategy it names. A float sum needs "
             "reassoc, the flag or the assumption, and fsub stays."},
    .phase = PHASE_IDIOMS,
    .families = FAMILY(WAVE_REDUCE),
    .needs = FEATURE_DPP,
    .may_assume = ASSUME_WAVE_ALIGNED | ASSUME_FULL_WAVES | ASSUME_REASSOC,
    .apply = reduce_by_moves,
};
