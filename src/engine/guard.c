#include "engine/guard.h"

#include "engine/state.h"

#include <llvm-c/DebugInfo.h>

/* To the builder's place. Left alone, the builder would drop the name and stamp its location. */
static void move_instruction(LLVMBuilderRef builder, LLVMValueRef instruction)
{
    size_t length;
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    LLVMInstructionRemoveFromParent(instruction);
    const char *name = LLVMGetValueName2(instruction, &length);
    LLVMInsertIntoBuilderWithName(builder, instruction, length ? name : "");
    LLVMInstructionSetDebugLoc(instruction, location);
}

/* Outside the entry block they would become dynamic allocations. */
static void move_stack_slots(LLVMBuilderRef builder, LLVMBasicBlockRef from)
{
    for (LLVMValueRef next = LLVMGetFirstInstruction(from); next;) {
        LLVMValueRef instruction = next;
        next = LLVMGetNextInstruction(next);
        if (LLVMIsAAllocaInst(instruction) && LLVMIsAConstantInt(LLVMGetOperand(instruction, 0)))
            move_instruction(builder, instruction);
    }
}

/* Replacing a block also rewrites the phis of its successors, which must go on naming it. So for
 * the moment it gets a last instruction that has none. */
static void redirect_entries(LLVMBuilderRef builder, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    LLVMPositionBuilderAtEnd(builder, from);
    LLVMValueRef stopper = LLVMBuildUnreachable(builder);
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(from), LLVMBasicBlockAsValue(to));
    LLVMInstructionEraseFromParent(stopper);
}

/* Moves what comes before `point` into a new block, which takes the old one's name and entries,
 * and has no terminator yet. Moving the tail instead would strand its debug records. */
static LLVMBasicBlockRef split_off_head(Facts *facts, LLVMBuilderRef builder, LLVMValueRef point)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(point);
    bool is_entry = block == LLVMGetEntryBasicBlock(facts->function);
    LLVMBasicBlockRef head = LLVMInsertBasicBlockInContext(facts->context, block, "");
    hand_over_name(LLVMBasicBlockAsValue(block), LLVMBasicBlockAsValue(head));
    redirect_entries(builder, block, head);
    /* Backwards, so that each debug record drops to `point` in one step. */
    for (LLVMValueRef last; (last = LLVMGetPreviousInstruction(point));) {
        LLVMPositionBuilder(builder, head, LLVMGetFirstInstruction(head));
        move_instruction(builder, last);
    }
    LLVMPositionBuilderAtEnd(builder, head);
    if (is_entry)
        move_stack_slots(builder, block);
    return head;
}

static void merge_result(LLVMBuilderRef builder, LLVMValueRef instruction, LLVMValueRef otherwise,
                         LLVMBasicBlockRef head, LLVMBasicBlockRef join)
{
    LLVMPositionBuilderBeforeInstrAndDbgRecords(builder, LLVMGetFirstInstruction(join));
    LLVMValueRef phi = LLVMBuildPhi(builder, LLVMTypeOf(instruction), "");
    LLVMInstructionSetDebugLoc(phi, LLVMInstructionGetDebugLoc(instruction));
    hand_over_name(instruction, phi);
    LLVMReplaceAllUsesWith(instruction, phi);
    LLVMAddIncoming(phi, (LLVMValueRef[]){instruction, otherwise},
                    (LLVMBasicBlockRef[]){LLVMGetInstructionParent(instruction), head}, 2);
}

void guard_instructions(Edit *edit, const Guard *guard, const LLVMValueRef *instructions,
                        size_t count)
{
    Facts *facts = facts_of(edit->rw);
    build_before(edit, instructions[0]);
    LLVMBuilderRef builder = builder_of(edit);
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instructions[0]);
    LLVMBasicBlockRef join = LLVMGetInstructionParent(instructions[0]);
    LLVMBasicBlockRef head = split_off_head(facts, builder, instructions[0]);
    LLVMBasicBlockRef body = LLVMInsertBasicBlockInContext(facts->context, join, guard->body_name);
    LLVMSetValueName2(LLVMBasicBlockAsValue(join), guard->join_name, strlen(guard->join_name));

    LLVMSetCurrentDebugLocation2(builder, location);
    LLVMBuildCondBr(builder, guard->condition, body, join);
    LLVMPositionBuilderAtEnd(builder, body);
    for (size_t i = 0; i < count; i++)
        move_instruction(builder, instructions[i]);
    LLVMBuildBr(builder, join);
    for (size_t i = count; i-- > 0;)
        if (guard->otherwise)
            merge_result(builder, instructions[i], guard->otherwise, head, join);

    edit->rw->sites.in_order = false;
    facts_forget_blocks(facts);
}
