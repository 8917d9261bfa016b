#include "rules/shuffle/selection/move_costs.h"

#include "rules/shuffle/neighbours.h"
#include "target/registers.h"

enum {
    MAX_ADDRESS_DEPTH = 4,
    MAX_COUNTED_USES = 16,
    MAX_REPEATS = 4,
    SHARE_OF_ONE = 64 /* shares of an address are summed this much finer than sizes */
};

static unsigned shared(const Request *request, unsigned size)
{
    return size / request->repeats;
}

static bool has_two_literals(uint64_t selectors)
{
    uint32_t low = (uint32_t)selectors;
    uint32_t high = (uint32_t)(selectors >> 32);
    return low != high && !is_inline_constant(low) && !is_inline_constant(high);
}

Cost cost_of_move(const Request *request, const Move *move)
{
    const CostTable *costs = request->costs;
    switch ((MoveKind)move->kind) {
    case MOVE_DPP:
        return cost_of_size(costs->dpp);
    case MOVE_DPP8:
        return cost_of_size(costs->dpp8);
    case MOVE_PERMLANE16:
    case MOVE_PERMLANEX16:
        return cost_of_size(costs->permlane16 + (has_two_literals(move->control)
                                                     ? shared(request, costs->second_literal)
                                                     : 0));
    case MOVE_PERMLANE64:
        return cost_of_size(costs->permlane64);
    case MOVE_SWAP:
        return cost_of_size(costs->swap + shared(request, costs->swap_wait));
    case MOVE_READLANE:
        return cost_of_size(costs->readlane);
    case MOVE_READLANE_OR_ZERO:
        return cost_of_size(costs->readlane + costs->lane_test);
    case MOVE_SWIZZLE:
        return cost_through_lds(costs, request->repeats);
    default:
        return cost_of_size(
            costs->select +
            shared(request, size_of_lane_mask(costs, request->wave_size, move->control)));
    }
}

static bool is_scalar(const Sequence *sequence, unsigned from)
{
    if (from < FROM_STEP)
        return false;
    MoveKind kind = (MoveKind)sequence->steps[from - FROM_STEP].move.kind;
    return kind == MOVE_READLANE || kind == MOVE_READLANE_OR_ZERO;
}

bool ends_in_fusing_form(const Request *request, const Sequence *sequence)
{
    if (sequence->count == 0)
        return false;
    const Step *step = &sequence->steps[sequence->count - 1];
    const Move *move = &step->move;
    if (move->kind != MOVE_DPP || (step->fill != FROM_NOWHERE && step->fill != FROM_FILL))
        return false;
    if (step->fill == FROM_FILL && request->fill_fuses)
        return true;
    return (move->row_mask & move->bank_mask) == FULL_MASK &&
           (move->zero_fills || (step->fill == FROM_FILL && request->fill == FILL_ZERO));
}

/* Copies that bring a step's operands into the registers where it needs them. */
static unsigned size_of_copies(const Request *request, const Sequence *sequence, const Step *step)
{
    unsigned copies = is_scalar(sequence, step->input) + is_scalar(sequence, step->fill);
    if (step->move.kind == MOVE_SELECT)
        return copies * request->costs->scalar_in_select;
    copies += step->input == FROM_SOURCE && has_bit(request->pinned_kinds, step->move.kind);
    /* A move overwrites its fill. */
    copies +=
        step->fill == FROM_SOURCE || (step->fill == FROM_FILL && request->fill != FILL_REGISTER);
    return copies * request->costs->copy;
}

/* The waits within a sequence. The first is not counted, since ds.bpermute waited for its address
 * too. */
static unsigned size_of_waits(const Request *request, const Sequence *sequence)
{
    const CostTable *costs = request->costs;
    /* A scalar result of two words mostly goes back to vector registers: the copy waits for the
     * read, and the user for the copy. Without a scalar wait, the two words fill each other's
     * slots. */
    if (costs->scalar_wait && request->repeats == 2 && is_scalar(sequence, sequence->result))
        return shared(request, costs->scalar_wait) + 2u * costs->delay_slot;
    if (sequence->count < 2)
        return 0;
    /* The moves wait for each other. Without a swizzle's own wait among them, the first also waits
     * for its source, and the user for the last. */
    unsigned delayed =
        uses_move(sequence, MOVE_SWIZZLE) ? sequence->count - 1u : sequence->count + 1u;
    return shared(request, (sequence->count - 2u) * costs->dpp_wait) + delayed * costs->delay_slot;
}

Cost cost_of_sequence(const Request *request, const Sequence *sequence)
{
    const CostTable *costs = request->costs;
    Cost cost = cost_of_size(size_of_waits(request, sequence));
    /* The guard's copy waits for the read, and the user for the copy. */
    if (request->guards_scalar && is_scalar(sequence, sequence->result))
        cost = add_costs(cost,
                         cost_of_size(costs->copy + costs->scalar_wait + 2u * costs->delay_slot));
    unsigned unfused = sequence->count;
    if (ends_in_fusing_form(request, sequence)) {
        unfused -= request->user_fuses;
        cost = add_costs(cost, cost_of_size(request->user_fuses ? costs->dpp - FUSION_BONUS
                                                                : request->guard_size));
    }
    for (unsigned i = 0; i < unfused; i++) {
        const Step *step = &sequence->steps[i];
        if (first_of_swap(sequence, i) == i)
            cost = add_costs(cost, cost_of_move(request, &step->move));
        cost = add_costs(cost, cost_of_size(size_of_copies(request, sequence, step)));
    }
    return cost;
}

Cost cost_when_fused(const Request *request, const Sequence *sequence)
{
    bool fuses =
        request->user_fuses && request->repeats == 1 && ends_in_fusing_form(request, sequence);
    unsigned saved = fuses ? request->costs->dpp - FUSION_BONUS : 0;
    return (Cost){sequence->cost.size - saved, sequence->cost.total - saved};
}

/* The back end adds a constant as the instruction's offset, and shifts a sum in one instruction. */
static bool is_folded_away(LLVMValueRef value, LLVMOpcode opcode, unsigned depth)
{
    if (opcode == LLVMOr || opcode == LLVMAdd)
        return depth == 0 && LLVMIsConstant(LLVMGetOperand(value, 1));
    return opcode == LLVMShl && opcode_of(LLVMGetOperand(value, 0)) == LLVMAdd;
}

/* One user's share of the instructions that compute a value. */
static unsigned share_of(const CostTable *costs, LLVMValueRef value, unsigned depth)
{
    LLVMOpcode opcode = opcode_of(value);
    int count = opcode == LLVMCall ? 0 : lane_operand_count(opcode, INTR_NONE);
    if (count < 0)
        return 0;
    unsigned uses = 0;
    FOR_EACH_USE(use, value)
        if (++uses == MAX_COUNTED_USES)
            return 0;
    unsigned share = is_folded_away(value, opcode, depth) ? 0 : costs->operation * SHARE_OF_ONE;
    for (int i = 0; i < count && depth < MAX_ADDRESS_DEPTH; i++)
        share += share_of(costs, LLVMGetOperand(value, (unsigned)i), depth + 1);
    return uses ? share / uses : 0;
}

static unsigned address_size(Rewriter *rw, const Call *call)
{
    const Target *target = target_of(rw);
    const CostTable *costs = costs_of(target);
    LLVMValueRef index = operand(call, ROLE_LANE);
    unsigned size = (share_of(costs, index, 0) + SHARE_OF_ONE / 2) / SHARE_OF_ONE;
    /* A constant index takes one move, which is not worth counting if several calls share it. */
    if (size > 0 && is_known_to_be_constant(facts_of(rw), index))
        size = has_one_use(index) ? costs->copy : 0;
    if (call->intrinsic->family == FAMILY_BPERMUTE)
        return size;
    /* wave.shuffle shifts its index into an address. */
    IndexField lowered = index_field(target, intrinsic_by_id(INTR_DS_BPERMUTE));
    return size + costs->operation + (lowered.span != target->wave_size ? costs->both_halves : 0);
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
        registers *= 1 + count_neighbours(call, 2);
    sharing.repeats = (uint8_t)(registers > 2 ? MAX_REPEATS : registers);
    return sharing;
}

Cost cost_of_call(Rewriter *rw, const Call *call, const Request *request, Sharing sharing)
{
    if (in_families(call->intrinsic, INDEXED_SHUFFLES)) {
        /* Other work fills the delay slots of about half of an address. */
        unsigned delays = sharing.address_size * request->costs->delay_slot / INSTRUCTION / 2;
        return add_costs(cost_through_lds(request->costs, request->repeats),
                         cost_of_size(sharing.address_size + delays));
    }
    Move move;
    read_move(facts_of(rw), call->value, call->intrinsic, &move);
    bool has_fill = has_operand(call, ROLE_OLD) && !is_undefined(operand(call, ROLE_OLD));
    Sequence sequence = one_move(move, has_fill ? FROM_FILL : FROM_NOWHERE);
    return cost_of_sequence(request, &sequence);
}
