/* Executes loads, stores and atomics, a register at a time and the lowest lane first. */
#include "check/machine/access.h"

#include "check/machine/buffer_ranges.h"

/* An access's address operands, read before any result overwrites them. */
typedef struct Addresses {
    MachineWave *wave;
    Instruction *instruction;
    const Access *access;
    LaneMask lanes;
    Lanes vector;
    Lanes indices;
    uint64_t scalar;
    BufferAccess buffer;
} Addresses;

static Location locate_in_buffer(Addresses *addresses, unsigned lane, uint64_t offset,
                                 unsigned within)
{
    MachineWave *wave = addresses->wave;
    BufferAccess *buffer = &addresses->buffer;
    unsigned left = addresses->access->size - within;
    buffer->index = (uint32_t)addresses->indices[lane];
    buffer->offset = ((addresses->vector[lane] + offset) & UINT32_MAX) + within;
    buffer->size = left < 4 || addresses->instruction->is_atomic ? left : 4;
    /* Scratch interleaves its lanes, so its scalar offsets count the bytes of a whole wave. */
    uint64_t into_scratch = buffer_base(buffer) - SCRATCH_BASE;
    if (into_scratch <= UINT32_MAX)
        return (Location){SEGMENT_PRIVATE,
                          ((into_scratch + buffer->scalar_offset) / wave->size) + buffer->offset};
    Location location = {SEGMENT_GLOBAL, 0};
    BufferRange range =
        machine_locate_in_buffer(wave->kernel->processor, buffer, &location.address);
    if (range == BUFFER_SWIZZLED)
        machine_stop(wave, addresses->instruction, "swizzled buffers are not modelled");
    location.segment = range == BUFFER_INSIDE ? SEGMENT_GLOBAL : SEGMENT_NONE;
    return location;
}

/* Of the byte `within` the access at one of its addresses. */
static Location locate(Addresses *addresses, unsigned lane, unsigned which, unsigned within)
{
    const Access *access = addresses->access;
    uint64_t offset = access->offsets[which];
    Location location = access->descriptor.count
                            ? locate_in_buffer(addresses, lane, offset, within)
                            : (Location){access->segment, addresses->vector[lane] +
                                                              addresses->scalar + offset + within};
    /* A scalar load drops the low bits. The back end only makes one where the IR promises that
     * they are zero, which invented inputs may break unnoticed. */
    unsigned dropped =
        access->is_scalar ? location.address % (access->size < 4 ? access->size : 4) : 0;
    if (dropped)
        machine_excuse(addresses->wave, addresses->instruction,
                       "a scalar load is out of alignment");
    location.address -= dropped;
    return location;
}

static void load(Addresses *addresses, unsigned which, unsigned within, Operand target)
{
    const Access *access = addresses->access;
    unsigned size = access->size < 4 ? access->size : 4;
    unsigned shift = access->is_upper_half ? 16 : 0;
    Lanes values = {0};
    FOR_EACH_LANE(lane, addresses->lanes) {
        uint64_t bits = machine_load(addresses->wave, (unsigned)lane,
                                     locate(addresses, (unsigned)lane, which, within), size);
        values[lane] = (access->extends_sign ? (uint64_t)as_signed(bits, 8 * size) : bits) << shift;
    }
    machine_write(addresses->wave, &target, addresses->lanes, values,
                  access->is_half ? UINT64_C(0xffff) << shift : UINT32_MAX);
}

static void store(Addresses *addresses, unsigned which, unsigned within, Operand source)
{
    const Access *access = addresses->access;
    Lanes values;
    machine_read(addresses->wave, &source, values);
    FOR_EACH_LANE(lane, addresses->lanes)
        machine_store(addresses->wave, addresses->instruction, (unsigned)lane,
                      locate(addresses, (unsigned)lane, which, within),
                      access->size < 4 ? access->size : 4,
                      values[lane] >> (access->is_upper_half ? 16 : 0));
}

static void update(Addresses *addresses)
{
    MachineWave *wave = addresses->wave;
    const Access *access = addresses->access;
    Lanes data[2], old;
    machine_read(wave, &access->data[0], data[0]);
    machine_read(wave, &access->data[1], data[1]);
    FOR_EACH_LANE(lane, addresses->lanes) {
        Location location = locate(addresses, (unsigned)lane, 0, 0);
        old[lane] = machine_load(wave, (unsigned)lane, location, access->size);
        uint64_t bits = 0;
        for (unsigned at = 0; at < (access->is_packed ? 32U : 16U); at += 16) {
            Lane half = {.formula = &access->update,
                         .mode = wave->mode,
                         .x = {old[lane] >> at, data[0][lane] >> at, data[1][lane]}};
            bits |= machine_evaluate(&half) << at;
        }
        machine_store(wave, addresses->instruction, (unsigned)lane, location, access->size, bits);
    }
    machine_write(wave, &access->result, addresses->lanes, old, UINT64_MAX);
}

/* What 16 lanes have read, laid end to end, is a matrix of 16 columns. Each gets one column. */
static void transpose(MachineWave *wave, const Instruction *instruction, unsigned width)
{
    Lanes rows, columns = {0};
    unsigned per_lane = 64 / width;
    machine_read(wave, instruction->result, rows);
    for (unsigned lane = 0; lane < wave->size; lane++) {
        for (unsigned at = 0; at < 64; at += width) {
            unsigned position = (lane % 16 * per_lane) + (at / width);
            uint64_t element = (rows[lane] >> at) & ones(width);
            columns[(lane / 16 * 16) + (position % 16)] |= element << (position / 16 * width);
        }
    }
    machine_note_shuffle(wave, instruction, SUSPICION_MOVES);
    machine_write(wave, instruction->result, active_lanes(wave), columns, UINT64_MAX);
}

static void read_addresses(Addresses *addresses)
{
    MachineWave *wave = addresses->wave;
    const Access *access = addresses->access;
    machine_read(wave, &access->vector_address, addresses->vector);
    machine_read(wave, &access->index, addresses->indices);
    addresses->scalar = machine_read_scalar(wave, &access->scalar_address);
    addresses->buffer = (BufferAccess){.has_index = access->index.count,
                                       .is_scalar = access->is_scalar,
                                       .scalar_offset = (uint32_t)addresses->scalar};
    for (unsigned i = 0; i < 2 && access->descriptor.count == 4; i++) {
        Operand pair = scalar_registers(access->descriptor.number + (2 * i), 2);
        addresses->buffer.descriptor[i] = machine_read_scalar(wave, &pair);
    }
}

void machine_run_access(MachineWave *wave, Instruction *instruction)
{
    const Access *access = instruction->data;
    Addresses addresses = {.wave = wave,
                           .instruction = instruction,
                           .access = access,
                           .lanes = access->is_scalar ? 1 : active_lanes(wave)};
    read_addresses(&addresses);
    unsigned registers = (access->size + 3) / 4;
    if (access->direction == DIRECTION_UPDATE)
        update(&addresses);
    for (unsigned which = 0; which < access->address_count; which++) {
        for (unsigned i = 0; i < registers; i++) {
            if (access->direction == DIRECTION_LOAD)
                load(&addresses, which, 4 * i,
                     register_of(access->result, (which * registers) + i));
            else if (access->direction == DIRECTION_STORE)
                store(&addresses, which, 4 * i, register_of(access->data[which], i));
        }
    }
    if (access->transposed_width)
        transpose(wave, instruction, access->transposed_width);
    if (addresses.lanes && wave->trail.shuffle)
        instruction->suspect = wave->trail.shuffle;
}
