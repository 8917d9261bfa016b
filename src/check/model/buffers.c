/* The buffer intrinsics. A plain access addresses bytes; a formatted or typed one addresses a
 * texel, so that moving its offset reads something else altogether. */
#include "check/model/atomics.h"
#include "check/model/doubts.h"
#include "check/model/storage.h"

typedef struct Access {
    Slice data, resource, index;
    Slice offsets; /* which add up */
    Slice format;  /* of a typed access */
    uint64_t policy;
    bool is_scalar;
    bool has_status;
    unsigned size;        /* in bytes */
    const Layout *layout; /* of the data or the result */
    const Op *update;     /* of an atomic */
} Access;

typedef struct Address {
    Key key; /* of the buffer and the index */
    uint64_t resource;
    uint32_t offset;
    uint32_t index;
    uint32_t checked_offset; /* what the range check sees of the offset */
} Address;

/* In every fourth trial buffers end, after this many records: elements if an access has an index,
 * and dwords otherwise. */
static uint64_t records_in(const Wave *wave, const Address *address)
{
    if (mix(wave->trial->seed, SPACE_BUFFER) % 4)
        return UINT64_MAX;
    uint64_t choice = mix(~wave->trial->seed, address->resource);
    return (choice >> 8) & ones((unsigned)(choice % 13));
}

/* Whether the byte `within` an access lies past the end, where reads give zero and writes are
 * dropped. */
static bool is_past_end(const Wave *wave, const Access *access, const Address *address,
                        uint32_t within)
{
    uint32_t record = access->index.count ? address->index : (address->checked_offset + within) / 4;
    return record >= records_in(wave, address);
}

static Address address_of(Wave *wave, const Op *op, uint64_t lane)
{
    const Access *access = op->data;
    Address address = {.key = sim_resource_key(wave, op, access->resource, lane)};
    address.resource = address.key.hash;
    Scalar index =
        access->index.count ? lane_value(input(wave, op, access->index.first), lane) : exactly(0);
    key_add(&address.key, index);
    address.index = (uint32_t)index.bits;
    for (unsigned i = 0; i < access->offsets.count; i++) {
        Scalar part = lane_value(input(wave, op, access->offsets.first + i), lane);
        /* Nothing says whether that sum wraps, for the first byte or for a later one. */
        uint64_t last = (uint64_t)address.offset + (uint32_t)part.bits +
                        (i && (uint32_t)part.bits && access->size ? access->size - 1 : 0);
        if (last > UINT32_MAX)
            sim_excuse(wave, op, bit_at((unsigned)lane),
                       "its two buffer offsets add up past 4 GiB");
        address.offset += (uint32_t)part.bits;
        if (!i || !holds_in_trial(wave, DOUBT_RANGE_SKIPS_SOFFSET))
            address.checked_offset = address.offset;
        address.key.poison |= part.poison;
        address.key.is_hazy |= part.unknown != 0;
    }
    Key whole = address.key;
    key_add(&whole, exactly(address.offset));
    sim_note_volatile(wave, op, lane, whole);
    return address;
}

static Address byte_address(Wave *wave, const Op *op, uint64_t lane)
{
    const Access *access = op->data;
    Address address = address_of(wave, op, lane);
    unsigned generation = wave_generation(wave);
    /* Without buffer-range, a load is modelled even where it is misaligned or wraps. */
    bool is_exact = !access->data.count && !is_assumed(wave, ASSUMED_BUFFER_RANGE);
    if (access->is_scalar && generation < 12) {
        address.offset &= ~UINT32_C(3);
    } else if (address.offset % 4 && access->size >= 4) {
        if (!is_exact)
            sim_excuse(wave, op, bit_at((unsigned)lane), "it accesses a buffer out of alignment");
        if (!is_exact || access->is_scalar || !holds_in_trial(wave, DOUBT_LOAD_IS_UNALIGNED))
            address.offset &= ~UINT32_C(3);
    }
    if (address.offset > 0 - access->size && !is_exact)
        sim_excuse(wave, op, bit_at((unsigned)lane), "it accesses a buffer across 4 GiB");
    /* What follows an element of a swizzled buffer is not what lies at the next offset. */
    if (has_bit(access->policy, generation >= 12 ? 6 : 3)) {
        key_add(&address.key, exactly(address.offset));
        address.offset = 0;
    }
    return address;
}

static Place place_of(const Address *address, Field field, uint64_t changes)
{
    return place_in(SPACE_BUFFER, address->key.hash + changes,
                    (uint32_t)(address->offset + field.offset));
}

/* How many bytes of the dword at `offset` lie in the buffer. Any dword may be its last. */
static unsigned bytes_in_buffer(const Wave *wave, const Address *address, uint32_t offset)
{
    uint64_t choice = mix(wave->trial->seed ^ address->key.hash, offset / 4);
    return is_assumed(wave, ASSUMED_BUFFER_RANGE) || choice % 4 ? 4 : 1 + ((choice >> 2) % 3);
}

/* The bits of a field that are read from memory. The others are zero. */
static uint64_t bits_in_range(const Wave *wave, const Access *access, const Address *address,
                              Field field)
{
    /* An offset wraps, but the elements that follow it do not. */
    if (field.offset > UINT32_MAX - address->offset && !is_assumed(wave, ASSUMED_NO_OFFSET_WRAP))
        return 0;
    uint64_t before_end = 0;
    for (unsigned byte = 0; 8 * byte < field.usage.width; byte += 4)
        if (!is_past_end(wave, access, address, (field.offset + byte) & ~UINT32_C(3)))
            before_end |= (uint64_t)UINT32_MAX << (8 * byte);
    if (access->is_scalar || access->data.count)
        return before_end;
    /* Each dword is checked alone, as is a narrower load. From gfx10 on its size counts. */
    unsigned checked = wave_generation(wave) < 10 ? 1 : access->size < 4 ? access->size : 4;
    uint64_t bits = 0;
    for (unsigned byte = 0; 8 * byte < field.usage.width; byte++) {
        uint32_t start = address->offset + ((field.offset + byte) & ~UINT32_C(3));
        unsigned available = bytes_in_buffer(wave, address, start);
        if (available == 4 || (start % 4) + checked <= available)
            bits |= UINT64_C(255) << (8 * byte);
    }
    return bits & before_end;
}

static Scalar read_field(Wave *wave, const Op *op, uint64_t lane, const Address *address,
                         unsigned index)
{
    const Access *access = op->data;
    Field field = access->layout->fields[index];
    uint64_t all = ones(field.usage.width);
    uint64_t in_range = bits_in_range(wave, access, address, field);
    if (!in_range)
        return keyed(address->key, exactly(0), field.usage.width);
    Scalar value = {0};
    uint64_t missing = sim_words_read(&wave->run->memory, place_of(address, field, 0), all, &value);
    if (missing != all)
        sim_note_overwritten(wave, op, lane);
    uint64_t changes = access->is_scalar ? 0 : sim_outside_changes(wave, op, lane, SPACE_BUFFER);
    sim_read_invented(wave, lane, place_of(address, field, changes + policy_salt(wave, op)),
                      missing, output_usage(wave, op, index), &value);
    value.bits &= in_range;
    value.unknown &= in_range;
    return keyed(address->key, value, field.usage.width);
}

static void set_status(Wave *wave, const Op *op, uint64_t lane, const Address *address)
{
    if (!((const Access *)op->data)->has_status)
        return;
    uint64_t status = mix(wave->trial->seed ^ address->key.hash, address->offset) & 1;
    set_lane(output(wave, op, op->out_count - 1U), lane, keyed(address->key, exactly(status), 32));
}

static void begin(Wave *wave, const Op *op, Counter counter)
{
    sim_count(wave, counter);
    wave->run->steps += op->in_count;
}

static void run_load(Wave *wave, const Op *op)
{
    const Access *access = op->data;
    begin(wave, op, COUNT_BUFFER_READS);
    FOR_EACH_LANE(lane, wave->exec) {
        Address address = byte_address(wave, op, lane);
        for (unsigned i = 0; i + access->has_status < op->out_count; i++)
            set_lane(output(wave, op, i), lane, read_field(wave, op, lane, &address, i));
        set_status(wave, op, lane, &address);
    }
}

static Scalar update_field(Wave *wave, const Op *op, uint64_t lane, const Address *address,
                           unsigned index)
{
    const Access *access = op->data;
    unsigned expected = access->data.count - access->layout->count + index;
    Turn turn = {access->update, place_of(address, access->layout->fields[index], 0),
                 read_field(wave, op, lane, address, index),
                 lane_value(input(wave, op, index), lane),
                 lane_value(input(wave, op, expected), lane)};
    sim_note_access(wave, op, lane, turn.place, TOUCH_UPDATE);
    return sim_run_turn(wave, op, lane, index, turn);
}

static void write_lane(Wave *wave, const Op *op, uint64_t lane)
{
    const Access *access = op->data;
    Address address = byte_address(wave, op, lane);
    sim_require_known_place(wave, op, lane, address.key);
    for (unsigned i = 0; i < access->layout->count; i++) {
        Field field = access->layout->fields[i];
        uint64_t in_range = bits_in_range(wave, access, &address, field);
        if (!in_range) {
            /* What an atomic then returns is unconfirmed. */
            if (access->update)
                set_lane(output(wave, op, i), lane, sim_garbage(wave, 0, field.usage.width));
            continue;
        }
        Scalar value = access->update ? update_field(wave, op, lane, &address, i)
                                      : lane_value(input(wave, op, i), lane);
        if (!has_bit(wave->helpers, (unsigned)lane))
            sim_write(wave, op, lane, place_of(&address, field, 0),
                      (count_bits(in_range & ones(field.usage.width)) + 7) / 8, value);
    }
}

/* A store or an atomic. */
static void run_write(Wave *wave, const Op *op)
{
    begin(wave, op, COUNT_BUFFER_WRITES);
    if (!op->is_atomic) {
        FOR_EACH_LANE(lane, wave->exec)
            write_lane(wave, op, lane);
        return;
    }
    Turns turns = sim_take_turns(wave);
    for (unsigned i = 0; i < turns.count; i++)
        write_lane(wave, op, turns.lanes[i]);
}

static Texel texel_at(Wave *wave, const Op *op, uint64_t lane, const Address *address)
{
    const Access *access = op->data;
    Texel texel = {.key = address->key,
                   .resource = address->resource,
                   .is_outside = is_past_end(wave, access, address, 0)};
    key_add(&texel.key, exactly(address->offset));
    key_add(&texel.key, exactly(has_bit(access->policy, wave_generation(wave) >= 12 ? 6 : 3)));
    key_add_slice(&texel.key, wave, op, access->format, lane);
    return texel;
}

static void run_format_load(Wave *wave, const Op *op)
{
    const Access *access = op->data;
    begin(wave, op, COUNT_BUFFER_READS);
    sim_require_instruction(wave, op, op->width != 16 || wave_generation(wave) >= 8);
    FOR_EACH_LANE(lane, wave->exec) {
        Address address = address_of(wave, op, lane);
        Texel texel = texel_at(wave, op, lane, &address);
        /* Another format or offset may name the same bytes, so any store counts as a change. */
        texel.changes = sim_outside_changes(wave, op, lane, SPACE_EVENT);
        for (unsigned i = 0; i + access->has_status < op->out_count; i++)
            set_lane(output(wave, op, i), lane,
                     sim_read_channel(wave, op, lane, &texel, i, access->layout->fields[i].usage));
        set_status(wave, op, lane, &address);
    }
}

static void run_format_store(Wave *wave, const Op *op)
{
    const Access *access = op->data;
    begin(wave, op, COUNT_BUFFER_WRITES);
    sim_require_instruction(wave, op, op->in_width != 16 || wave_generation(wave) >= 8);
    FOR_EACH_LANE(lane, wave->exec) {
        Address address = address_of(wave, op, lane);
        Texel texel = texel_at(wave, op, lane, &address);
        sim_write_texel(wave, op, lane, &texel, access->data, ones(access->data.count) & 15);
    }
}

/* `name` follows "buffer." or "tbuffer.". */
static OpFunction find_model(const char *name, bool is_typed)
{
    if (sim_name_is(name, "load"))
        return is_typed ? run_format_load : run_load;
    if (sim_name_is(name, "store"))
        return is_typed ? run_format_store : run_write;
    if (sim_name_is(name, "load.format"))
        return run_format_load;
    if (sim_name_is(name, "store.format"))
        return run_format_store;
    return sim_skip(&name, "atomic.") ? run_write : NULL;
}

bool sim_decode_buffer(Decoder *decoder, Operation *call)
{
    const char *name = call->name;
    Access found = {.is_scalar = sim_skip(&name, "s.")};
    bool has_index = !found.is_scalar && sim_skip(&name, "struct.");
    if (!found.is_scalar && !has_index && !sim_skip(&name, "raw."))
        return false;
    sim_skip(&name, "ptr.");
    sim_skip(&name, "atomic.");
    bool is_typed = sim_skip(&name, "t");
    Op model = {.run = sim_skip(&name, "buffer.") ? find_model(name, is_typed) : NULL,
                .flags = sim_invariance(call->source)};
    if (!model.run)
        return false;

    /* Operands: data, resource, index, offsets, format, cache policy. */
    unsigned policy = call->operand_count - 1;
    unsigned offsets = policy - is_typed - (found.is_scalar ? 1 : 2);
    unsigned resource = offsets - has_index - 1;
    found.data = sim_slice(call, 0, resource);
    found.resource = sim_slice(call, resource, resource + 1);
    found.index = sim_slice(call, resource + 1, offsets);
    found.offsets = sim_slice(call, offsets, policy - is_typed);
    found.format = sim_slice(call, policy - is_typed, policy);
    found.policy = sim_immediate(call, policy);
    LLVMTypeRef type = LLVMTypeOf(resource ? LLVMGetOperand(call->source, 0) : call->source);
    found.has_status = LLVMGetTypeKind(type) == LLVMStructTypeKind;
    found.layout = sim_layout(decoder->program, type);
    found.size = (unsigned)LLVMStoreSizeOfType(decoder->program->data_layout, type);
    if (!found.layout->is_addressable || !found.layout->count)
        return false;
    if (sim_skip(&name, "atomic."))
        found.update = sim_atomic_named(decoder, name, found.layout->fields[0].usage);
    model.is_atomic = found.update != NULL;
    sim_set_cache_policy(decoder, &model, (uint32_t)found.policy, !found.data.count);
    model.in_width = found.layout->fields[0].usage.width;
    model.in_format = found.layout->fields[0].usage.format;
    Access *access = sim_pool_allocate(&decoder->program->pool, 1, sizeof *access);
    *access = found;
    model.data = access;
    sim_emit_call(decoder, call, model);
    return true;
}
