/* Makes cells and emits ops. */
#include "check/decode/decoder.h"

#include <string.h>

Cell sim_new_cell(Decoder *decoder, Usage usage)
{
    Function *function = decoder->function;
    size_t index = function->cell_count++;
    function->cells = sim_reserve(function->cells, &decoder->cell_capacity, index, sizeof(Usage));
    decoder->origins =
        sim_reserve(decoder->origins, &decoder->origin_capacity, index, sizeof(Origin));
    function->cells[index] = usage;
    return (Cell)index;
}

Cell *sim_cell_array(Decoder *decoder, size_t count)
{
    /* The spare cell keeps `at[0]` readable in a value that has none. */
    return sim_pool_allocate(&decoder->program->pool, count + 1, sizeof(Cell));
}

Cells sim_new_cells(Decoder *decoder, const Layout *layout)
{
    Cell *cells = sim_cell_array(decoder, layout->count);
    for (unsigned i = 0; i < layout->count; i++)
        cells[i] = sim_new_cell(decoder, layout->fields[i].usage);
    return (Cells){cells, layout->count};
}

Cells sim_one_cell(Decoder *decoder, Cell cell)
{
    Cell *cells = sim_cell_array(decoder, 1);
    cells[0] = cell;
    return (Cells){cells, 1};
}

unsigned sim_cell_width(const Decoder *decoder, Cell cell)
{
    return cell & CELL_CONSTANT ? decoder->constants[cell & ~CELL_CONSTANT].width
                                : decoder->function->cells[cell].width;
}

void sim_use_as_float(Decoder *decoder, Cell cell, Format format)
{
    if (!(cell & CELL_CONSTANT) && format && sim_cell_width(decoder, cell) == format_width(format))
        decoder->function->cells[cell].format = (uint8_t)format;
}

Op *sim_emit(Decoder *decoder, Op model, const Cell *in, unsigned count)
{
    Function *function = decoder->function;
    if (count > UINT16_MAX) {
        function->failure = "an instruction has too many operands";
        count = 0;
    }
    Cell *copy = sim_cell_array(decoder, count);
    for (unsigned i = 0; i < count; i++)
        copy[i] = in[i];
    model.in = copy;
    model.in_count = (uint16_t)count;
    model.source = decoder->instruction;
    model.is_whole_wave = sim_table_get(&decoder->whole_wave, key_of(model.source)).number;
    function->ops =
        sim_reserve(function->ops, &decoder->op_capacity, function->op_count, sizeof(Op));
    function->ops[function->op_count] = model;
    return &function->ops[function->op_count++];
}

Cell sim_emit_cell(Decoder *decoder, Op model, const Cell *in, unsigned count)
{
    if (!model.run) {
        model.run = sim_run_lanes;
        model.flags |= OP_PURE;
    }
    for (unsigned i = 0; i < model.float_inputs; i++)
        sim_use_as_float(decoder, in[i], model.in_format);
    model.out = sim_new_cell(decoder, (Usage){.width = model.width, .format = model.format});
    model.out_count = 1;
    return sim_emit(decoder, model, in, count)->out;
}

void sim_emit_result(Decoder *decoder, Operation *operation, Op model, const Cell *in,
                     unsigned count)
{
    operation->result = sim_new_cells(decoder, operation->layout);
    model.out = operation->result.at[0];
    model.out_count = (uint16_t)operation->result.count;
    model.width = operation->layout->fields[0].usage.width;
    model.format = operation->layout->fields[0].usage.format;
    sim_emit(decoder, model, in, count);
}

void sim_emit_call(Decoder *decoder, Operation *call, Op model)
{
    for (unsigned i = 0; i < call->operand_count; i++) {
        Format format = sim_operand_usage(decoder, call, i).format;
        for (unsigned k = 0; k < call->operands[i].count; k++)
            sim_use_as_float(decoder, call->operands[i].at[k], format);
    }
    Cells operands = sim_join_operands(decoder, call, 0, call->operand_count);
    sim_emit_result(decoder, call, model, operands.at, operands.count);
}

void sim_emit_elementwise(Decoder *decoder, Operation *operation, Op model, unsigned count)
{
    Usage operand = sim_operand_usage(decoder, operation, 0);
    model.in_width = operand.width;
    model.in_format = operand.format;
    Cell *results = sim_cell_array(decoder, operation->layout->count);
    for (unsigned element = 0; element < operation->layout->count; element++) {
        Cell in[3] = {0};
        for (unsigned i = 0; i < count; i++)
            in[i] = operation->operands[i].at[element < operation->operands[i].count ? element : 0];
        model.width = operation->layout->fields[element].usage.width;
        model.format = operation->layout->fields[element].usage.format;
        results[element] = sim_emit_cell(decoder, model, in, count);
    }
    operation->result = (Cells){results, operation->layout->count};
}

void sim_emit_reduction(Decoder *decoder, Operation *operation, Op model, Cells cells)
{
    model.width = model.in_width = operation->layout->fields[0].usage.width;
    model.format = model.in_format = operation->layout->fields[0].usage.format;
    Cell total = cells.at[0];
    for (unsigned i = 1; i < cells.count; i++)
        total = sim_emit_cell(decoder, model, (Cell[]){total, cells.at[i]}, 2);
    operation->result = sim_one_cell(decoder, total);
}

Cells sim_join_operands(Decoder *decoder, const Operation *operation, unsigned first, unsigned end)
{
    unsigned count = 0;
    for (unsigned i = first; i < end; i++)
        count += operation->operands[i].count;
    Cell *cells = sim_cell_array(decoder, count);
    count = 0;
    for (unsigned i = first; i < end; i++)
        for (unsigned k = 0; k < operation->operands[i].count; k++)
            cells[count++] = operation->operands[i].at[k];
    return (Cells){cells, count};
}

/* Shifts left by the signed `detail`, and adds the second operand if there is one. */
static Scalar deposit(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    int64_t shift = (int64_t)op->detail;
    uint64_t moved = shift < 0 ? x[0] >> -shift : x[0] << shift;
    return exactly((moved | (op->in_count > 1 ? x[1] : 0)) & ones(op->width));
}

/* Constants are folded, since a constant bitcast has no place for ops. */
static Cell emit_deposit(Decoder *decoder, Op model, const Cell *in, unsigned count)
{
    uint64_t bits[2] = {0};
    uint64_t unknown[2] = {0};
    bool poison = false;
    for (unsigned i = 0; i < count; i++) {
        if (!(in[i] & CELL_CONSTANT))
            return sim_emit_cell(decoder, model, in, count);
        Scalar value = decoder->constants[in[i] & ~CELL_CONSTANT].value;
        bits[i] = value.bits;
        unknown[i] = value.unknown;
        poison |= value.poison;
    }
    model.in_count = (uint16_t)count;
    Scalar folded = {deposit(NULL, &model, bits).bits, deposit(NULL, &model, unknown).bits, poison};
    return sim_constant_cell(decoder, folded, model.width);
}

/* The cell that these bits were all cut from, in order, or else CELL_CONSTANT. */
static Cell common_origin(const Decoder *decoder, Cells from, int64_t offset, unsigned width)
{
    Cell whole = CELL_CONSTANT;
    int64_t covered = 0;
    for (unsigned i = 0; i < from.count && covered < width; i++) {
        Cell cell = from.at[i];
        int64_t start = -offset;
        offset -= sim_cell_width(decoder, cell);
        if (offset >= 0)
            continue;
        if (start != covered || cell & CELL_CONSTANT)
            return CELL_CONSTANT;
        Origin origin = decoder->origins[cell];
        if (!origin.is_piece || origin.offset != start || (covered && origin.whole != whole))
            return CELL_CONSTANT;
        whole = origin.whole;
        covered = -offset;
    }
    return covered == width && sim_cell_width(decoder, whole) == width ? whole : CELL_CONSTANT;
}

Cell sim_bit_field(Decoder *decoder, Cells from, int64_t offset, unsigned width)
{
    Cell in[2] = {0, common_origin(decoder, from, offset, width)};
    if (in[1] != CELL_CONSTANT)
        return in[1];
    unsigned count = 1;
    int64_t end = -offset;
    for (unsigned i = 0; i < from.count && end < width; i++) {
        int64_t start = end;
        end += sim_cell_width(decoder, from.at[i]);
        if (end <= 0)
            continue;
        if (start == 0 && end == width)
            return from.at[i];
        in[0] = from.at[i];
        Op model = {.lane = deposit,
                    .detail = (uint64_t)start,
                    .width = (uint8_t)width,
                    .spread = SPREAD_BITWISE};
        in[1] = emit_deposit(decoder, model, in, count);
        if (start <= 0 && end >= width && !(in[1] & CELL_CONSTANT))
            decoder->origins[in[1]] = (Origin){in[0], (uint8_t)-start, true};
        count = 2;
    }
    return count == 2 ? in[1] : sim_constant_cell(decoder, exactly(0), width);
}

Cells sim_regroup(Decoder *decoder, Cells from, int64_t offset, const Layout *layout)
{
    Cell *cells = sim_cell_array(decoder, layout->count);
    for (unsigned i = 0; i < layout->count; i++) {
        Usage usage = layout->fields[i].usage;
        cells[i] = sim_bit_field(decoder, from, offset, usage.width);
        sim_use_as_float(decoder, cells[i], usage.format);
        offset += usage.width;
    }
    return (Cells){cells, layout->count};
}

bool sim_unmodelled(Decoder *decoder, Operation *operation, const char *what)
{
    const char *reason = sim_pool_format(&decoder->program->pool, "%s is not modelled", what);
    sim_emit_result(decoder, operation, (Op){.run = sim_run_unmodelled, .data = reason}, NULL, 0);
    return true;
}

Usage sim_operand_usage(Decoder *decoder, const Operation *operation, unsigned index)
{
    const Layout *layout =
        sim_layout(decoder->program, LLVMTypeOf(LLVMGetOperand(operation->source, index)));
    return layout ? layout->fields[0].usage : (Usage){0};
}

bool sim_is_immediate(const Operation *operation, unsigned index)
{
    return index < operation->operand_count && operation->operands[index].count == 1 &&
           LLVMIsAConstantInt(LLVMGetOperand(operation->source, index));
}

uint64_t sim_immediate(const Operation *operation, unsigned index)
{
    return sim_is_immediate(operation, index)
               ? LLVMConstIntGetZExtValue(LLVMGetOperand(operation->source, index))
               : 0;
}

uint16_t sim_fast_math_flags(const Decoder *decoder, LLVMValueRef instruction)
{
    if (!LLVMCanValueUseFastMathFlags(instruction))
        return 0;
    return (uint16_t)(LLVMGetFastMathFlags(instruction) | decoder->implied_flags);
}

LLVMValueRef sim_metadata(LLVMValueRef instruction, const char *kind)
{
    if (!LLVMHasMetadata(instruction))
        return NULL;
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(instruction));
    return LLVMGetMetadata(instruction,
                           LLVMGetMDKindIDInContext(context, kind, (unsigned)strlen(kind)));
}
