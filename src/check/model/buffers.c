/* The buffer intrinsics. A plain access addresses bytes; a formatted or typed one addresses a
 * texel, so that moving its offset reads something else altogether. */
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
} Address;

static Address address_of(Wave *wave, const Op *op, uint64_t lane)
{
    const Access *access = op->data;
    Address address = {.key = sim_resource_key(wave, op, access->resource, lane)};
    address.resource = address.key.hash;
    key_add(&address.key, access->index.count
                              ? lane_value(input(wave, op, access->index.first), lane)
                              : exactly(0));
    for (unsigned i = 0; i < access->offsets.count; i++) {
        Scalar part = lane_value(input(wave, op, access->offsets.first + i), lane);
        if ((uint32_t)part.bits > UINT32_MAX - address.offset)
            sim_excuse(wave, op, bit_at((unsigned)lane),
                       "its two buffer offsets add up past 4 GiB");
        address.offset += (uint32_t)part.bits;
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
    bool is_exact = !access->data.count && !is_promised(wave, PROMISE_BUFFER_RANGE);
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
    return is_promised(wave, PROMISE_BUFFER_RANGE) || choice % 4 ? 4 : 1 + ((choice >> 2) % 3);
}

/* The bits of a field that are read from memory. The others are zero. */
static uint64_t bits_in_range(const Wave *wave, const Access *access, const Address *address,
                              Field field)
{
    /* An offset wraps, but the elements that follow it do not. */
    if (field.offset > UINT32_MAX - address->offset && !is_promised(wave, PROMISE_NO_OFFSET_WRAP))
        return 0;
    if (access->is_scalar || access->data.count)
        return UINT64_MAX;
    /* Each dword is checked alone, as is a narrower load. From gfx10 on its size counts. */
    unsigned checked = wave_generation(wave) < 10 ? 1 : access->size < 4 ? access->size : 4;
    uint64_t bits = 0;
    for (unsigned byte = 0; 8 * byte < field.usage.width; byte++) {
        uint32_t start = address->offset + ((field.offset + byte) & ~UINT32_C(3));
        unsigned available = bytes_in_buffer(wave, address, start);
        if (available == 4 || (start % 4) + checked <= available)
            bits |= UINT64_C(255) << (8 * byte);
    }
    return bits;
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
    sim_read_invented(wave, place_of(address, field, changes), missing,
                      output_usage(wave, op, index), &value);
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

/* A store or an atomic. */
static void run_write(Wave *wave, const Op *op)
{
    const Access *access = op->data;
    unsigned count = access->layout->count;
    begin(wave, op, COUNT_BUFFER_WRITES);
    FOR_EACH_LANE(lane, wave->exec) {
        Address address = byte_address(wave, op, lane);
        sim_require_known_place(wave, op, lane, address.key);
        for (unsigned i = 0; i < count; i++) {
            Field field = access->layout->fields[i];
            Scalar value = lane_value(input(wave, op, i), lane);
            if (access->update) {
                sim_note_access(wave, op, lane, place_of(&address, field, 0), TOUCH_UPDATE);
                Scalar old = read_field(wave, op, lane, &address, i);
                Scalar expected = lane_value(input(wave, op, access->data.count - count + i), lane);
                set_lane(output(wave, op, i), lane, old);
                value = sim_atomic_update(wave, access->update, old, value, expected);
            }
            if (!has_bit(wave->helpers, (unsigned)lane))
                sim_write(wave, op, lane, place_of(&address, field, 0),
                          (field.usage.width + 7U) / 8, value);
        }
    }
}

static Texel texel_at(Wave *wave, const Op *op, uint64_t lane, const Address *address)
{
    const Access *access = op->data;
    Texel texel = {.key = address->key, .resource = address->resource};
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
    model.flags |= sim_note_cache_policy(decoder, found.policy);
    model.in_width = found.layout->fields[0].usage.width;
    model.in_format = found.layout->fields[0].usage.format;
    Access *access = sim_pool_allocate(&decoder->program->pool, 1, sizeof *access);
    *access = found;
    model.data = access;
    sim_emit_call(decoder, call, model);
    return true;
}
