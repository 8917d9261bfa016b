#include "rules/scalar/wave_id_costs.h"

#include "analysis/base_offset.h"
#include "analysis/known_bits.h"
#include "rules/scalar/address_terms.h"
#include "rules/scalar/scalar_unit.h"
#include "target/address_space.h"
#include "target/registers.h"

enum {
    MAX_USES = 64,
    WORDS_IN_VECTOR_LOAD = 4,
    WORDS_IN_SCALAR_LOAD = 16,
    SMALL_INDEX_BITS = 24 /* so that it is likely to fit an offset of 32 bits */
};

static Balance moved(unsigned vector_size, unsigned scalar_size)
{
    return (Balance){on_vector_unit(vector_size), cost_of_size(scalar_size), false};
}

static bool is_wide(LLVMValueRef value)
{
    return bits_in_element(LLVMTypeOf(value)) > 32;
}

Balance balance_of_read(Facts *facts, LLVMValueRef source)
{
    const CostTable *costs = costs_of(&facts->target);
    return (Balance){
        .after = add_costs(on_vector_unit(registers_for(LLVMTypeOf(source)) * costs->readlane),
                           cost_of_size(costs->scalar_wait + 2u * costs->delay_slot))};
}

static bool fits_word(Facts *facts, LLVMValueRef value)
{
    return !is_wide(value) || opcode_of(value) == LLVMSExt ||
           known_bits(facts, value).max <= INT32_MAX;
}

static bool is_sum_with_constant(LLVMValueRef value)
{
    return (opcode_of(value) == LLVMAdd || opcode_of(value) == LLVMOr) &&
           LLVMIsConstant(LLVMGetOperand(value, 1));
}

/* The back end gets (i + 1) * n from i * n. */
static bool follows_from_neighbour(LLVMValueRef product)
{
    LLVMValueRef left = LLVMGetOperand(product, 0);
    if (!is_sum_with_constant(left) || LLVMIsConstant(LLVMGetOperand(left, 0)))
        return false;
    bool found = false;
    unsigned uses = 0;
    FOR_EACH_USE(use, LLVMGetOperand(left, 0)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (++uses > MAX_USES)
            return false;
        found |= opcode_of(user) == LLVMMul &&
                 LLVMGetOperand(user, 1) == LLVMGetOperand(product, 1) &&
                 LLVMGetInstructionParent(user) == LLVMGetInstructionParent(product);
    }
    return found;
}

static Balance balance_of_product(Facts *facts, LLVMValueRef product)
{
    const CostTable *costs = costs_of(&facts->target);
    LLVMValueRef left = LLVMGetOperand(product, 0);
    if (!is_wide(product))
        return moved(costs->operation, costs->operation);
    if (follows_from_neighbour(product))
        return moved(costs->wide_sum, costs->scalar_wide_sum);
    if (fits_word(facts, left) && fits_word(facts, LLVMGetOperand(product, 1)))
        return moved(costs->wide_multiply_add, 2u * costs->operation);
    return moved(costs->wide_product, costs->scalar_wide_product);
}

static Balance balance_of_step(Facts *facts, LLVMValueRef step)
{
    const CostTable *costs = costs_of(&facts->target);
    ElementSteps steps;
    if (!split_element_pointer(facts, step, &steps) || steps.count == 0 ||
        is_sum_with_constant(steps.indices[0]))
        return (Balance){0};
    if (!is_wide(step))
        return moved(costs->operation, 2u * costs->operation);
    if (count_bits(steps.scales[0]) == 1)
        return moved(costs->wide_sum + costs->index_shift,
                     costs->scalar_wide_sum + costs->operation);
    unsigned halves = fits_word(facts, steps.indices[0]) ? 1 : 2;
    return moved(halves * costs->wide_multiply_add,
                 costs->scalar_wide_sum + 2 * halves * costs->operation);
}

/* Each with its wait. */
static Balance balance_of_load(LLVMValueRef load)
{
    unsigned more_words = registers_for(LLVMTypeOf(load));
    more_words -= more_words > 0;
    Balance balance = moved((1 + more_words / WORDS_IN_VECTOR_LOAD) * 2 * INSTRUCTION,
                            (1 + more_words / WORDS_IN_SCALAR_LOAD) * 2 * INSTRUCTION);
    balance.is_worth_more = true;
    return balance;
}

/* The vector unit multiplies or shifts and adds at once, and its short products need no mask. */
static bool fuses_with_user(LLVMValueRef instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    if (is_wide(instruction) || !has_one_use(instruction))
        return false;
    LLVMOpcode user = opcode_of(LLVMGetUser(LLVMGetFirstUse(instruction)));
    return opcode == LLVMAnd ? user == LLVMMul
                             : (opcode == LLVMMul || opcode == LLVMShl) && user == LLVMAdd;
}

static Balance balance_of_operation(Facts *facts, LLVMValueRef instruction)
{
    const CostTable *costs = costs_of(&facts->target);
    if (!runs_on_scalar_unit(facts, instruction))
        return (Balance){0};
    if (fuses_with_user(instruction))
        return moved(0, costs->operation);
    switch (opcode_of(instruction)) {
    case LLVMLoad:
        return balance_of_load(instruction);
    case LLVMGetElementPtr:
        return balance_of_step(facts, instruction);
    case LLVMMul:
        return balance_of_product(facts, instruction);
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
        /* A long division by a variable is about as long on either unit. */
        if (is_wide(instruction) && !LLVMIsConstant(LLVMGetOperand(instruction, 1)))
            return (Balance){.is_worth_more = true};
        return moved(2u * costs->operation, 3u * costs->operation);
    case LLVMOr:
    case LLVMAdd:
    case LLVMSub:
        if (is_wide(instruction))
            return is_sum_with_constant(instruction)
                       ? (Balance){0}
                       : moved(costs->wide_sum, costs->scalar_wide_sum);
        /* On the vector unit it may fuse with another sum. */
        return moved(costs->operation * 3u / 4, costs->operation);
    case LLVMPHI:
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMBitCast:
    case LLVMExtractElement:
    case LLVMInsertElement:
    case LLVMShuffleVector:
        return (Balance){0};
    default:
        return moved(costs->operation, costs->operation);
    }
}

/* Lanes that may leave a loop apart also need a mask of those that have. */
static Balance balance_of_branch(Facts *facts, LLVMValueRef condition, LLVMValueRef branch)
{
    const CostTable *costs = costs_of(&facts->target);
    LLVMBasicBlockRef block = LLVMGetInstructionParent(branch);
    bool leaves_loop = false;
    for (unsigned i = LLVMGetNumSuccessors(branch); i-- > 0 && may_repeat(facts, block);)
        leaves_loop |= !in_same_loop(facts, block, LLVMGetSuccessor(branch, i));
    /* Elsewhere, the condition is a mask that must be tested again, often by the vector unit. */
    bool is_at_hand = LLVMGetInstructionParent(condition) == block && has_one_use(condition);
    return (Balance){cost_of_size((leaves_loop ? 2u : 1u) * costs->divergent_branch),
                     cost_of_size(is_at_hand ? 0 : 2u * costs->operation), false};
}

/* Whether an access can add this step itself, once the pointer that it starts from is scalar. The
 * back end must find the index in the same block. */
static bool becomes_offset(Facts *facts, LLVMValueRef step)
{
    unsigned space = address_space_of(step);
    LLVMValueRef index = LLVMGetOperand(step, (unsigned)LLVMGetNumOperands(step) - 1);
    return LLVMIsAInstruction(index) &&
           LLVMGetInstructionParent(index) == LLVMGetInstructionParent(step) &&
           facts->target.generation >= 9 && (space == GLOBAL_SPACE || space == CONSTANT_SPACE) &&
           ((facts->assumptions & ASSUME_OFFSET32) ||
            known_bits(facts, index).max < bit(SMALL_INDEX_BITS));
}

/* Whether a user that varies, or that stays on the vector unit, cannot read a scalar register. */
static bool needs_copy(Facts *facts, LLVMValueRef user)
{
    return address_position(user) >= 0 || LLVMIsAPHINode(user) ||
           (LLVMIsACallInst(user) && !is_always_uniform(facts, user)) ||
           (LLVMIsASelectInst(user) && costs_of(&facts->target)->scalar_in_select);
}

static bool is_descriptor_use(Facts *facts, LLVMValueRef user, LLVMUseRef use)
{
    for (unsigned i = LLVMIsACallInst(user) ? LLVMGetNumArgOperands(user) : 0; i-- > 0;)
        if (LLVMGetOperandUse(user, i) == use)
            return is_descriptor_operand(facts, user, i);
    return false;
}

/* What the uses of one value share. */
typedef struct Uses {
    Balance balance;
    bool is_base;
    bool is_mask;
} Uses;

static void add_use(Facts *facts, Uses *uses, LLVMUseRef use, bool is_user_uniform)
{
    const CostTable *costs = costs_of(&facts->target);
    LLVMValueRef value = LLVMGetUsedValue(use);
    LLVMValueRef user = LLVMGetUser(use);
    if (is_descriptor_use(facts, user, use)) {
        if (is_user_uniform || intrinsic_id_of(facts, user) != INTR_MAKE_BUFFER_RSRC)
            add_balance(&uses->balance, moved(costs->descriptor_loop, 0));
    } else if (LLVMIsATerminatorInst(user) && LLVMGetNumSuccessors(user) > 1) {
        Balance branch = balance_of_branch(facts, value, user);
        add_balance(&uses->balance, branch);
        uses->is_mask |= branch.after.size != 0;
    } else if (!is_user_uniform && LLVMIsAGetElementPtrInst(user)) {
        uses->is_base |= LLVMGetOperand(user, 0) == value && becomes_offset(facts, user);
    } else if (is_user_uniform && runs_on_scalar_unit(facts, user)) {
        return;
    } else if (element_bits(LLVMTypeOf(value)) == 1) {
        uses->is_mask = true;
    } else if (needs_copy(facts, user) && runs_on_scalar_unit(facts, value)) {
        /* The back end copies again for each. */
        add_balance(&uses->balance, (Balance){.after = on_vector_unit(costs->copy)});
    }
}

Balance balance_of_instruction(Facts *facts, LLVMValueRef instruction, const Map *uniform)
{
    const CostTable *costs = costs_of(&facts->target);
    Uses uses = {.balance = balance_of_operation(facts, instruction)};
    FOR_EACH_USE(use, instruction)
        add_use(facts, &uses, use, map_find(uniform, LLVMGetUser(use)));
    add_balance(&uses.balance, moved(uses.is_base ? costs->wide_sum + 2u * costs->delay_slot : 0,
                                     uses.is_mask ? costs->operation : 0));
    return uses.balance;
}
