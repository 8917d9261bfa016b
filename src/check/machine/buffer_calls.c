/* The buffer intrinsics as the interpreter runs them beside machine code. Elsewhere a descriptor
 * is an opaque name for a buffer. Here it holds an address and a size, as on the hardware, so that
 * both kinds of execution reach the same memory. */
#include "check/machine/buffer_ranges.h"
#include "check/model/atomics.h"
#include "check/model/storage.h"

/* An op's inputs. The data follow. */
enum {
    DESCRIPTOR_LOW,
    DESCRIPTOR_HIGH,
    INDEX,
    OFFSET,
    SCALAR_OFFSET,
    FIRST_DATUM
};

typedef struct BufferCall {
    const Layout *layout; /* of the data or the result */
    const Op *update;     /* of an atomic */
    bool has_index;
    bool is_scalar;
} BufferCall;

/* False if the field is out of range. */
static bool locate(Wave *wave, const Op *op, uint64_t lane, Field field, Place *place)
{
    const BufferCall *call = op->data;
    BufferAccess access = {
        .descriptor = {input(wave, op, DESCRIPTOR_LOW)->bits[lane],
                       input(wave, op, DESCRIPTOR_HIGH)->bits[lane]},
        .has_index = call->has_index,
        .is_scalar = call->is_scalar,
        .index = (uint32_t)input(wave, op, INDEX)->bits[lane],
        .scalar_offset = (uint32_t)input(wave, op, SCALAR_OFFSET)->bits[lane],
        .offset = input(wave, op, OFFSET)->bits[lane] + field.offset,
        .size = (field.usage.width + 7U) / 8,
    };
    *place = place_in(SPACE_GLOBAL, 0, 0);
    BufferRange range = machine_locate_in_buffer(wave->trial->processor, &access, &place->address);
    if (range == BUFFER_SWIZZLED || (place->address - field.offset) % access.size % 4)
        sim_excuse(wave, op, bit_at((unsigned)lane),
                   "it accesses a buffer that is swizzled, or out of alignment");
    return range == BUFFER_INSIDE;
}

static Scalar access_field(Wave *wave, const Op *op, uint64_t lane, unsigned index)
{
    const BufferCall *call = op->data;
    Field field = call->layout->fields[index];
    unsigned size = (field.usage.width + 7U) / 8;
    bool writes = op->in_count > FIRST_DATUM;
    Scalar old = {0};
    Place place;
    if (!locate(wave, op, lane, field, &place))
        return old;
    sim_note_access(wave, op, lane, place,
                    !writes         ? TOUCH_READ
                    : op->out_count ? TOUCH_UPDATE
                                    : TOUCH_WRITE);
    if (op->out_count)
        sim_read_invented(wave, lane, place,
                          sim_words_read(&wave->run->memory, place, ones(8 * size), &old),
                          output_usage(wave, op, index), &old);
    if (writes) {
        Scalar value = lane_value(input(wave, op, FIRST_DATUM + index), lane);
        Scalar expected = lane_value(input(wave, op, op->in_count - 1U), lane);
        sim_write(wave, op, lane, place, size,
                  call->update ? sim_atomic_update(wave, call->update, old, value, expected)
                               : value);
    }
    return old;
}

static void run_access(Wave *wave, const Op *op)
{
    const BufferCall *call = op->data;
    for (unsigned i = 0; i < FIRST_DATUM; i++)
        sim_require_defined(wave, op, input(wave, op, i), "a buffer access to a poison address");
    FOR_EACH_LANE(lane, wave->exec) {
        for (unsigned i = 0; i < call->layout->count; i++) {
            Scalar old = access_field(wave, op, lane, i);
            if (op->out_count)
                set_lane(output(wave, op, i), lane, old);
        }
    }
}

/* `detail` is where the second operand starts. */
static Scalar joined(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    return exactly((x[0] & ones((unsigned)op->detail)) | x[1] << (op->detail % 64));
}

/* Operands: the base, the stride, the number of records and the flags. */
static void decode_descriptor(Decoder *decoder, Operation *call)
{
    Cell *halves = sim_cell_array(decoder, 2);
    for (unsigned i = 0; i < 2; i++)
        halves[i] = sim_emit_cell(
            decoder, (Op){.lane = joined, .detail = i ? 32 : 48, .width = 64, .in_width = 64},
            sim_join_operands(decoder, call, 2 * i, (2 * i) + 2).at, 2);
    call->result = (Cells){halves, 2};
}

/* Operands: data, descriptor, index, offset, scalar offset, cache policy. */
static bool decode_access(Decoder *decoder, Operation *call, BufferCall found, const char *update)
{
    unsigned offset = call->operand_count - (found.is_scalar ? 2 : 3);
    unsigned descriptor = offset - found.has_index - 1;
    LLVMTypeRef type = LLVMTypeOf(descriptor ? LLVMGetOperand(call->source, 0) : call->source);
    found.layout = sim_layout(decoder->program, type);
    if (!found.layout->is_addressable || LLVMGetTypeKind(type) == LLVMStructTypeKind)
        return false;
    Usage usage = found.layout->fields[0].usage;
    found.update = update ? sim_atomic_named(decoder, update, usage) : NULL;
    Cells data = sim_join_operands(decoder, call, 0, descriptor);
    Cell *in = sim_cell_array(decoder, FIRST_DATUM + data.count);
    Cell zero = sim_constant_cell(decoder, exactly(0), 32);
    in[DESCRIPTOR_LOW] = sim_bit_field(decoder, call->operands[descriptor], 0, 64);
    in[DESCRIPTOR_HIGH] = sim_bit_field(decoder, call->operands[descriptor], 64, 64);
    in[INDEX] = found.has_index ? call->operands[descriptor + 1].at[0] : zero;
    in[OFFSET] = call->operands[offset].at[0];
    in[SCALAR_OFFSET] = found.is_scalar ? zero : call->operands[offset + 1].at[0];
    for (unsigned i = 0; i < data.count; i++)
        in[FIRST_DATUM + i] = data.at[i];
    BufferCall *kept = sim_pool_allocate(&decoder->program->pool, 1, sizeof *kept);
    *kept = found;
    Op model = {
        .run = run_access, .data = kept, .in_width = usage.width, .in_format = usage.format};
    sim_emit_result(decoder, call, model, in, FIRST_DATUM + data.count);
    return true;
}

bool machine_decode_buffer_call(Decoder *decoder, Operation *call)
{
    const char *name = call->name;
    if (!decoder->program->matches_machine)
        return false;
    if (sim_name_is(name, "make.buffer.rsrc") && call->layout->count == 2) {
        decode_descriptor(decoder, call);
        return true;
    }
    BufferCall found = {.is_scalar = sim_skip(&name, "s.")};
    found.has_index = !found.is_scalar && sim_skip(&name, "struct.");
    if (!found.is_scalar && !found.has_index && !sim_skip(&name, "raw."))
        return false;
    sim_skip(&name, "ptr.");
    if (sim_skip(&name, "buffer.atomic."))
        return decode_access(decoder, call, found, name);
    return (sim_name_is(name, "buffer.load") || sim_name_is(name, "buffer.store")) &&
           decode_access(decoder, call, found, NULL);
}
