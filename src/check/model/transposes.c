/* gfx950's transposing reads of LDS. Each lane reads at its own address, and then the lanes of a
 * row of 16 trade elements. */
#include "check/decode/decoder.h"

enum {
    ROW = 16,
    READ_WIDTH = 64
};

/* What the row has read, laid end to end, is a matrix of 16 columns, and each lane gets one
 * column. `detail` is the width of an element. */
static Scalar column_of(const Register *reads, unsigned lane, unsigned width)
{
    unsigned count = READ_WIDTH / width;
    Scalar column = {0};
    for (unsigned i = 0; i < count; i++) {
        unsigned position = (i * ROW) + (lane % ROW);
        Scalar read = lane_value(reads, lane - (lane % ROW) + (position / count));
        unsigned from = position % count * width;
        column.bits |= ((read.bits >> from) & ones(width)) << (i * width % READ_WIDTH);
        column.unknown |= ((read.unknown >> from) & ones(width)) << (i * width % READ_WIDTH);
        column.poison |= read.poison;
    }
    return column;
}

static void run_transpose(Wave *wave, const Op *op)
{
    FOR_EACH_LANE(lane, wave->exec)
        set_lane(output(wave, op, 0), lane,
                 column_of(input(wave, op, 0), (unsigned)lane, (unsigned)op->detail));
}

/* The operand is the address, and `detail` the alignment that it needs. */
static void run_preconditions(Wave *wave, const Op *op)
{
    sim_require_instruction(wave, op, wave->trial->processor.version == 0x950);
    if (wave->exec != ones(wave->size))
        sim_fault(wave, op, wave->exec, "a transposing read with inactive lanes");
    FOR_EACH_LANE(lane, wave->exec)
        if (input(wave, op, 0)->bits[lane] % op->detail)
            sim_fault(wave, op, bit_at((unsigned)lane), "a misaligned transposing read");
}

static unsigned element_width(const char *name)
{
    if (sim_name_is(name, "ds.read.tr4.b64"))
        return 4;
    if (sim_name_is(name, "ds.read.tr6.b96"))
        return 6;
    if (sim_name_is(name, "ds.read.tr8.b64"))
        return 8;
    return sim_name_is(name, "ds.read.tr16.b64") ? 16 : 0;
}

bool sim_decode_transpose(Decoder *decoder, Operation *call)
{
    unsigned width = element_width(call->name);
    if (!width)
        return false;
    Cell address = call->operands[0].at[0];
    sim_emit(decoder, (Op){.run = run_preconditions, .detail = width == 6 ? 4 : 8}, &address, 1);
    Cells reads = sim_emit_load(decoder, address, ADDRESS_LDS, call->layout);
    /* No source says where 6-bit elements go. */
    if (width == 6) {
        sim_emit_opaque(decoder, call, reads, sim_callee_hash(call), true);
        return true;
    }
    Cell whole = sim_bit_field(decoder, reads, 0, READ_WIDTH);
    Cell column = sim_emit_cell(
        decoder, (Op){.run = run_transpose, .detail = width, .width = READ_WIDTH}, &whole, 1);
    call->result = sim_regroup(decoder, sim_one_cell(decoder, column), 0, call->layout);
    return true;
}
