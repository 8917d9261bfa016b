#include "rules/shuffle/selection/request.h"

#include "analysis/known_bits.h"
#include "analysis/lanes/activity.h"
#include "analysis/lanes/fusion.h"
#include "analysis/lanes/scalar_faults.h"
#include "ir/version.h"
#include "rules/shuffle/selection/build.h"
#include "rules/shuffle/selection/search.h"

enum {
    MAX_ADDRESS_DEPTH = 4,
    MAX_COUNTED_USES = 16,
    NEIGHBOURHOOD = 24, /* in instructions */
    MAX_REPEATS = 4,
    /* The back end makes a wave.shuffle that spans two halves of this many instructions. */
    TWO_HALVES_SIZE = 8 * INSTRUCTION
};

/* What lane.guard will add to the moves that replace the call. */
static void foresee_guards(Facts *facts, const Call *call, Request *request)
{
    static const Faults straying[] = {[MOVE_DPP] = FAULT_BIT(DPP_STRAYS),
                                      [MOVE_DPP8] = FAULT_BIT(DPP8_STRAYS),
                                      [MOVE_PERMLANE16] = FAULT_BIT(PERMLANE16_STRAYS),
                                      [MOVE_PERMLANEX16] = FAULT_BIT(PERMLANE16_STRAYS),
                                      [MOVE_PERMLANE64] = FAULT_BIT(PERMLANE_STRAYS),
                                      [MOVE_SWAP] = FAULT_BIT(SWAP_STRAYS)};
    LLVMValueRef source = operand(call, ROLE_SOURCE);
    Fusion fusion = estimate_fusion(facts, call->value, source);
    bool is_copied = may_be_copied(facts, call->value);
    /* The move may turn out the only one of its kind, but a written one is not put at risk. */
    if (!is_copied && call->intrinsic->family != FAMILY_DPP)
        fusion.faults &= ~FAULTS_OF_TWO_MOVES;
    fusion.faults |= facts->faults & FAULT_BIT(DPP_STRAYS);
    request->user_fuses = fusion.is_possible && !fusion.faults;
    request->guard_size = fusion.faults && waits_for_assembly(&facts->target) ? INSTRUCTION : 0;
    for (unsigned kind = 0; is_copied && kind < COUNT_OF(straying); kind++)
        request->pinned_kinds |= (uint8_t)((facts->faults & straying[kind]) != 0) << kind;
}

Request request_at(Rewriter *rw, const Call *call)
{
    Request request = empty_request(target_of(rw));
    if (!llvm_has_lane_swaps())
        request.features &= ~(Features)(FEATURE_PERMLANE16_SWAP | FEATURE_PERMLANE32_SWAP);
    request.active = active_lanes(facts_of(rw), call->value);
    /* From gfx11 on, each step between the vector and the scalar unit takes a wait. */
    request.may_test_lanes = request.generation < 11 && can_test_lanes(facts_of(rw));
    foresee_guards(facts_of(rw), call, &request);
    return request;
}

/* Code that names a DPP move or a swizzle may count on what inactive lanes give. */
int required_if_inactive(Rewriter *rw, const Call *call, const LaneMap *map)
{
    bool is_promised =
        call->intrinsic->family == FAMILY_BPERMUTE && assumes(rw, ASSUME_ACTIVE_SOURCES);
    return is_promised ? GETS_ANYTHING : map->if_inactive;
}

void request_map(Request *request, const LaneMap *map, Lanes used)
{
    if (used == low_bits(request->wave_size))
        memcpy(request->source, map->source, request->wave_size);
    else
        FOR_EACH_LANE(lane, used)
            request->source[lane] = map->source[lane];
    if (map->fill && !is_undefined(map->fill) && !LLVMIsNull(map->fill))
        request->fill = LLVMIsConstant(map->fill) ? FILL_CONSTANT : FILL_REGISTER;
}

/* The back end adds a constant as the instruction's offset, and shifts a sum in one instruction. */
static bool is_folded_away(LLVMValueRef value, LLVMOpcode opcode, unsigned depth)
{
    if (opcode == LLVMOr || opcode == LLVMAdd)
        return depth == 0 && LLVMIsConstant(LLVMGetOperand(value, 1));
    return opcode == LLVMShl && opcode_of(LLVMGetOperand(value, 0)) == LLVMAdd;
}

/* One user's share of the instructions that compute a value, in 256ths of an instruction. */
static unsigned share_of(LLVMValueRef value, unsigned depth)
{
    LLVMOpcode opcode = opcode_of(value);
    int count = opcode == LLVMCall ? 0 : lane_operand_count(opcode, INTR_NONE);
    if (count < 0)
        return 0;
    unsigned uses = 0;
    FOR_EACH_USE(use, value)
        if (++uses == MAX_COUNTED_USES)
            return 0;
    unsigned share = is_folded_away(value, opcode, depth) ? 0 : 256;
    for (int i = 0; i < count && depth < MAX_ADDRESS_DEPTH; i++)
        share += share_of(LLVMGetOperand(value, (unsigned)i), depth + 1);
    return uses ? share / uses : 0;
}

static unsigned address_size(Rewriter *rw, const Call *call)
{
    const Target *target = target_of(rw);
    unsigned size = (share_of(operand(call, ROLE_LANE), 0) * INSTRUCTION + 128) / 256;
    /* The back end folds it to a constant, whose one move is little to share. */
    if (size > 0 && is_known_constant(known_bits(facts_of(rw), operand(call, ROLE_LANE))))
        size = has_one_use(operand(call, ROLE_LANE)) ? INSTRUCTION : 0;
    if (call->intrinsic->family == FAMILY_BPERMUTE)
        return size;
    IndexField lowered = index_field(target, intrinsic_by_id(INTR_DS_BPERMUTE));
    return size + INSTRUCTION + (lowered.span != target->wave_size ? TWO_HALVES_SIZE : 0);
}

Cost cost_of_call(Rewriter *rw, const Call *call, const Request *request, Sharing sharing)
{
    if (in_families(call->intrinsic, INDEXED_SHUFFLES))
        return cost_of_bpermute(request, sharing.address_size);
    Sequence sequence = {.count = 1, .result = FROM_STEP};
    Step *step = &sequence.steps[0];
    read_move(facts_of(rw), call->value, call->intrinsic, &step->move);
    step->input = FROM_SOURCE;
    bool has_fill = has_operand(call, ROLE_OLD) && !is_undefined(operand(call, ROLE_OLD));
    step->fill = has_fill ? FROM_FILL : FROM_NOWHERE;
    return cost_of_sequence(request, &sequence);
}

bool move_alike(const Call *a, const Call *b)
{
    if (a->intrinsic != b->intrinsic ||
        LLVMGetInstructionParent(a->value) != LLVMGetInstructionParent(b->value))
        return false;
    for (unsigned i = LLVMGetNumArgOperands(a->value); i-- > 0;)
        if (i != position_of(a, ROLE_SOURCE) && argument(a, i) != argument(b, i))
            return false;
    return true;
}

/* The last operand of a call's bundles, which for a shuffle is its convergence token, or NULL. */
static LLVMValueRef token_of(LLVMValueRef value)
{
    if (!LLVMIsACallInst(value))
        return NULL;
    unsigned callee = (unsigned)LLVMGetNumOperands(value) - 1;
    return callee > LLVMGetNumArgOperands(value) ? LLVMGetOperand(value, callee - 1) : NULL;
}

bool has_other_token(const Call *call, LLVMValueRef instruction)
{
    LLVMValueRef token = token_of(call->value);
    return token && (LLVMTypeOf(instruction) == LLVMTypeOf(token) ||
                     (token_of(instruction) && token_of(instruction) != token));
}

/* The nearby calls in one direction that have this one's index. */
static unsigned count_neighbours(const Call *call, LLVMValueRef (*step)(LLVMValueRef))
{
    unsigned position = position_of(call, has_operand(call, ROLE_LANE) ? ROLE_LANE : ROLE_SELECT);
    LLVMValueRef callee = LLVMGetCalledValue(call->value);
    unsigned count = 0;
    LLVMValueRef other = step(call->value);
    for (unsigned distance = 0; other && distance < NEIGHBOURHOOD; distance++, other = step(other))
        count += LLVMIsACallInst(other) && LLVMGetCalledValue(other) == callee &&
                 LLVMGetOperand(other, position) == argument(call, position);
    return count;
}

Sharing sharing_of(Rewriter *rw, const Call *call)
{
    Sharing sharing = {0};
    unsigned registers = registers_for(result_type(call));
    bool may_share = call->intrinsic->family == FAMILY_SWIZZLE;
    if (in_families(call->intrinsic, INDEXED_SHUFFLES)) {
        sharing.address_size = address_size(rw, call);
        may_share =
            LLVMIsConstant(operand(call, ROLE_LANE)) || !has_one_use(operand(call, ROLE_LANE));
    }
    if (may_share)
        registers *= 1 + count_neighbours(call, LLVMGetNextInstruction) +
                     count_neighbours(call, LLVMGetPreviousInstruction);
    sharing.repeats = (uint8_t)(registers > 2 ? MAX_REPEATS : registers);
    return sharing;
}

/* The same move in the form that fuses, so that the code stays as its author knows it. It costs
 * less only where fusing is safe: elsewhere the author's form may be a guard. */
static bool reform_dpp(const Call *call, const Request *request, Sequence *sequence)
{
    *sequence = (Sequence){.count = 1, .result = FROM_STEP};
    sequence->steps[0] =
        (Step){plain_move(MOVE_DPP, immediate(call, ROLE_SELECT)), FROM_SOURCE, FROM_NOWHERE};
    sequence->cost = cost_of_sequence(request, sequence);
    return immediate(call, ROLE_SELECT) != DPP_IDENTITY &&
           confirm_sequence(request, sequence) != WRONG;
}

bool find_better_sequence(Rewriter *rw, const Call *call, Request *request, Cost present,
                          Sequence *better)
{
    if (call->intrinsic->family == FAMILY_DPP && reform_dpp(call, request, better))
        return better->cost.total < present.total;
    if (!in_families(call->intrinsic, INDEXED_SHUFFLES)) {
        request->may_use_lds = false;
        if (call->intrinsic->family != FAMILY_SWIZZLE)
            request->max_steps = 1;
    }
    request->max_size = size_limit(present);
    const Sequence *sequence = find_sequence(facts_of(rw), request);
    /* Few sequences read a lane, so only those pay for this question. */
    if (sequence &&
        (uses_move(sequence, MOVE_READLANE) || uses_move(sequence, MOVE_READLANE_OR_ZERO)) &&
        may_fail_as_scalar(facts_of(rw), call->value)) {
        request->guards_scalar = true;
        sequence = find_sequence(facts_of(rw), request);
    }
    if (sequence)
        *better = *sequence;
    return sequence && sequence->cost.total < present.total;
}
