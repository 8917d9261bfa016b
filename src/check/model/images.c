/* The image intrinsics. A name gives the operands' roles, and two accesses that must read the
 * same, such as sample.l at level zero and sample.lz, get the same key. */
#include "check/model/atomics.h"
#include "check/model/doubts.h"
#include "check/model/storage.h"

#include <math.h>
#include <string.h>

typedef enum ImageKind {
    IMAGE_LOAD,
    IMAGE_MSAA_LOAD,
    IMAGE_STORE,
    IMAGE_ATOMIC,
    IMAGE_RESINFO,
    IMAGE_SAMPLE,
    IMAGE_GATHER,
    IMAGE_GET_LOD,
    IMAGE_KINDS
} ImageKind;

static const char *const kind_names[IMAGE_KINDS] = {
    "load.", "msaa.load.", "store.", "atomic.", "getresinfo.", "sample.", "gather4.", "getlod.",
};

/* In the order of `modifier_names`. */
enum {
    HAS_OFFSET = 1 << 0,
    HAS_BIAS = 1 << 1,
    HAS_REFERENCE = 1 << 2,
    HAS_GRADIENTS = 1 << 3,
    HAS_COARSE_GRADIENTS = 1 << 4,
    HAS_LOD = 1 << 5,
    HAS_ZERO_LOD = 1 << 6,
    HAS_CLAMP = 1 << 7,
    HAS_MIP = 1 << 8
};

static const char *const modifier_names[] = {"o", "b", "c", "d", "cd", "l", "lz", "cl", "mip"};

static const struct {
    const char *name;
    unsigned gradients;
    bool is_multisampled;
} dimensions[] = {
    {"1d", 2, false},      {"2d", 4, false},      {"3d", 6, false},    {"cube", 4, false},
    {"1darray", 2, false}, {"2darray", 4, false}, {"2dmsaa", 0, true}, {"2darraymsaa", 0, true},
};

enum {
    NEAR_ULPS_SHIFT = 6
};

typedef struct Access {
    ImageKind kind;
    unsigned modifiers;
    unsigned dimension;
    unsigned mask;
    uint64_t fail_control;
    Slice data, offset, bias, reference, gradients, coordinates;
    Slice last; /* the lod, clamp or mip */
    Slice resource, sampler;
    uint8_t address_width, bias_width, gradient_width;
    bool has_status;
    bool is_gfx10_form; /* msaa.load.x */
    const Layout *result;
    const Op *update; /* of an atomic */
    TexelFormat format;
} Access;

static Scalar operand_at(const Wave *wave, const Op *op, Slice slice, unsigned index, uint64_t lane)
{
    return index < slice.count ? lane_value(input(wave, op, slice.first + index), lane)
                               : exactly(0);
}

/* A float operand as a double with one zero and one NaN. An absent one is zero. */
static Scalar as_real(Scalar value, unsigned width)
{
    Format format = width == 16 ? FORMAT_HALF : FORMAT_SINGLE;
    double real = sim_to_double(format, value.bits);
    uint64_t ignored = real == 0 ? sign_mask(format) : 0;
    if (isnan(real))
        ignored = sign_mask(format) | fraction_mask(format);
    return (Scalar){rounded_to(FORMAT_DOUBLE, real + 0.0), value.unknown & ~ignored, value.poison};
}

/* An image's contents jump wildly from one coordinate to the next, so a rounding error in one
 * would excuse any texel. A perturbed run therefore takes AFTER's coordinate if one is near. */
static uint64_t settled(const Run *run, uint64_t bits)
{
    uint64_t group = (bits >> NEAR_ULPS_SHIFT) + 2;
    if (!run->is_loose) {
        uint64_t *entry = &sim_table_at(run->coordinates, group)->number;
        *entry = !*entry || *entry == bits + 1 ? bits + 1 : UINT64_MAX;
        return bits;
    }
    uint64_t near = 0;
    for (uint64_t key = group - 1; key <= group + 1; key++) {
        uint64_t entry = sim_table_get(run->coordinates, key).number;
        if (entry)
            near = near ? UINT64_MAX : entry;
    }
    return near && near != UINT64_MAX ? near - 1 : bits;
}

static void add_reals(Key *key, const Wave *wave, const Op *op, Slice slice, unsigned width,
                      uint64_t lane)
{
    for (unsigned i = 0; i < slice.count; i++) {
        Scalar value = operand_at(wave, op, slice, i, lane);
        if (wave->run->coordinates && width == 32)
            value.bits = settled(wave->run, value.bits);
        /* A coordinate that AFTER narrowed must not be taken for another one near it. */
        if (wave->run->coordinates && width == 16 && !wave->run->is_loose)
            settled(wave->run, rounded_to(FORMAT_SINGLE, sim_to_double(FORMAT_HALF, value.bits)));
        key_add(key, as_real(value, width));
    }
}

/* The level comes from the differences within the lane's quad. */
static void add_implicit_level(Key *key, const Wave *wave, const Op *op, uint64_t lane)
{
    const Access *access = op->data;
    key_add(key, exactly(HAS_BIAS));
    key_add(key, as_real(operand_at(wave, op, access->bias, 0, lane), access->bias_width));
    FOR_EACH_LANE(neighbour, wave->exec & UINT64_C(15) << (lane & ~UINT64_C(3)))
        add_reals(key, wave, op, access->coordinates, access->address_width, neighbour);
}

/* The sampler may add a bias of its own to a level below zero, unless lod-clamp rules it out. */
static void add_level(Key *key, const Wave *wave, const Op *op, uint64_t lane)
{
    const Access *access = op->data;
    bool clamps = is_assumed(wave, ASSUMED_LOD_CLAMP);
    Scalar level = exactly(0);
    if (access->modifiers & HAS_LOD) {
        level = as_real(operand_at(wave, op, access->last, 0, lane), access->address_width);
        if (clamps && sim_to_double(FORMAT_DOUBLE, level.bits) < 0)
            level.bits = 0;
    } else if (access->gradients.count) {
        Key gradients = {access->modifiers & HAS_COARSE_GRADIENTS, false, false};
        bool is_flat = true;
        for (unsigned i = 0; i < access->gradients.count; i++) {
            Scalar slope =
                as_real(operand_at(wave, op, access->gradients, i, lane), access->gradient_width);
            key_add(&gradients, slope);
            is_flat &= slope.bits == 0;
        }
        level = keyed(gradients, exactly(is_flat && clamps ? 0 : gradients.hash), 64);
    } else if (!(access->modifiers & HAS_ZERO_LOD)) {
        add_implicit_level(key, wave, op, lane);
    }
    key_add(key, level);
    if (access->modifiers & HAS_CLAMP)
        add_reals(key, wave, op, access->last, access->address_width, lane);
}

static void address_sample(Texel *texel, const Wave *wave, const Op *op, uint64_t lane)
{
    const Access *access = op->data;
    Key *key = &texel->key;
    texel->is_sampled = true;
    texel->is_filtered = access->kind != IMAGE_GATHER;
    key_add(key, exactly(access->kind));
    key_add_slice(key, wave, op, access->sampler, lane);
    key_add(key, operand_at(wave, op, access->offset, 0, lane));
    add_reals(key, wave, op, access->reference, 32, lane);
    add_reals(key, wave, op, access->coordinates, access->address_width, lane);
    add_level(key, wave, op, lane);
}

static void add_coordinate(Texel *texel, const Wave *wave, Scalar coordinate)
{
    key_add(&texel->key, coordinate);
    texel->is_outside |= coordinate.bits >= (wave_generation(wave) >= 12 ? 65536U : 32768U);
}

/* All but the sample index. */
static Texel address_pixel(Wave *wave, const Op *op, uint64_t lane)
{
    const Access *access = op->data;
    Texel texel = {.key = sim_resource_key(wave, op, access->resource, lane),
                   .format = access->format};
    texel.resource = texel.key.hash;
    key_add(&texel.key, exactly(access->dimension));
    if (access->kind != IMAGE_STORE && access->kind != IMAGE_RESINFO) {
        /* A filter cannot look up stored texels, so any store changes all that it reads. */
        Space seen = access->sampler.count ? SPACE_EVENT : SPACE_TEXEL;
        texel.changes = sim_outside_changes(wave, op, lane, seen);
    }
    if (access->sampler.count) {
        address_sample(&texel, wave, op, lane);
        return texel;
    }
    unsigned count = access->coordinates.count - dimensions[access->dimension].is_multisampled;
    for (unsigned i = 0; access->kind != IMAGE_RESINFO && i < count; i++)
        add_coordinate(&texel, wave, operand_at(wave, op, access->coordinates, i, lane));
    Scalar level = operand_at(wave, op, access->last, 0, lane);
    /* The upper half of the register may then hold anything. */
    if (access->kind == IMAGE_RESINFO && access->address_width == 16 &&
        holds_in_trial(wave, DOUBT_RESINFO_IGNORES_A16))
        level.bits |= sim_garbage(wave, level.bits, 16).bits << 16;
    add_coordinate(&texel, wave, level);
    return texel;
}

static Scalar sample_index(const Wave *wave, const Op *op, uint64_t lane)
{
    Slice coordinates = ((const Access *)op->data)->coordinates;
    return operand_at(wave, op, coordinates, coordinates.count - 1U, lane);
}

static void add_sample(Texel *texel, const Wave *wave, Scalar index)
{
    add_coordinate(texel, wave, index);
    if (!is_assumed(wave, ASSUMED_SAMPLES_IN_RANGE) && !texel->format.channels)
        texel->is_outside |= index.bits >> (mix(wave->trial->seed, texel->resource) >> 62) != 0;
}

static Texel address_texel(Wave *wave, const Op *op, uint64_t lane)
{
    const Access *access = op->data;
    Texel texel = address_pixel(wave, op, lane);
    if (dimensions[access->dimension].is_multisampled && access->kind != IMAGE_RESINFO)
        add_sample(&texel, wave, sample_index(wave, op, lane));
    if (texel.is_outside && texel.format.channels)
        sim_excuse(wave, op, bit_at((unsigned)lane),
                   "it reads outside an image of a stated format");
    if (texel.is_outside)
        texel.key.hash = texel.resource;
    sim_note_volatile(wave, op, lane, texel.key);
    return texel;
}

static bool msaa_load_works(const Wave *wave, TexelFormat format)
{
    if (wave_generation(wave) == 10)
        return format.channels == 1 && is_assumed(wave, ASSUMED_GFX10_MSAA_LOAD);
    unsigned version = wave->trial->processor.version;
    return version < 0x1100 || version > 0x1103;
}

/* One channel of one of four samples. What else it gives is unconfirmed. */
static Scalar read_one_of_four(Wave *wave, const Op *op, uint64_t lane, unsigned sample,
                               unsigned channel)
{
    const Access *access = op->data;
    Usage usage = access->result->fields[0].usage;
    Texel texel = address_pixel(wave, op, lane);
    bool is_outside = texel.is_outside;
    Scalar index = sample_index(wave, op, lane);
    bool is_aligned = index.bits % 4 == 0;
    index.bits += sample;
    add_sample(&texel, wave, index);
    if (!is_aligned || texel.is_outside != is_outside)
        return keyed(texel.key, sim_garbage(wave, texel.key.hash, usage.width), usage.width);
    if (!msaa_load_works(wave, texel.format))
        texel.key.hash = mix(texel.key.hash, IMAGE_MSAA_LOAD); /* unrelated to any sample */
    return sim_read_channel(wave, op, lane, &texel, channel, usage);
}

static unsigned nth_channel(unsigned mask, unsigned element)
{
    for (; element && mask; element--)
        mask &= mask - 1;
    return lowest_bit(mask);
}

static Scalar read_element(Wave *wave, const Op *op, uint64_t lane, Texel texel, unsigned element)
{
    const Access *access = op->data;
    Usage usage = access->result->fields[element].usage;
    bool gives_four = access->kind == IMAGE_GATHER || access->kind == IMAGE_MSAA_LOAD;
    unsigned channel = nth_channel(access->mask, gives_four ? 0 : element);
    if (!access->mask || (gives_four && count_bits(access->mask) > 1)) {
        /* No rule may rely on what these masks do. */
        texel.key.hash = mix(mix(texel.key.hash, access->mask), op->out_count);
        texel.format = (TexelFormat){0};
        channel = element;
    } else if (channel > 3 || element > 3) {
        return (Scalar){.poison = true};
    } else if (access->kind == IMAGE_MSAA_LOAD) {
        return read_one_of_four(wave, op, lane, element, channel);
    } else if (access->kind == IMAGE_RESINFO) {
        uint64_t size =
            sim_invent(wave->trial, mix(~texel.key.hash, channel), (Usage){.width = 32});
        return keyed(texel.key, exactly(size & ones(usage.width)), usage.width);
    } else if (access->kind == IMAGE_GATHER) {
        texel.key.hash = mix(texel.key.hash, element);
    }
    return sim_read_channel(wave, op, lane, &texel, channel, usage);
}

static void require_support(Wave *wave, const Op *op)
{
    const Access *access = op->data;
    unsigned generation = wave_generation(wave);
    unsigned needed = access->kind == IMAGE_MSAA_LOAD ? 10 : 0;
    if (!needed && access->address_width == 16)
        needed = 9;
    if (!needed && (op->width == 16 || op->in_width == 16))
        needed = 8;
    /* Without G16 the gradients are as wide as the coordinates. */
    if (access->gradients.count && access->gradient_width != access->address_width)
        needed = 10;
    bool is_consistent = !access->bias.count || access->bias_width == access->address_width;
    if (access->kind == IMAGE_MSAA_LOAD)
        is_consistent &= access->is_gfx10_form == (generation == 10);
    sim_require_instruction(wave, op, generation >= needed && is_consistent);
    wave->run->steps += op->in_count;
}

static void run_read(Wave *wave, const Op *op)
{
    const Access *access = op->data;
    unsigned elements = op->out_count - access->has_status;
    require_support(wave, op);
    sim_count(wave, COUNT_IMAGE_READS);
    FOR_EACH_LANE(lane, wave->exec) {
        Texel texel = address_texel(wave, op, lane);
        for (unsigned i = 0; i < elements; i++)
            set_lane(output(wave, op, i), lane, read_element(wave, op, lane, texel, i));
        if (access->has_status) {
            uint64_t status = mix(wave->trial->seed ^ texel.key.hash, access->fail_control);
            set_lane(output(wave, op, elements), lane,
                     keyed(texel.key, exactly(status & 1 ? (status >> 32) | 1 : 0), 32));
        }
        if (!op->out_count) {
            Place event = sim_begin_event(wave, op, lane, access->mask);
            sim_add_to_event(wave, op, lane, &event, keyed(texel.key, exactly(texel.key.hash), 64));
        }
    }
}

static void run_store(Wave *wave, const Op *op)
{
    const Access *access = op->data;
    require_support(wave, op);
    sim_count(wave, COUNT_IMAGE_WRITES);
    FOR_EACH_LANE(lane, wave->exec) {
        Texel texel = address_texel(wave, op, lane);
        unsigned mask = access->mask;
        if (!mask) {
            texel.key.hash = mix(texel.key.hash, access->data.count);
            mask = (unsigned)ones(access->data.count) & 15;
        }
        sim_write_texel(wave, op, lane, &texel, access->data, mask);
    }
}

static void run_atomic(Wave *wave, const Op *op)
{
    const Access *access = op->data;
    require_support(wave, op);
    sim_count(wave, COUNT_IMAGE_WRITES);
    Turns turns = sim_take_turns(wave);
    for (unsigned next = 0; next < turns.count; next++) {
        uint64_t lane = turns.lanes[next];
        Texel texel = address_texel(wave, op, lane);
        sim_require_known_place(wave, op, lane, texel.key);
        sim_note_access(wave, op, lane, place_in(SPACE_TEXEL, texel.key.hash, 0), TOUCH_UPDATE);
        for (unsigned i = 0; i < op->out_count; i++) {
            Usage word = {.width = op->width < 32 ? op->width : 32};
            Scalar old = sim_read_channel(wave, op, lane, &texel, i, word);
            if (op->width == 64) {
                Scalar high = sim_read_channel(wave, op, lane, &texel, 1, word);
                old = (Scalar){old.bits | high.bits << 32, old.unknown | high.unknown << 32,
                               old.poison || high.poison};
            }
            Turn turn = {access->update, place_in(SPACE_TEXEL, texel.key.hash, UINT64_C(4) * i),
                         old, operand_at(wave, op, access->data, i, lane),
                         operand_at(wave, op, access->data, op->out_count + i, lane)};
            Scalar updated = sim_run_turn(wave, op, lane, i, turn);
            if (!texel.is_outside && !has_bit(wave->helpers, (unsigned)lane))
                sim_write(wave, op, lane, turn.place, op->width == 64 ? 8 : 4, updated);
        }
    }
}

/* Reads the words up to the dimension. */
static bool parse_name(Access *access, const char *name)
{
    while (*name) {
        ListItem word = {name, strcspn(name, ".")};
        name += word.length + (name[word.length] == '.');
        for (unsigned i = 0; i < SIM_COUNT(modifier_names); i++)
            access->modifiers |= (unsigned)sim_item_is(word, modifier_names[i]) << i;
        for (access->dimension = 0; access->dimension < SIM_COUNT(dimensions); access->dimension++)
            if (sim_item_is(word, dimensions[access->dimension].name))
                return true;
    }
    return false;
}

typedef struct Cursor {
    Decoder *decoder;
    const Operation *call;
    unsigned next;
} Cursor;

static Slice take(Cursor *cursor, unsigned count, uint8_t *width)
{
    if (count && width)
        *width = sim_operand_usage(cursor->decoder, cursor->call, cursor->next).width;
    cursor->next += count;
    return sim_slice(cursor->call, cursor->next - count, cursor->next);
}

static void find_operands(Decoder *decoder, const Operation *call, Access *access, bool compares)
{
    Cursor cursor = {decoder, call, 0};
    unsigned modifiers = access->modifiers;
    bool has_sampler = access->kind >= IMAGE_SAMPLE;
    bool has_data = access->kind == IMAGE_STORE || access->kind == IMAGE_ATOMIC;
    bool has_last = modifiers & (HAS_LOD | HAS_CLAMP | HAS_MIP) || access->kind == IMAGE_RESINFO;
    unsigned resource = call->operand_count - (has_sampler ? 5 : 3);
    access->data = take(&cursor, (unsigned)has_data + compares, NULL);
    if (access->kind != IMAGE_ATOMIC)
        access->mask = sim_immediate(call, cursor.next++) & 15;
    access->offset = take(&cursor, (modifiers & HAS_OFFSET) != 0, NULL);
    access->bias = take(&cursor, (modifiers & HAS_BIAS) != 0, &access->bias_width);
    access->reference = take(&cursor, (modifiers & HAS_REFERENCE) != 0, NULL);
    access->gradients = take(&cursor,
                             modifiers & (HAS_GRADIENTS | HAS_COARSE_GRADIENTS)
                                 ? dimensions[access->dimension].gradients
                                 : 0,
                             &access->gradient_width);
    access->coordinates = take(&cursor, resource - has_last - cursor.next, &access->address_width);
    access->last = take(&cursor, has_last, &access->address_width);
    access->resource = take(&cursor, 1, NULL);
    access->sampler = take(&cursor, has_sampler ? 2 : 0, NULL);
    access->fail_control = sim_immediate(call, cursor.next);
}

static const Op *atomic_update(Decoder *decoder, const Operation *call, const char *name)
{
    char operation[16];
    const char *rest = name + strcspn(name, ".");
    bool is_float = sim_skip(&rest, ".flt");
    (void)snprintf(operation, sizeof operation, "%s%.*s", is_float ? "f" : "",
                   (int)strcspn(name, "."), name);
    return sim_atomic_named(decoder, operation, call->layout->fields[0].usage);
}

bool sim_decode_image(Decoder *decoder, Operation *call)
{
    const char *name = call->name;
    Access found = {.result = call->layout};
    if (!sim_skip(&name, "image."))
        return false;
    while (found.kind < IMAGE_KINDS && !sim_skip(&name, kind_names[found.kind]))
        found.kind++;
    found.is_gfx10_form = found.kind == IMAGE_MSAA_LOAD && sim_skip(&name, "x.");
    if (found.kind == IMAGE_KINDS || !parse_name(&found, name))
        return false;
    find_operands(decoder, call, &found, strncmp(name, "cmpswap", 7) == 0);
    /* Under gfx10-msaa-load a full dmask gives four samples of the first channel. */
    if (found.is_gfx10_form)
        found.mask = found.mask == 15;
    found.has_status = LLVMGetTypeKind(LLVMTypeOf(call->source)) == LLVMStructTypeKind;
    Op model = {.run = run_read, .flags = sim_invariance(call->source)};
    if (found.kind == IMAGE_ATOMIC) {
        model.run = run_atomic;
        model.is_atomic = true;
        found.update = atomic_update(decoder, call, name);
    } else if (found.kind != IMAGE_RESINFO && found.kind != IMAGE_GET_LOD) {
        found.format = sim_assumed_format(decoder, call->source, found.kind != IMAGE_STORE);
    }
    if (found.kind == IMAGE_STORE) {
        model.run = run_store;
        model.in_width = sim_operand_usage(decoder, call, 0).width;
        model.in_format = sim_operand_usage(decoder, call, 0).format;
    }
    sim_set_cache_policy(decoder, &model, (uint32_t)sim_immediate(call, call->operand_count - 1),
                         !found.data.count);
    Access *access = sim_pool_allocate(&decoder->program->pool, 1, sizeof *access);
    *access = found;
    model.data = access;
    sim_emit_call(decoder, call, model);
    return true;
}
