/* Finds what each cell of a function is used for, and removes the ops whose results nothing uses.
 * Both work backwards. */
#include "check/decode/decoder.h"

#include <stdlib.h>

enum {
    MAX_USAGE_PASSES = 4 /* usage only guides the choice of inputs */
};

/* The usage of the operand's only cell, if that has 64 bits and is no constant. */
static Usage *wide_operand(Decoder *decoder, const Operation *operation, unsigned index)
{
    Cells cells = operation->operands[index];
    if (cells.count != 1 || cells.at[0] & CELL_CONSTANT ||
        sim_cell_width(decoder, cells.at[0]) < 64)
        return NULL;
    return &decoder->function->cells[cells.at[0]];
}

static LLVMValueRef without_cast(LLVMValueRef value)
{
    bool is_cast = LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMAddrSpaceCast;
    return is_cast ? LLVMGetOperand(value, 0) : value;
}

/* In LDS and private memory, `null` is an address like any other. */
static bool is_in_global_memory(LLVMValueRef pointer)
{
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
    return space < ADDRESS_REGION || space == ADDRESS_CONSTANT;
}

static bool is_null_pointer(LLVMValueRef value)
{
    return LLVMIsAConstantPointerNull(without_cast(value)) &&
           is_in_global_memory(without_cast(value));
}

bool sim_is_never_null_test(LLVMValueRef condition)
{
    if (!LLVMIsAICmpInst(condition) || LLVMGetICmpPredicate(condition) > LLVMIntNE)
        return false;
    LLVMValueRef variable = LLVMIsAGlobalVariable(without_cast(LLVMGetOperand(condition, 0)));
    return variable && !LLVMIsDeclaration(variable) && is_in_global_memory(variable) &&
           is_null_pointer(LLVMGetOperand(condition, 1));
}

static bool is_compared_with_null(LLVMValueRef comparison, unsigned side)
{
    LLVMValueRef other = without_cast(LLVMGetOperand(comparison, 1 - side));
    return LLVMIsAConstantPointerNull(other) ||
           (LLVMIsNull(other) && LLVMIsAPtrToIntInst(LLVMGetOperand(comparison, side)));
}

static void note_null_test(Decoder *decoder, Cells pointers)
{
    for (unsigned i = 0; i < pointers.count; i++) {
        if (pointers.at[i] & CELL_CONSTANT)
            continue;
        decoder->function->cells[pointers.at[i]].meets_null = true;
        decoder->function->tests_null = true;
    }
}

static void note_shift(Decoder *decoder, Cells amounts)
{
    for (unsigned i = 0; i < amounts.count; i++)
        if (!(amounts.at[i] & CELL_CONSTANT))
            decoder->function->cells[amounts.at[i]].shifted_width =
                (uint8_t)sim_cell_width(decoder, amounts.at[i]);
}

void sim_note_usage(Decoder *decoder, const Operation *operation)
{
    if (operation->opcode == LLVMIntToPtr && wide_operand(decoder, operation, 0) &&
        operation->layout->fields[0].usage.width == 64)
        wide_operand(decoder, operation, 0)->becomes_pointer = true;
    for (unsigned i = 0; operation->opcode == LLVMICmp && i < 2; i++)
        if (is_compared_with_null(operation->source, i))
            note_null_test(decoder, operation->operands[i]);
    if (operation->opcode >= LLVMShl && operation->opcode <= LLVMAShr)
        note_shift(decoder, operation->operands[1]);
    if (operation->opcode != LLVMLoad)
        return;
    unsigned space = sim_operand_usage(decoder, operation, 0).address_space;
    for (unsigned i = 0; i < operation->result.count; i++)
        if (!(operation->result.at[i] & CELL_CONSTANT))
            decoder->function->cells[operation->result.at[i]].is_setting =
                space == ADDRESS_CONSTANT || space == ADDRESS_CONSTANT_32;
}

static bool pass_usage_back(Function *function, const Op *op)
{
    bool changed = false;
    Usage result = function->cells[op->out];
    for (unsigned i = 0; i < op->in_count; i++) {
        if (op->in[i] & CELL_CONSTANT)
            continue;
        Usage *operand = &function->cells[op->in[i]];
        if (result.bounds_loop && !operand->bounds_loop)
            changed = operand->bounds_loop = true;
        bool hands_on = op->flags & OP_MOVES || op->in_count == 1;
        if (hands_on && result.meets_null && !operand->meets_null)
            changed = operand->meets_null = true;
        if (hands_on && result.shifted_width && !operand->shifted_width) {
            operand->shifted_width = result.shifted_width;
            changed = true;
        }
        if (!(op->flags & OP_MOVES) || i >= (op->run == sim_run_copy ? 1U : 2U) ||
            operand->width != result.width)
            continue;
        if (result.becomes_pointer && !operand->becomes_pointer)
            changed = operand->becomes_pointer = true;
        if (result.format && !operand->format) {
            operand->format = result.format;
            changed = true;
        }
    }
    return changed;
}

static void find_usage(Function *function)
{
    bool changed = true;
    for (unsigned pass = 0; changed && pass < MAX_USAGE_PASSES; pass++) {
        changed = false;
        for (size_t i = function->op_count; i-- > 0;) {
            const Op *op = &function->ops[i];
            if (op->out_count == 1 && op->flags & (OP_PURE | OP_MOVES))
                changed |= pass_usage_back(function, op);
        }
    }
}

/* Clears `run` in each op that can go. */
static void mark_unused(Function *function)
{
    bool *is_used = sim_allocate(function->cell_count, sizeof(bool));
    for (size_t i = function->op_count; i-- > 0;) {
        Op *op = &function->ops[i];
        bool is_needed = !(op->flags & OP_PURE);
        for (unsigned k = 0; k < op->out_count; k++)
            is_needed |= is_used[op->out + k];
        for (unsigned k = 0; is_needed && k < op->in_count; k++)
            if (!(op->in[k] & CELL_CONSTANT))
                is_used[op->in[k]] = true;
        if (!is_needed)
            op->run = NULL;
    }
    free(is_used);
}

static void close_gaps(Function *function)
{
    unsigned *moved_to = sim_allocate(function->op_count + 1, sizeof(unsigned));
    unsigned count = 0;
    for (size_t i = 0; i < function->op_count; i++) {
        moved_to[i] = count;
        if (function->ops[i].run)
            function->ops[count++] = function->ops[i];
    }
    moved_to[function->op_count] = count;
    function->op_count = count;
    for (unsigned i = 0; i < function->block_count; i++)
        if (function->blocks[i].source)
            function->blocks[i].first_op = moved_to[function->blocks[i].first_op];
    for (const Op *op = function->ops; op < function->ops + count; op++) {
        Edge *edges = (Edge *)op->data;
        for (uint64_t i = 0; op->run == sim_run_branch && i < op->detail; i++)
            edges[i].first_op = moved_to[edges[i].first_op];
    }
    free(moved_to);
}

void sim_finish_ops(Function *function)
{
    find_usage(function);
    mark_unused(function);
    close_gaps(function);
}
