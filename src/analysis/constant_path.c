#include "analysis/constant_path.h"

#include "analysis/bits/transfer.h"
#include "ir/assembly.h"
#include "ir/version.h"

enum {
    BUDGET = 16, /* instructions in one query */
    MAX_PHI_ENTRIES = 16
};

typedef struct Query {
    Facts *facts;
    const ConstantPath *path;
    unsigned budget;
} Query;

static const PathValue unknown = {PATH_UNKNOWN, 0};

static PathValue look_up(Query *query, LLVMValueRef value);

static PathValue number(uint64_t bits)
{
    return (PathValue){PATH_NUMBER, bits};
}

/* 0 for anything but an integer that we follow. */
static unsigned width_of(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    unsigned width = LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
    return width <= 64 ? width : 0;
}

static PathValue on_active_mask(IntegerOperation operation, LLVMValueRef instruction)
{
    if (operation.opcode == LLVMZExt)
        return (PathValue){PATH_ACTIVE_MASK, 0};
    bool tests_for_any =
        operation.opcode == LLVMICmp &&
        (operation.detail == LLVMIntEQ || operation.detail == LLVMIntNE) &&
        (LLVMIsNull(LLVMGetOperand(instruction, 0)) || LLVMIsNull(LLVMGetOperand(instruction, 1)));
    return tests_for_any ? number(operation.detail == LLVMIntNE) : unknown;
}

static PathValue compute(Query *query, LLVMValueRef instruction, IntegerOperation operation)
{
    Transfer transfer = transfer_of((LLVMOpcode)operation.opcode, operation.detail);
    PartialNumber operands[MAX_INTEGER_OPERANDS];
    if (!transfer.function)
        return unknown;
    operation.operand_width = (uint8_t)width_of(LLVMGetOperand(instruction, 0));
    for (unsigned i = 0; i < transfer.operand_count; i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        PathValue value = look_up(query, operand);
        if (value.kind != PATH_NUMBER)
            return value.kind == PATH_UNKNOWN ? unknown : on_active_mask(operation, instruction);
        operands[i] = (PartialNumber){value.number, low_bits(width_of(operand))};
    }
    PartialNumber result = fit_to_width(transfer.function(&operation, operands), operation.width);
    return result.known == low_bits(operation.width) ? number(result.bits) : unknown;
}

/* A mask that lacks some lanes' bits may be 0 all the same. */
static PathValue vote(const Query *query, LLVMValueRef call, PathValue condition)
{
    unsigned lanes = query->facts->target.wave_size ? query->facts->target.wave_size : MAX_LANES;
    if (condition.kind != PATH_NUMBER || condition.number == 0)
        return condition;
    return width_of(call) >= lanes ? (PathValue){PATH_ACTIVE_MASK, 0} : unknown;
}

static PathValue evaluate_call(Query *query, LLVMValueRef call)
{
    uint64_t predicate;
    switch (intrinsic_id_of(query->facts, call)) {
    case INTR_BALLOT:
        return vote(query, call, look_up(query, LLVMGetOperand(call, 0)));
    case INTR_ICMP:
        if (!constant_integer(LLVMGetOperand(call, 2), &predicate) || predicate < LLVMIntEQ ||
            predicate > LLVMIntSLE)
            return unknown;
        return vote(query, call,
                    compute(query, call, (IntegerOperation){LLVMICmp, (uint16_t)predicate, 1, 0}));
    case INTR_READFIRSTLANE:
        return look_up(query, LLVMGetOperand(call, 0));
    default:
        return gives_back_operand(call) ? look_up(query, LLVMGetOperand(call, 0)) : unknown;
    }
}

static PathValue evaluate(Query *query, LLVMValueRef instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    uint8_t width = (uint8_t)width_of(instruction);
    if (!opcode || opcode == LLVMPHI || width == 0 || query->budget == 0)
        return unknown;
    query->budget--;
    if (opcode == LLVMCall)
        return evaluate_call(query, instruction);
    if (opcode == LLVMFreeze)
        return look_up(query, LLVMGetOperand(instruction, 0));
    uint16_t predicate = opcode == LLVMICmp ? (uint16_t)LLVMGetICmpPredicate(instruction) : 0;
    return compute(query, instruction, (IntegerOperation){(uint16_t)opcode, predicate, width, 0});
}

static unsigned place_of(const ConstantPath *path, LLVMValueRef instruction)
{
    unsigned place = 0;
    while (place < path->count && path->instructions[place] != instruction)
        place++;
    return place;
}

/* Recurs at most BUDGET deep. */
static PathValue look_up(Query *query, LLVMValueRef value)
{
    uint64_t bits;
    if (constant_integer(value, &bits))
        return number(bits);
    unsigned place = place_of(query->path, value);
    return place < query->path->count ? query->path->values[place] : evaluate(query, value);
}

PathValue value_on_path(Facts *facts, const ConstantPath *path, LLVMValueRef value)
{
    return look_up(&(Query){facts, path, BUDGET}, value);
}

static PathValue enter_phi(Facts *facts, const ConstantPath *path, LLVMValueRef phi,
                           LLVMBasicBlockRef from)
{
    unsigned count = LLVMCountIncoming(phi);
    for (unsigned i = 0; i < count && count <= MAX_PHI_ENTRIES; i++)
        if (LLVMGetIncomingBlock(phi, i) == from)
            return value_on_path(facts, path, LLVMGetIncomingValue(phi, i));
    return unknown;
}

bool run_block(Facts *facts, ConstantPath *path, LLVMBasicBlockRef from, LLVMBasicBlockRef block)
{
    ConstantPath after = *path;
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction != terminator;
         instruction = LLVMGetNextInstruction(instruction)) {
        /* Phis all read the values from before the block. */
        PathValue value = LLVMIsAPHINode(instruction)
                              ? enter_phi(facts, path, instruction, from)
                              : evaluate(&(Query){facts, &after, BUDGET}, instruction);
        unsigned place = place_of(&after, instruction);
        if (value.kind == PATH_UNKNOWN || place == MAX_PATH_VALUES)
            return false;
        after.count += place == after.count;
        after.instructions[place] = instruction;
        after.values[place] = value;
    }
    *path = after;
    return true;
}

LLVMBasicBlockRef next_on_path(Facts *facts, const ConstantPath *path, LLVMBasicBlockRef block)
{
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
    if (!is_branch(branch))
        return NULL;
    if (!is_conditional_branch(branch))
        return LLVMGetSuccessor(branch, 0);
    PathValue condition = value_on_path(facts, path, LLVMGetCondition(branch));
    return condition.kind == PATH_NUMBER ? LLVMGetSuccessor(branch, !condition.number) : NULL;
}
