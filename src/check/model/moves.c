/* Instructions that move bits without computing: vector and aggregate access, bitcasts,
 * select and freeze. Most only rename cells. */
#include "check/decode/decoder.h"

/* The operands are the two values, then the condition. `data` may be a Choice. */
static void run_select(Wave *wave, const Op *op)
{
    const Register *condition = input(wave, op, 2);
    Register *out = output(wave, op, 0);
    LaneMask chosen = 0;
    FOR_EACH_LANE(lane, wave->exec)
        chosen |= (condition->bits[lane] & 1) << lane;
    Choice *choice = (Choice *)op->data;
    if (choice) {
        choice->arms[0].is_reached |= chosen != 0;
        choice->arms[1].is_reached |= chosen != wave->exec;
    }
    sim_copy_lanes(out, input(wave, op, 0), chosen);
    sim_copy_lanes(out, input(wave, op, 1), wave->exec & ~chosen);
    FOR_EACH_LANE(lane, wave->run->is_loose ? wave->exec & condition->hazy : 0) {
        const Register *other = input(wave, op, (unsigned)condition->bits[lane] & 1);
        set_lane(out, lane, either(lane_value(out, lane), lane_value(other, lane)));
    }
    out->poison |= condition->poison & wave->exec;
}

static Cell emit_choice(Decoder *decoder, Choice *choice, Cell condition, Cell if_true,
                        Cell if_false)
{
    Op select = {.run = run_select,
                 .data = choice,
                 .width = (uint8_t)sim_cell_width(decoder, if_true),
                 .flags = OP_PURE | OP_MOVES};
    return sim_emit_cell(decoder, select, (Cell[]){if_true, if_false, condition}, 3);
}

Cell sim_emit_select(Decoder *decoder, Cell condition, Cell if_true, Cell if_false)
{
    return emit_choice(decoder, NULL, condition, if_true, if_false);
}

static void run_freeze(Wave *wave, const Op *op)
{
    Register *out = output(wave, op, 0);
    sim_copy_lanes(out, input(wave, op, 0), wave->exec);
    FOR_EACH_LANE(lane, wave->exec & out->poison)
        set_lane(out, lane, sim_garbage(wave, out->bits[lane], op->width));
}

static Cell poison_like(Decoder *decoder, unsigned width)
{
    return sim_constant_cell(decoder, (Scalar){.poison = true}, width);
}

static Cell compare_index(Decoder *decoder, Cell index, LLVMIntPredicate predicate, uint64_t value)
{
    Op compare = sim_integer_comparison(predicate);
    compare.width = 1;
    compare.in_width = 64;
    Cell in[] = {index, sim_constant_cell(decoder, exactly(value), 64)};
    return sim_emit_cell(decoder, compare, in, 2);
}

static void decode_extract_element(Decoder *decoder, Operation *operation)
{
    Cells vector = operation->operands[0];
    unsigned size = operation->layout->count;
    unsigned length = vector.count / size;
    if (sim_is_immediate(operation, 1) && sim_immediate(operation, 1) < length) {
        operation->result = (Cells){vector.at + (sim_immediate(operation, 1) * size), size};
        return;
    }
    Cell *cells = sim_cell_array(decoder, size);
    for (unsigned k = 0; k < size; k++)
        cells[k] = poison_like(decoder, operation->layout->fields[k].usage.width);
    for (unsigned i = 0; i < length; i++) {
        Cell is_here = compare_index(decoder, operation->operands[1].at[0], LLVMIntEQ, i);
        for (unsigned k = 0; k < size; k++)
            cells[k] = sim_emit_select(decoder, is_here, vector.at[(i * size) + k], cells[k]);
    }
    operation->result = (Cells){cells, size};
}

static Cells with_part(Decoder *decoder, Cells whole, uint64_t first, Cells part)
{
    Cell *cells = sim_cell_array(decoder, whole.count);
    for (unsigned i = 0; i < whole.count; i++)
        cells[i] = i >= first && i - first < part.count ? part.at[i - first] : whole.at[i];
    return (Cells){cells, whole.count};
}

static void decode_insert_element(Decoder *decoder, Operation *operation)
{
    Cells vector = operation->operands[0];
    Cells element = operation->operands[1];
    unsigned length = vector.count / element.count;
    if (sim_is_immediate(operation, 2) && sim_immediate(operation, 2) < length) {
        operation->result =
            with_part(decoder, vector, sim_immediate(operation, 2) * element.count, element);
        return;
    }
    Cell index = operation->operands[2].at[0];
    Cell is_inside = compare_index(decoder, index, LLVMIntULT, length);
    Cell *cells = sim_cell_array(decoder, vector.count);
    for (unsigned i = 0; i < vector.count; i++) {
        Cell is_here = compare_index(decoder, index, LLVMIntEQ, i / element.count);
        Cell cell = sim_emit_select(decoder, is_here, element.at[i % element.count], vector.at[i]);
        cells[i] = sim_emit_select(decoder, is_inside, cell,
                                   poison_like(decoder, sim_cell_width(decoder, cell)));
    }
    operation->result = (Cells){cells, vector.count};
}

static void decode_shuffle_vector(Decoder *decoder, Operation *operation)
{
    Cells sources = sim_join_operands(decoder, operation, 0, 2);
    unsigned count = operation->layout->count;
    unsigned size = count / LLVMGetNumMaskElements(operation->source);
    Cell *cells = sim_cell_array(decoder, count);
    for (unsigned i = 0; i < count; i++) {
        int from = LLVMGetMaskValue(operation->source, i / size);
        cells[i] = from < 0 ? poison_like(decoder, operation->layout->fields[i].usage.width)
                            : sources.at[((unsigned)from * size) + (i % size)];
    }
    operation->result = (Cells){cells, count};
}

/* The first cell of the member that an extractvalue or insertvalue names. */
static unsigned member_start(Decoder *decoder, LLVMValueRef instruction)
{
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
    unsigned start = 0;
    for (unsigned level = 0; level < LLVMGetNumIndices(instruction); level++) {
        unsigned index = LLVMGetIndices(instruction)[level];
        bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
        LLVMTypeRef member = NULL;
        for (unsigned i = 0; i <= index; i++) {
            member = is_struct ? LLVMStructGetTypeAtIndex(type, i) : LLVMGetElementType(type);
            start += i < index ? sim_layout(decoder->program, member)->count : 0;
        }
        type = member;
    }
    return start;
}

static void decode_select(Decoder *decoder, Operation *operation)
{
    const Cells *operands = operation->operands;
    unsigned count = operation->layout->count;
    Cell *cells = sim_cell_array(decoder, count);
    Choice *choice = sim_pool_allocate(&decoder->program->pool, 1, sizeof *choice);
    *choice = (Choice){.source = operation->source, .next = decoder->function->choices};
    decoder->function->choices = choice;
    for (unsigned i = 0; i < count; i++)
        cells[i] = emit_choice(decoder, choice, operands[0].at[i * operands[0].count / count],
                               operands[1].at[i], operands[2].at[i]);
    operation->result =
        sim_apply_fast_math(decoder, (Cells){cells, count}, LLVMTypeOf(operation->source),
                            sim_fast_math_flags(decoder, operation->source));
}

bool sim_decode_move(Decoder *decoder, Operation *operation)
{
    const Cells *operands = operation->operands;
    switch (operation->opcode) {
    case LLVMBitCast:
        operation->result = sim_regroup(decoder, operands[0], 0, operation->layout);
        return true;
    case LLVMExtractElement:
        decode_extract_element(decoder, operation);
        return true;
    case LLVMInsertElement:
        decode_insert_element(decoder, operation);
        return true;
    case LLVMShuffleVector:
        decode_shuffle_vector(decoder, operation);
        return true;
    case LLVMExtractValue:
        operation->result = (Cells){operands[0].at + member_start(decoder, operation->source),
                                    operation->layout->count};
        return true;
    case LLVMInsertValue:
        operation->result =
            with_part(decoder, operands[0], member_start(decoder, operation->source), operands[1]);
        return true;
    case LLVMSelect:
        decode_select(decoder, operation);
        return true;
    case LLVMFreeze:
        sim_emit_elementwise(decoder, operation,
                             (Op){.run = run_freeze, .flags = OP_PURE | OP_MOVES}, 1);
        return true;
    default:
        return false;
    }
}
