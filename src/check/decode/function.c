/* Decodes a function's parameters, blocks, phis and terminators, and hands every other
 * instruction to its model. */
#include "check/decode/decoder.h"
#include "ir/version.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CELLS = 1 << 18
};

typedef struct Flow {
    Table numbers;
    Table phis; /* to their own Cells, before any flags apply */
    unsigned *latches;
    unsigned *loops; /* by block, the latch of the innermost loop around it, or 0 */
} Flow;

static void define(Decoder *decoder, Table *table, LLVMValueRef value, Cells cells)
{
    Cells *entry = sim_pool_allocate(&decoder->program->pool, 1, sizeof *entry);
    *entry = cells;
    sim_table_at(table, key_of(value))->pointer = entry;
}

static const Layout *layout_of(Decoder *decoder, LLVMValueRef value)
{
    static const Field no_field;
    static const Layout empty = {&no_field, 0, true};
    const Layout *layout = sim_layout(decoder->program, LLVMTypeOf(value));
    if (!layout)
        decoder->function->failure = "a value is too large or has no fixed size";
    return layout ? layout : &empty;
}

static Cells phi_cells(Decoder *decoder, Flow *flow, LLVMValueRef phi)
{
    if (!sim_table_get(&flow->phis, key_of(phi)).pointer)
        define(decoder, &flow->phis, phi, sim_new_cells(decoder, layout_of(decoder, phi)));
    return *(const Cells *)sim_table_get(&flow->phis, key_of(phi)).pointer;
}

static void emit_copy(Decoder *decoder, Cell to, Cell from)
{
    Op copy = {.run = sim_run_copy, .out = to, .out_count = 1, .flags = OP_MOVES};
    sim_emit(decoder, copy, &from, 1);
}

LLVMValueRef sim_incoming_value(LLVMValueRef phi, LLVMBasicBlockRef from)
{
    unsigned index = 0;
    while (LLVMGetIncomingBlock(phi, index) != from)
        index++;
    return LLVMGetIncomingValue(phi, index);
}

/* Phis take their values all at once, so a source that an earlier copy overwrites goes
 * through a spare cell. */
static void emit_phi_copies(Decoder *decoder, Flow *flow, LLVMBasicBlockRef target)
{
    struct {
        Cell to, from;
    } *copies = NULL;
    size_t count = 0;
    size_t capacity = 0;
    Table overwritten = {0};
    for (LLVMValueRef phi = LLVMGetFirstInstruction(target); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi)) {
        Cells to = phi_cells(decoder, flow, phi);
        Cells from = sim_cells_of(decoder, sim_incoming_value(phi, decoder->block->source));
        for (unsigned i = 0; i < to.count && i < from.count; i++) {
            Cell source = from.at[i];
            if (source == to.at[i])
                continue;
            if (sim_table_get(&overwritten, source + UINT64_C(1)).number) {
                source = sim_new_cell(decoder, decoder->function->cells[source]);
                emit_copy(decoder, source, from.at[i]);
            }
            sim_table_at(&overwritten, to.at[i] + UINT64_C(1))->number = 1;
            copies = sim_reserve(copies, &capacity, count, sizeof *copies);
            copies[count].to = to.at[i];
            copies[count++].from = source;
        }
    }
    for (size_t i = 0; i < count; i++)
        emit_copy(decoder, copies[i].to, copies[i].from);
    sim_table_free(&overwritten);
    free(copies);
}

static void add_landmark(Decoder *decoder, LLVMValueRef value)
{
    Function *function = decoder->function;
    if (!LLVMIsAConstantInt(value) || layout_of(decoder, value)->count != 1)
        return;
    function->landmarks = sim_reserve(function->landmarks, &decoder->landmark_capacity,
                                      function->landmark_count, sizeof(uint64_t));
    function->landmarks[function->landmark_count++] = (uint64_t)LLVMConstIntGetSExtValue(value);
}

static unsigned *find_loops(const Function *function)
{
    unsigned *loops = sim_allocate(function->block_count, sizeof *loops);
    unsigned latch = 0;
    for (unsigned i = function->block_count; i-- > 0;) {
        loops[i] = latch;
        if (!function->blocks[i].source)
            latch = i;
        else if (latch && function->blocks[latch].first_op == i)
            latch = loops[latch];
    }
    return loops;
}

static void decode_branch(Decoder *decoder, Flow *flow, LLVMValueRef branch)
{
    Function *function = decoder->function;
    unsigned count = LLVMGetNumSuccessors(branch);
    bool is_switch = LLVMIsASwitchInst(branch);
    Cells condition = {0};
    if (is_switch || count > 1)
        condition =
            sim_cells_of(decoder, is_switch ? LLVMGetOperand(branch, 0) : LLVMGetCondition(branch));
    if (condition.count > 1) {
        function->failure = "a switch on more than 64 bits is not modelled";
        return;
    }
    Edge *edges = sim_pool_allocate(&decoder->program->pool, count, sizeof *edges);
    sim_emit(decoder, (Op){.run = sim_run_branch, .data = edges, .detail = count}, condition.at,
             condition.count);
    unsigned here = (unsigned)(decoder->block - function->blocks);
    for (unsigned i = 0; i < count; i++) {
        Edge *edge = &edges[i];
        edge->first_op = (unsigned)function->op_count;
        if (is_switch && i > 0) {
            edge->value = LLVMConstIntGetZExtValue(sim_case_value(branch, i));
            add_landmark(decoder, sim_case_value(branch, i));
        }
        if (!sim_edge_is_live(branch, i))
            continue;
        LLVMBasicBlockRef successor = LLVMGetSuccessor(branch, i);
        unsigned target = (unsigned)sim_table_get(&flow->numbers, key_of(successor)).number - 1;
        edge->target = target <= here && flow->latches[target] ? flow->latches[target] : target;
        emit_phi_copies(decoder, flow, successor);
        edge->op_count = (unsigned)function->op_count - edge->first_op;
        if (condition.count && !(condition.at[0] & CELL_CONSTANT) && flow->loops[here] &&
            target > flow->loops[here])
            function->cells[condition.at[0]].bounds_loop = true;
    }
}

static void decode_return(Decoder *decoder, LLVMValueRef instruction)
{
    Cells cells = {0};
    const Layout *layout = NULL;
    if (LLVMGetNumOperands(instruction)) {
        LLVMValueRef value = LLVMGetOperand(instruction, 0);
        Limits limits = sim_limits_of(decoder->program, decoder->function->source,
                                      LLVMAttributeReturnIndex, LLVMTypeOf(value));
        cells = sim_apply_limits(decoder, sim_cells_of(decoder, value), LLVMTypeOf(value), limits);
        layout = layout_of(decoder, value);
    }
    sim_emit(decoder, (Op){.run = sim_run_return, .data = layout}, cells.at, cells.count);
}

static void decode_terminator(Decoder *decoder, Flow *flow, LLVMValueRef instruction)
{
    if (is_branch(instruction) || LLVMIsASwitchInst(instruction))
        decode_branch(decoder, flow, instruction);
    else if (LLVMIsAReturnInst(instruction))
        decode_return(decoder, instruction);
    else if (LLVMIsAUnreachableInst(instruction))
        sim_emit(decoder, (Op){.run = sim_run_unreachable}, NULL, 0);
    else
        decoder->function->failure = "exceptions and indirect branches are not modelled";
}

static Cells decode_operation(Decoder *decoder, LLVMValueRef instruction)
{
    Operation operation = {.source = instruction,
                           .opcode = LLVMGetInstructionOpcode(instruction),
                           .layout = layout_of(decoder, instruction)};
    operation.operand_count = operation.opcode == LLVMCall
                                  ? LLVMGetNumArgOperands(instruction)
                                  : (unsigned)LLVMGetNumOperands(instruction);
    operation.operands =
        sim_pool_allocate(&decoder->program->pool, operation.operand_count, sizeof(Cells));
    for (unsigned i = 0; i < operation.operand_count; i++)
        operation.operands[i] = sim_cells_of(decoder, LLVMGetOperand(instruction, i));
    if (decoder->function->failure)
        return operation.result;
    if (operation.opcode == LLVMICmp)
        add_landmark(decoder, LLVMGetOperand(instruction, 1));
    if (operation.opcode == LLVMCall)
        sim_decode_call(decoder, &operation);
    else if (!sim_decode_move(decoder, &operation) && !sim_decode_integer(decoder, &operation) &&
             !sim_decode_float(decoder, &operation) && !sim_decode_memory(decoder, &operation))
        sim_unmodelled(decoder, &operation, "this instruction");
    if (operation.opcode == LLVMLoad)
        sim_decode_poll(decoder, &operation);
    sim_note_usage(decoder, &operation);
    return sim_apply_metadata(decoder, operation.result, instruction);
}

static void decode_instruction(Decoder *decoder, Flow *flow, LLVMValueRef instruction)
{
    decoder->instruction = instruction;
    if (LLVMIsATerminatorInst(instruction)) {
        decode_terminator(decoder, flow, instruction);
        return;
    }
    Cells cells = LLVMIsAPHINode(instruction)
                      ? sim_apply_fast_math(decoder, phi_cells(decoder, flow, instruction),
                                            LLVMTypeOf(instruction),
                                            sim_fast_math_flags(decoder, instruction))
                      : decode_operation(decoder, instruction);
    define(decoder, &decoder->values, instruction, cells);
    if (decoder->program->traces)
        sim_emit(decoder, (Op){.run = sim_run_trace, .data = layout_of(decoder, instruction)},
                 cells.at, cells.count);
    if (decoder->function->cell_count + decoder->constant_count > MAX_CELLS)
        decoder->function->failure = "the function is too large";
}

static void decode_parameters(Decoder *decoder)
{
    Function *function = decoder->function;
    unsigned count = LLVMCountParams(function->source);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef parameter = LLVMGetParam(function->source, i);
        define(decoder, &decoder->values, parameter,
               sim_new_cells(decoder, layout_of(decoder, parameter)));
    }
    function->parameter_cells = function->cell_count;
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef parameter = decoder->instruction = LLVMGetParam(function->source, i);
        LLVMTypeRef type = LLVMTypeOf(parameter);
        Limits limits = sim_limits_of(decoder->program, function->source, i + 1, type);
        define(decoder, &decoder->values, parameter,
               sim_apply_limits(decoder, sim_cells_of(decoder, parameter), type, limits));
    }
}

/* Done even where decoding fails, since they decide whether the function has changed. */
static void list_callees(Decoder *decoder, LLVMValueRef instruction)
{
    Function *function = decoder->function;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
        while (LLVMIsAGlobalAlias(operand))
            operand = LLVMAliasGetAliasee(operand);
        if (!LLVMIsAFunction(operand) || LLVMIsDeclaration(operand))
            continue;
        function->callees = sim_reserve(function->callees, &decoder->callee_capacity,
                                        function->callee_count, sizeof(Function *));
        function->callees[function->callee_count++] = sim_function(decoder->program, operand);
    }
}

static unsigned flag_if_set(LLVMValueRef function, const char *attribute, unsigned flag)
{
    const char *value = sim_string_attribute(function, attribute);
    return value && strcmp(value, "true") == 0 ? flag : 0;
}

static unsigned flags_implied_by(LLVMValueRef function)
{
    return flag_if_set(function, "no-nans-fp-math", OP_NO_NANS) |
           flag_if_set(function, "no-infs-fp-math", OP_NO_INFS) |
           flag_if_set(function, "no-signed-zeros-fp-math", OP_NO_SIGNED_ZEROS);
}

static void read_environment(Decoder *decoder)
{
    const Program *program = decoder->program;
    LLVMValueRef source = decoder->function->source;
    LLVMValueRef original = sim_counterpart(source, program->reference->module);
    decoder->function->mode = sim_float_mode_of(source);
    if (!program->ignores_assumptions)
        decoder->function->assumptions =
            sim_assumptions_of(original ? original : source, program->options);
    /* AFTER is held only to what it newly claims. */
    decoder->implied_flags = flags_implied_by(source);
    if (!program->is_loose)
        decoder->implied_flags &= ~flags_implied_by(original ? original : source);
}

void sim_decode_function(Function *function)
{
    Decoder decoder = {.program = function->program, .function = function};
    Flow flow = {0};
    unsigned count = 0;
    unsigned *order = sim_order_blocks(function, &flow.numbers, &flow.latches, &count);
    function->is_decoded = true;
    flow.loops = find_loops(function);
    read_environment(&decoder);
    sim_find_whole_wave_code(&decoder);
    decode_parameters(&decoder);
    for (unsigned i = 0; i < count; i++) {
        decoder.block = &function->blocks[order[i]];
        decoder.block->first_op = i ? (unsigned)function->op_count : 0;
        for (LLVMValueRef instruction = LLVMGetFirstInstruction(decoder.block->source); instruction;
             instruction = LLVMGetNextInstruction(instruction)) {
            list_callees(&decoder, instruction);
            if (!function->failure)
                decode_instruction(&decoder, &flow, instruction);
        }
    }
    if (!function->failure) {
        sim_build_constants(&decoder);
        sim_finish_ops(function);
    }
    free(order);
    free(flow.latches);
    free(flow.loops);
    sim_table_free(&flow.numbers);
    sim_table_free(&flow.phis);
    sim_table_free(&decoder.values);
    sim_table_free(&decoder.whole_wave);
    sim_table_free(&decoder.constant_cells);
    free(decoder.origins);
    free(decoder.constants);
}
