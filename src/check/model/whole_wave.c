/* Whole-wave mode: all that a strict.wwm is computed from, back to set.inactive, runs in every
 * lane. It is modelled where that is plain computation, as in a driver's reductions. */
#include "check/decode/decoder.h"

#include <stdlib.h>

static bool calls(LLVMValueRef value, const char *intrinsic)
{
    return LLVMIsACallInst(value) && sim_name_is(sim_name(LLVMGetCalledValue(value)), intrinsic);
}

static bool is_set_inactive(LLVMValueRef value)
{
    return calls(value, "llvm.amdgcn.set.inactive");
}

/* Whether inactive lanes can compute it too, given its operands. */
static bool can_run_everywhere(LLVMValueRef value)
{
    if (LLVMIsACallInst(value)) {
        LLVMValueRef callee = LLVMGetCalledValue(value);
        return LLVMIsAInlineAsm(callee) ||
               (LLVMIsAIntrinsicInst(value) && sim_touches_no_memory(value));
    }
    return LLVMIsABinaryOperator(value) || LLVMIsACmpInst(value) || LLVMIsACastInst(value) ||
           LLVMIsASelectInst(value) || LLVMIsAUnaryOperator(value) ||
           LLVMIsAExtractElementInst(value) || LLVMIsAInsertElementInst(value) ||
           LLVMIsAShuffleVectorInst(value) || LLVMIsAExtractValueInst(value);
}

/* Marks what `root` is computed from. False if inactive lanes lack some of it. */
static bool mark_sources(Table *marked, LLVMValueRef root)
{
    size_t capacity = 0;
    size_t count = 1;
    LLVMValueRef *stack = sim_reserve(NULL, &capacity, 0, sizeof(LLVMValueRef));
    bool is_complete = true;
    stack[0] = root;
    while (count) {
        LLVMValueRef value = stack[--count];
        if (LLVMIsAConstant(value) || sim_table_get(marked, key_of(value)).number)
            continue;
        if (is_set_inactive(value) || !can_run_everywhere(value)) {
            is_complete &= is_set_inactive(value) && LLVMIsAConstant(LLVMGetOperand(value, 1));
            continue;
        }
        sim_table_at(marked, key_of(value))->number = 1;
        unsigned operands = (unsigned)LLVMGetNumOperands(value) - (LLVMIsACallInst(value) != NULL);
        stack = sim_reserve(stack, &capacity, count + operands, sizeof(LLVMValueRef));
        for (unsigned i = 0; i < operands; i++)
            stack[count++] = LLVMGetOperand(value, i);
    }
    free(stack);
    return is_complete;
}

void sim_find_whole_wave_code(Decoder *decoder)
{
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(decoder->function->source); block;
         block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
            if ((calls(at, "llvm.amdgcn.strict.wwm") || calls(at, "llvm.amdgcn.wwm")) &&
                !mark_sources(&decoder->whole_wave, LLVMGetOperand(at, 0)))
                decoder->function->failure = "whole-wave mode is not modelled for values that come "
                                             "from parameters, phis or memory";
}

void sim_run_in_whole_wave(Wave *wave, const Op *op)
{
    LaneMask exec = wave->exec;
    wave->exec = ones(wave->size);
    op->run(wave, op);
    wave->exec = exec;
}

static void run_set_inactive(Wave *wave, const Op *op)
{
    sim_copy_lanes(output(wave, op, 0), input(wave, op, 0), wave->exec);
    sim_copy_lanes(output(wave, op, 0), input(wave, op, 1), ones(wave->size) & ~wave->exec);
}

bool sim_decode_whole_wave(Decoder *decoder, Operation *call)
{
    bool is_exit = sim_name_is(call->name, "strict.wwm") || sim_name_is(call->name, "wwm");
    if (!is_exit && !sim_name_is(call->name, "set.inactive"))
        return false;
    /* Both copy, since whole-wave code overwrites the lanes that wait elsewhere. */
    Op model = {.run = is_exit ? sim_run_copy : run_set_inactive, .flags = OP_PURE | OP_MOVES};
    sim_emit_elementwise(decoder, call, model, call->operand_count);
    return true;
}
