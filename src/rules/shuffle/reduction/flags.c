#include "rules/shuffle/reduction/flags.h"

#include "analysis/known_bits.h"
#include "rules/shuffle/reduction/lane_inputs.h"
#include "rules/shuffle/selection/build.h"
#include "rules/wave/ballots.h"

static bool is_truth_value(LLVMValueRef value)
{
    return element_bits(LLVMTypeOf(value)) == 1;
}

/* Whether the input is one constant in some lanes, and 0 in the others. */
static bool read_flag(Facts *facts, FlagPlan *plan)
{
    LLVMValueRef input = plan->input;
    LLVMTypeRef type = LLVMTypeOf(input);
    LLVMOpcode opcode = opcode_of(input);
    if (opcode == LLVMSelect) {
        plan->is_inverted = LLVMIsNull(LLVMGetOperand(input, 1));
        plan->condition = LLVMGetOperand(input, 0);
        if (LLVMIsNull(LLVMGetOperand(input, plan->is_inverted ? 1 : 2)) &&
            constant_bits(LLVMGetOperand(input, plan->is_inverted ? 2 : 1), &plan->weight))
            return plan->weight != 0;
    }
    plan->is_inverted = false;
    plan->condition = NULL;
    if ((opcode == LLVMZExt || opcode == LLVMSExt || opcode == LLVMUIToFP) &&
        is_truth_value(LLVMGetOperand(input, 0))) {
        plan->condition = LLVMGetOperand(input, 0);
        plan->weight = opcode == LLVMSExt ? low_bits(element_bits(type)) : 1;
        return opcode != LLVMUIToFP || constant_bits(LLVMConstReal(type, 1), &plan->weight);
    }
    plan->weight = is_float_type(type) ? 0 : ~known_bits(facts, input).zero;
    return count_bits(plan->weight) == 1;
}

static bool choose_question(const Operator *op, FlagPlan *plan)
{
    LLVMTypeRef type = LLVMTypeOf(plan->input);
    bool is_negative = has_bit(plan->weight, element_bits(type) - 1);
    if (is_float_type(type)) {
        /* Sums of up to 64 ones are exact in every order, even in bfloat. */
        plan->question = ASKS_COUNT;
        return op->opcode == LLVMFAdd &&
               constant_from_bits(type, plan->weight) == LLVMConstReal(type, 1);
    }
    if (op->opcode == LLVMAdd || op->opcode == LLVMXor)
        plan->question = op->opcode == LLVMAdd ? ASKS_COUNT : ASKS_PARITY;
    else if (op->opcode == LLVMOr || op->id == INTR_LLVM_UMAX ||
             op->id == (is_negative ? INTR_LLVM_SMIN : INTR_LLVM_SMAX))
        plan->question = ASKS_ANY;
    else
        plan->question = ASKS_ALL;
    return op->opcode != LLVMMul || plan->weight == 1;
}

/* Whether each lane of a group can set only the bit of its place in that group. */
static bool holds_lane_bits(Facts *facts, const Operator *op, const FlagPlan *plan)
{
    unsigned width = element_bits(LLVMTypeOf(plan->input));
    if (plan->scope != SCOPE_GROUPS ||
        (op->opcode != LLVMOr && op->opcode != LLVMAdd && op->opcode != LLVMXor))
        return false;
    LaneOperand inputs = lane_values(facts, plan->input);
    for (unsigned i = 0; i < 2; i++) {
        FOR_EACH_LANE(lane, plan->groups[i]) {
            PartialNumber number = number_in_lane(&inputs, lane);
            uint64_t possible = (number.bits | ~number.known) & low_bits(width);
            if (possible & ~bit((unsigned)lane - trailing_zeros(plan->groups[i])))
                return false;
        }
    }
    return true;
}

static bool choose_scope(const Reduction *reduction, const LaneInputs *inputs, FlagPlan *plan)
{
    Lanes wave = low_bits(reduction->request.wave_size);
    bool fits_groups = true;
    bool is_prefix = true;
    bool is_suffix = true;
    FOR_EACH_LANE(lane, reduction->used) {
        Lanes asked = inputs->combined[lane];
        is_prefix &= asked == low_bits((unsigned)lane + 1);
        is_suffix &= asked == (wave & ~low_bits((unsigned)lane));
        unsigned group = plan->groups[0] && plan->groups[0] != asked;
        fits_groups &= !plan->groups[group] || plan->groups[group] == asked;
        plan->groups[group] = asked;
        plan->in_second |= (Lanes)group << lane;
    }
    plan->scope = fits_groups ? SCOPE_GROUPS : is_prefix ? SCOPE_PREFIX : SCOPE_SUFFIX;
    return fits_groups || is_prefix || is_suffix;
}

static unsigned size_of_plan(const Request *request, const FlagPlan *plan)
{
    const CostTable *costs = request->costs;
    unsigned answer = plan->question == ASKS_BITS                         ? 0
                      : plan->question == ASKS_COUNT && plan->weight == 1 ? 1
                                                                          : 2;
    /* The ballot is free where its comparison replaces the flag's extension. */
    unsigned operations = !plan->condition;
    unsigned masks = 0;
    if (plan->scope != SCOPE_GROUPS) {
        operations += request->wave_size / 32 + answer - 1 + (plan->scope == SCOPE_SUFFIX ? 2 : 0);
    } else if (plan->groups[1]) {
        operations += 2 * (answer + 1) + 2;
        masks = size_of_lane_mask(costs, request->wave_size, plan->in_second);
    } else {
        operations += answer + (plan->groups[0] != low_bits(request->wave_size)) + 1;
    }
    return operations * costs->operation + masks;
}

bool plan_flags(Rewriter *rw, const Reduction *reduction, Cost limit, FlagPlan *plan)
{
    Facts *facts = facts_of(rw);
    const Operator *op = reduction->op;
    *plan = (FlagPlan){.input = reduction->input};
    if (reduction->keeps_zeros || reduction->valid.key || is_vector_type(LLVMTypeOf(plan->input)))
        return false;
    LaneInputs inputs;
    trace_inputs(reduction, &inputs);
    if ((!op->is_idempotent && (inputs.repeating & reduction->used)) ||
        !choose_scope(reduction, &inputs, plan))
        return false;
    if (!read_flag(facts, plan) || !choose_question(op, plan)) {
        if (!holds_lane_bits(facts, op, plan))
            return false;
        plan->question = ASKS_BITS;
        plan->condition = NULL;
        plan->is_inverted = false;
    }
    plan->size = size_of_plan(&reduction->request, plan);
    return plan->size <= limit.size;
}

/* "All are set" is asked as "none is clear". A lane that the result does not depend on may hold
 * poison, which must not spread through the ballot. */
static LLVMValueRef build_condition(Rewriter *rw, Edit *edit, const FlagPlan *plan)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMValueRef condition = plan->condition;
    if (!condition)
        condition = LLVMBuildIsNotNull(builder, plan->input, "");
    if (plan->is_inverted != (plan->question == ASKS_ALL))
        condition = LLVMBuildNot(builder, condition, "");
    bool asks_of_all = plan->scope == SCOPE_GROUPS && !plan->groups[1] &&
                       plan->groups[0] == all_lanes(facts_of(rw));
    return asks_of_all ? condition : LLVMBuildFreeze(builder, condition, "");
}

/* `tally` is 0 if no lane is counted. For a count or a parity it is their number. */
static LLVMValueRef build_answer(Edit *edit, const FlagPlan *plan, LLVMValueRef tally)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMTypeRef type = LLVMTypeOf(plan->input);
    LLVMValueRef weight = constant_from_bits(type, plan->weight);
    if (plan->question == ASKS_ANY || plan->question == ASKS_ALL) {
        LLVMValueRef holds = plan->question == ASKS_ANY ? LLVMBuildIsNotNull(builder, tally, "")
                                                        : LLVMBuildIsNull(builder, tally, "");
        return LLVMBuildSelect(builder, holds, weight, LLVMConstNull(type), "");
    }
    if (is_float_type(type))
        return LLVMBuildUIToFP(builder, tally, type, "");
    tally = LLVMBuildIntCast2(builder, tally, type, false, "");
    if (plan->question == ASKS_PARITY)
        tally = LLVMBuildAnd(builder, tally, LLVMConstInt(type, 1, false), "");
    return plan->weight == 1 ? tally : LLVMBuildMul(builder, tally, weight, "");
}

static LLVMValueRef build_count(Rewriter *rw, Edit *edit, LLVMValueRef lanes)
{
    LLVMValueRef count = emit_intrinsic(edit, INTR_LLVM_CTPOP, LLVMTypeOf(lanes), &lanes, 1);
    return LLVMBuildTruncOrBitCast(builder_of(edit), count,
                                   LLVMInt32TypeInContext(facts_of(rw)->context), "");
}

static LLVMValueRef build_for_group(Rewriter *rw, Edit *edit, const FlagPlan *plan,
                                    LLVMValueRef ballot, Lanes group)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMTypeRef type = LLVMTypeOf(ballot);
    if (group != all_lanes(facts_of(rw)))
        ballot = LLVMBuildAnd(builder, ballot, LLVMConstInt(type, group, false), "");
    if (plan->question == ASKS_BITS) {
        if (!has_bit(group, 0))
            ballot = LLVMBuildLShr(builder, ballot,
                                   LLVMConstInt(type, trailing_zeros(group), false), "");
        return LLVMBuildIntCast2(builder, ballot, LLVMTypeOf(plan->input), false, "");
    }
    bool counts = plan->question == ASKS_COUNT || plan->question == ASKS_PARITY;
    return build_answer(edit, plan, counts ? build_count(rw, edit, ballot) : ballot);
}

/* As for a lane's rank, `result - input`. */
static bool is_made_exclusive(const FlagPlan *plan, LLVMValueRef result)
{
    LLVMValueRef user = has_one_use(result) ? LLVMGetUser(LLVMGetFirstUse(result)) : NULL;
    return user && opcode_of(user) == LLVMSub && LLVMGetOperand(user, 1) == plan->input &&
           plan->question == ASKS_COUNT;
}

LLVMValueRef build_flags(Rewriter *rw, Edit *edit, const FlagPlan *plan, LLVMValueRef result)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMValueRef condition = build_condition(rw, edit, plan);
    LLVMValueRef ballot = emit_ballot(rw, edit, condition);
    LLVMValueRef zero = constant_i32(rw, 0);
    if (plan->scope == SCOPE_SUFFIX) {
        LLVMValueRef total = build_count(rw, edit, ballot);
        return build_answer(
            edit, plan, LLVMBuildSub(builder, total, emit_count_below(rw, edit, ballot, zero), ""));
    }
    /* The user subtracts the input again. The back end cancels that against a plain add, but not
     * against mbcnt's own addend. */
    if (plan->scope == SCOPE_PREFIX && is_made_exclusive(plan, result))
        return LLVMBuildAdd(builder,
                            build_answer(edit, plan, emit_count_below(rw, edit, ballot, zero)),
                            plan->input, "");
    if (plan->scope == SCOPE_PREFIX) {
        LLVMValueRef own = LLVMBuildZExt(builder, condition, LLVMTypeOf(zero), "");
        return build_answer(edit, plan, emit_count_below(rw, edit, ballot, own));
    }
    LLVMValueRef first = build_for_group(rw, edit, plan, ballot, plan->groups[0]);
    if (!plan->groups[1])
        return first;
    LLVMValueRef second = build_for_group(rw, edit, plan, ballot, plan->groups[1]);
    return LLVMBuildSelect(builder, build_lane_condition(rw, edit, plan->in_second), second, first,
                           "");
}
