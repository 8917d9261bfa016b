/* Instructions and blocks are the nodes of one walk. A block's value is a condition that is false
 * in the lanes that cannot reach it. Nothing is known of a phi that closes a cycle, so the nodes
 * depend on each other without cycles, and no answer depends on the order of the questions. */
#include "analysis/lanes/lane_values.h"

#include "analysis/known_bits.h"
#include "analysis/lanes/activity.h"
#include "analysis/lanes/wave_ids.h"
#include "ir/version.h"

enum {
    MAX_PHI_ENTRIES = 16,
    MAX_SWITCH_CASES = 64,
    LONG_PATH = 64,
    MAX_DEPTH = 12
};

typedef struct RememberedOperation {
    LaneOperation operation;
    const LaneValues *result;
} RememberedOperation;

/* On a long chain, a value that only the next node uses is handed to it rather than stored. */
typedef struct Handover {
    LLVMValueRef value;
    const LaneValues *lanes; /* NULL, or `storage` */
    LaneValues storage;
} Handover;

/* One try at a node. It fails if it needs others, which then lie on the path. */
typedef struct Evaluation {
    Facts *facts;
    Handover *handover; /* may be NULL */
    unsigned depth;
    bool reads_once; /* each operand, so that those without another use need not be stored */
    bool was_handed_value;
    bool hands_over;
    bool incomplete;
} Evaluation;

static const LaneOperand nothing_known = {0};

/* 0 for anything but an integer that we follow. */
static unsigned followed_width(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    unsigned width = LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
    return width <= 64 ? width : 0;
}

static LaneOperand constant_operand(uint64_t bits, unsigned width)
{
    return (LaneOperand){.everywhere = {bits, low_bits(width)}};
}

static LaneOperand evaluate(Evaluation *evaluation, LLVMValueRef node);

static void store(Facts *facts, LLVMValueRef node, const LaneValues *lanes)
{
    MapValue *slot = map_insert(facts->memory, &facts->lanes.values, node);
    if (slot)
        slot->constant = lanes;
}

/* Puts a node on the path, and tries it at once, which saves its user a second try. Every recursion
 * passes through here, at most MAX_DEPTH deep. */
static LaneOperand new_input(Evaluation *user, LLVMValueRef node)
{
    Facts *facts = user->facts;
    ValueList *path = &facts->lanes.value_path;
    Evaluation evaluation = {facts, .depth = user->depth + 1};
    if (VEC_PUSH(facts->memory, path, node) && !user->incomplete && user->depth < MAX_DEPTH) {
        const LaneValues *lanes = evaluate(&evaluation, node).lanes;
        if (!evaluation.incomplete) {
            path->count--;
            if (!user->reads_once || !has_one_use(node))
                store(facts, node, lanes);
            return (LaneOperand){.lanes = lanes};
        }
    }
    user->incomplete = true;
    return nothing_known;
}

static LaneOperand input(Evaluation *evaluation, LLVMValueRef value)
{
    LaneCache *cache = &evaluation->facts->lanes;
    const MapValue *known = map_find(&cache->values, value);
    if (known)
        return (LaneOperand){.lanes = known->constant};
    if (evaluation->handover && evaluation->handover->value == value) {
        evaluation->was_handed_value = true;
        return (LaneOperand){.lanes = evaluation->handover->lanes};
    }
    if (LLVMIsAInstruction(value))
        return followed_width(value) ? new_input(evaluation, value) : nothing_known;
    if (!LLVMIsAConstantInt(value))
        return LLVMValueIsBasicBlock(value) ? new_input(evaluation, value) : nothing_known;
    unsigned width = followed_width(value);
    return width ? constant_operand(LLVMConstIntGetZExtValue(value), width) : nothing_known;
}

static bool says_nothing(const LaneOperand *operand)
{
    return !operand->lanes && !operand->everywhere.known;
}

static const LaneValues *compute(Evaluation *evaluation, const LaneOperation *operation)
{
    Facts *facts = evaluation->facts;
    LaneValues values;
    bool is_new;
    if (!evaluate_in_lanes(operation, &values))
        return NULL;
    if (evaluation->hands_over)
        return memcpy(&evaluation->handover->storage, &values, sizeof values);
    return memo_find(facts->memory, &facts->lanes.distinct_values, &values, sizeof values,
                     sizeof values, &is_new);
}

static LaneOperand apply(Evaluation *evaluation, LaneOperation *operation)
{
    Facts *facts = evaluation->facts;
    const LaneOperand *operands = operation->operands;
    LLVMOpcode opcode = (LLVMOpcode)operation->integer.opcode;
    bool knows_by_itself = opcode == LLVMCall || opcode == LLVMZExt || opcode == MAY_BE_TRUE;
    if (evaluation->incomplete || (!knows_by_itself && says_nothing(&operands[0]) &&
                                   says_nothing(&operands[1]) && says_nothing(&operands[2])))
        return nothing_known;
    operation->wave_size = (uint16_t)facts->target.wave_size;
    if (evaluation->was_handed_value || evaluation->hands_over)
        return (LaneOperand){.lanes = compute(evaluation, operation)};
    bool is_new;
    RememberedOperation *entry = memo_find(facts->memory, &facts->lanes.operations, operation,
                                           sizeof *operation, sizeof *entry, &is_new);
    if (is_new)
        entry->result = compute(evaluation, operation);
    return (LaneOperand){.lanes = entry ? entry->result : NULL};
}

static LaneOperand combine(Evaluation *evaluation, LLVMOpcode opcode, unsigned width, LaneOperand a,
                           LaneOperand b, LaneOperand c)
{
    LaneOperation operation = {.integer = {.opcode = (uint16_t)opcode,
                                           .detail = opcode == LLVMICmp ? LLVMIntEQ : 0,
                                           .width = (uint8_t)(opcode == LLVMICmp ? 1 : width),
                                           .operand_width = (uint8_t)width},
                               .operands = {a, b, c}};
    return apply(evaluation, &operation);
}

static LaneOperand logic(Evaluation *evaluation, LLVMOpcode opcode, LaneOperand a, LaneOperand b)
{
    return combine(evaluation, opcode, 1, a, b, nothing_known);
}

static LaneOperand negate(Evaluation *evaluation, LaneOperand condition)
{
    return logic(evaluation, LLVMXor, condition, constant_operand(1, 1));
}

static LaneOperand switch_goes_to(Evaluation *evaluation, LLVMValueRef terminator,
                                  LLVMBasicBlockRef to)
{
    LLVMValueRef selector = LLVMGetOperand(terminator, 0);
    unsigned count = LLVMGetNumSuccessors(terminator);
    unsigned width = followed_width(selector);
    if (count > MAX_SWITCH_CASES || !width)
        return nothing_known;
    LaneOperand selected = input(evaluation, selector);
    bool is_default = LLVMGetSuccessor(terminator, 0) == to;
    LaneOperand matches = constant_operand(0, 1);
    for (unsigned i = 1; i < count; i++)
        if ((LLVMGetSuccessor(terminator, i) == to) != is_default)
            matches =
                logic(evaluation, LLVMOr, matches,
                      combine(evaluation, LLVMICmp, width, selected,
                              input(evaluation, switch_case_value(terminator, i)), nothing_known));
    return is_default ? negate(evaluation, matches) : matches;
}

static LaneOperand branch_goes_to(Evaluation *evaluation, LLVMValueRef terminator,
                                  LLVMBasicBlockRef to)
{
    if (LLVMIsASwitchInst(terminator))
        return switch_goes_to(evaluation, terminator, to);
    if (!is_conditional_branch(terminator) ||
        LLVMGetSuccessor(terminator, 0) == LLVMGetSuccessor(terminator, 1))
        return nothing_known;
    LaneOperand condition = input(evaluation, LLVMGetCondition(terminator));
    return LLVMGetSuccessor(terminator, 0) == to ? condition : negate(evaluation, condition);
}

static LaneOperand may_take_edge(Evaluation *evaluation, LLVMBasicBlockRef from,
                                 LLVMBasicBlockRef to)
{
    LaneOperand arrives = input(evaluation, LLVMBasicBlockAsValue(from));
    LaneOperand leaves = branch_goes_to(evaluation, LLVMGetBasicBlockTerminator(from), to);
    return logic(evaluation, MAY_BE_TRUE, logic(evaluation, LLVMAnd, arrives, leaves),
                 nothing_known);
}

static LaneOperand evaluate_block(Evaluation *evaluation, LLVMBasicBlockRef block)
{
    Facts *facts = evaluation->facts;
    if (block == LLVMGetEntryBasicBlock(facts->function))
        return nothing_known;
    if (!is_reachable(facts, block))
        return logic(evaluation, LLVMAnd, constant_operand(0, 1), nothing_known);
    LLVMBasicBlockRef above = immediate_dominator(facts, block);
    if (!above)
        return nothing_known;
    LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
    bool has_one_edge = use && !LLVMGetNextUse(use);
    return has_one_edge ? may_take_edge(evaluation, above, block)
                        : input(evaluation, LLVMBasicBlockAsValue(above));
}

static LaneOperand evaluate_phi(Evaluation *evaluation, LLVMValueRef phi)
{
    const Cfg *cfg = cfg_of(evaluation->facts);
    LLVMBasicBlockRef block = LLVMGetInstructionParent(phi);
    unsigned count = LLVMCountIncoming(phi);
    if (count == 0 || count > MAX_PHI_ENTRIES)
        return nothing_known;
    for (unsigned i = 0; i < count; i++)
        if (block_number(cfg, LLVMGetIncomingBlock(phi, i)) >= block_number(cfg, block))
            return nothing_known;

    unsigned width = followed_width(phi);
    LaneOperand merged = input(evaluation, LLVMGetIncomingValue(phi, 0));
    LaneOperand arrived = may_take_edge(evaluation, LLVMGetIncomingBlock(phi, 0), block);
    for (unsigned i = 1; i < count; i++) {
        LaneOperand value = input(evaluation, LLVMGetIncomingValue(phi, i));
        LaneOperand takes = may_take_edge(evaluation, LLVMGetIncomingBlock(phi, i), block);
        LaneOperand any = combine(evaluation, LLVMPHI, width, merged, value, nothing_known);
        LaneOperand if_taken = combine(evaluation, LLVMSelect, width, arrived, any, value);
        merged = combine(evaluation, LLVMSelect, width, takes, if_taken, merged);
        arrived = logic(evaluation, LLVMOr, arrived, takes);
    }
    return merged;
}

/* Some multiple of the wave size. */
static LaneOperand whole_waves(Evaluation *evaluation, unsigned width)
{
    uint64_t high_bits = low_bits(width) & ~(evaluation->facts->target.wave_size - UINT64_C(1));
    return combine(evaluation, LLVMAnd, width, nothing_known, constant_operand(high_bits, width),
                   nothing_known);
}

static LaneOperand evaluate_instruction(Evaluation *evaluation, LLVMValueRef instruction)
{
    Facts *facts = evaluation->facts;
    LLVMOpcode opcode = opcode_of(instruction);
    if (opcode == LLVMLoad && is_block_width(facts, instruction) &&
        (facts->assumptions & ASSUME_WAVE_ALIGNED))
        return whole_waves(evaluation, followed_width(instruction));
    IntrinsicId id = opcode == LLVMCall ? intrinsic_id_of(facts, instruction) : INTR_NONE;
    int count = lane_operand_count(opcode, id);
    if ((count < 0 && opcode != LLVMPHI) || (id == INTR_WORKITEM_ID_X && !has_linear_ids(facts)) ||
        !is_in_reachable_block(facts, instruction))
        return nothing_known;
    if (opcode == LLVMPHI)
        return evaluate_phi(evaluation, instruction);

    unsigned detail = opcode == LLVMICmp ? (unsigned)LLVMGetICmpPredicate(instruction) : id;
    LaneOperation operation = {
        .integer = {(uint16_t)opcode, (uint16_t)detail, (uint8_t)followed_width(instruction), 0}};
    if (count > 0) {
        operation.integer.operand_width = (uint8_t)followed_width(LLVMGetOperand(instruction, 0));
        if (!operation.integer.operand_width)
            return nothing_known;
    }
    evaluation->reads_once = true;
    for (int i = 0; i < count; i++)
        operation.operands[i] = input(evaluation, LLVMGetOperand(instruction, (unsigned)i));
    return apply(evaluation, &operation);
}

static LaneOperand evaluate(Evaluation *evaluation, LLVMValueRef node)
{
    return LLVMValueIsBasicBlock(node) ? evaluate_block(evaluation, LLVMValueAsBasicBlock(node))
                                       : evaluate_instruction(evaluation, node);
}

/* Conditions are always stored, since other analyses ask for them. */
static bool can_hand_over(const ValueList *path)
{
    if (path->count < LONG_PATH)
        return false;
    LLVMValueRef node = path->items[path->count - 1];
    LLVMValueRef next = path->items[path->count - 2];
    return LLVMIsAInstruction(node) && followed_width(node) > 1 && has_one_use(node) &&
           LLVMGetUser(LLVMGetFirstUse(node)) == next && !LLVMIsAPHINode(node) &&
           !LLVMIsAPHINode(next);
}

static void evaluate_path(Facts *facts)
{
    LaneCache *cache = &facts->lanes;
    Handover handover;
    handover.value = NULL;
    while (cache->value_path.count > 0 && !facts->memory->failed) {
        LLVMValueRef node = cache->value_path.items[cache->value_path.count - 1];
        if (map_find(&cache->values, node)) {
            cache->value_path.count--;
            continue;
        }
        Evaluation evaluation = {facts, &handover, .hands_over = can_hand_over(&cache->value_path)};
        LaneOperand result = evaluate(&evaluation, node);
        if (evaluation.incomplete)
            continue;
        handover.value = evaluation.hands_over ? node : NULL;
        handover.lanes = result.lanes;
        if (!handover.value)
            store(facts, node, result.lanes);
        cache->value_path.count--;
    }
    cache->value_path.count = 0;
}

LaneOperand lane_values(Facts *facts, LLVMValueRef value)
{
    const MapValue *known = map_find(&facts->lanes.values, value);
    if (known)
        return (LaneOperand){.lanes = known->constant};
    Evaluation evaluation = {.facts = facts};
    LaneOperand result = input(&evaluation, value);
    if (!evaluation.incomplete)
        return result;
    evaluate_path(facts);
    known = map_find(&facts->lanes.values, value);
    return (LaneOperand){.lanes = known ? known->constant : NULL};
}

bool is_known_to_be_constant(Facts *facts, LLVMValueRef value)
{
    LaneOperand values = lane_values(facts, value);
    return !differs_between_lanes(&values) && is_known_constant(known_bits(facts, value));
}

Lanes lanes_that_may_see(Facts *facts, LLVMValueRef condition, bool outcome)
{
    LaneOperand values = lane_values(facts, condition);
    if (values.lanes)
        return all_lanes(facts) & ~values.lanes->surely[!outcome];
    return values.everywhere.known && values.everywhere.bits != outcome ? 0 : all_lanes(facts);
}

Lanes possible_lanes(Facts *facts, LLVMBasicBlockRef block)
{
    LaneCache *cache = &facts->lanes;
    if (block == cache->last_block)
        return cache->lanes_of_last_block;
    if (may_run_inactive_lanes(facts))
        return is_reachable(facts, block) ? all_lanes(facts) : 0;
    cache->lanes_of_last_block = lanes_that_may_see(facts, LLVMBasicBlockAsValue(block), true);
    cache->last_block = block;
    return cache->lanes_of_last_block;
}
