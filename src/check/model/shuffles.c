/* Operations that move values between lanes. Each is a routing function: it tells a lane where
 * its value comes from. */
#include "check/decode/decoder.h"

/* A route is a lane, or one of these. */
enum {
    ROUTE_ZERO = MAX_LANES,
    ROUTE_OLD,
    ROUTE_POISON,
    ROUTE_UNKNOWN,
    ROUTE_STALE,       /* whatever an inactive lane's register holds */
    ROUTE_UNUSED_ZERO, /* zero, which active-sources promises not to use */
    OUT_OF_RANGE
};

enum {
    NO_OPERAND = -1,
    MAX_SELECTORS = 2,
    MAX_CONTROLS = 4,
    GFX1250 = 125 /* in place of a generation */
};

/* An op's inputs are the value, the old value, then the selectors. */
typedef struct Routing {
    const Wave *wave;
    const uint64_t *controls; /* the call's immediate operands */
    uint64_t selectors[MAX_SELECTORS];
    unsigned lane;
} Routing;

typedef struct Shuffle {
    const char *name;
    unsigned (*route)(const Routing *routing);
    int8_t value;
    int8_t old;
    int8_t selector;
    uint8_t selector_count; /* the immediate operands follow */
    bool needs_uniform_selectors;
    uint8_t first_generation;
    Counter counter;
} Shuffle;

typedef struct Site {
    const Shuffle *shuffle;
    uint64_t controls[MAX_CONTROLS];
} Site;

static unsigned if_active(const Routing *routing, unsigned source, unsigned otherwise)
{
    return source < routing->wave->size && has_bit(routing->wave->exec, source) ? source
                                                                                : otherwise;
}

/* In wave64 on gfx10 and gfx11 each half of the wave permutes within itself. */
static unsigned addressed_lane(const Wave *wave, unsigned lane, uint64_t address)
{
    unsigned generation = wave_generation(wave);
    unsigned span = generation == 10 || generation == 11 ? 32 : wave->size;
    return (lane & ~(span - 1)) | ((address / 4) & (span - 1));
}

static unsigned route_bpermute(const Routing *routing)
{
    return if_active(routing, addressed_lane(routing->wave, routing->lane, routing->selectors[0]),
                     ROUTE_UNUSED_ZERO);
}

static unsigned route_bpermute_stale(const Routing *routing)
{
    return if_active(routing, addressed_lane(routing->wave, routing->lane, routing->selectors[0]),
                     ROUTE_STALE);
}

static unsigned route_wave_shuffle(const Routing *routing)
{
    return if_active(routing, routing->selectors[0] & (routing->wave->size - 1), ROUTE_POISON);
}

static unsigned in_quad(unsigned lane, uint64_t selectors)
{
    return (lane & ~3U) | ((selectors >> (2 * (lane & 3))) & 3);
}

static unsigned route_swizzle(const Routing *routing)
{
    unsigned pattern = routing->controls[0] & 0xffff;
    unsigned lane = routing->lane;
    unsigned low = pattern & 31;
    unsigned middle = (pattern >> 5) & 31;
    unsigned source;
    if (pattern < 0x8000)
        source = ((lane & low) | middle) ^ (pattern >> 10);
    else if (pattern < 0xc000 || wave_generation(routing->wave) < 9)
        source = in_quad(lane, pattern);
    else if (pattern < 0xe000)
        source = (lane & low) | ((has_bit(pattern, 10) ? lane - middle : lane + middle) & ~low);
    else
        return ROUTE_UNKNOWN;
    return if_active(routing, (lane & 32) | (source & 31), ROUTE_UNUSED_ZERO);
}

static unsigned dpp_source(unsigned control, unsigned lane, unsigned size)
{
    unsigned row = lane & ~15U;
    unsigned column = lane & 15;
    unsigned n = control & 15;
    if (control < 0x100)
        return in_quad(lane, control);
    switch (control < 0x130 || control >= 0x150 ? control & ~15U : control) {
    case 0x100:
        return column + n < 16 ? lane + n : OUT_OF_RANGE;
    case 0x110:
        return column >= n ? lane - n : OUT_OF_RANGE;
    case 0x120:
        return row | ((column - n) & 15);
    case 0x130:
        return lane + 1;
    case 0x134:
        return (lane + 1) % size;
    case 0x138:
        return lane ? lane - 1 : OUT_OF_RANGE;
    case 0x13c:
        return (lane + size - 1) % size;
    case 0x140:
        return lane ^ 15;
    case 0x141:
        return lane ^ 7;
    case 0x142:
        return row ? row - 1 : OUT_OF_RANGE;
    case 0x143:
        return lane >= 32 ? 31 : OUT_OF_RANGE;
    case 0x150:
        return row | n;
    default:
        return lane ^ n;
    }
}

static bool dpp_exists(Processor processor, uint64_t control)
{
    bool is_new = generation_of(processor) >= 10;
    if (control < 0x130)
        return control < 0x100 || control % 16 != 0;
    if (control == 0x140 || control == 0x141)
        return true;
    if (control < 0x144)
        return !is_new && (control > 0x140 || control % 4 == 0);
    if (control >> 4 == 0x15)
        return is_new || processor.version == 0x90a || processor.version >= 0x940;
    return control >> 4 == 0x16 && is_new;
}

/* Controls: the pattern, the row mask, the bank mask, bound_ctrl. */
static unsigned route_dpp(const Routing *routing)
{
    const uint64_t *controls = routing->controls;
    unsigned lane = routing->lane;
    if (!has_bit(controls[1], lane / 16) || !has_bit(controls[2], (lane / 4) % 4))
        return ROUTE_OLD;
    return if_active(routing, dpp_source((unsigned)controls[0], lane, routing->wave->size),
                     controls[3] ? ROUTE_ZERO : ROUTE_OLD);
}

static unsigned route_dpp8(const Routing *routing)
{
    unsigned lane = routing->lane;
    return if_active(routing, (lane & ~7U) | ((routing->controls[0] >> (3 * (lane & 7))) & 7),
                     ROUTE_ZERO);
}

/* Controls: fi, bound_ctrl. */
static unsigned route_in_row(const Routing *routing, unsigned flip, uint64_t column)
{
    unsigned otherwise = routing->controls[1] ? ROUTE_ZERO : ROUTE_OLD;
    return if_active(routing, ((routing->lane & ~15U) ^ flip) | (column & 15),
                     routing->controls[0] ? ROUTE_STALE : otherwise);
}

static uint64_t packed_column(const Routing *routing)
{
    return routing->selectors[(routing->lane / 8) % 2] >> (4 * (routing->lane % 8));
}

static unsigned route_permlane16(const Routing *routing)
{
    return route_in_row(routing, 0, packed_column(routing));
}

static unsigned route_permlanex16(const Routing *routing)
{
    return route_in_row(routing, 16, packed_column(routing));
}

static unsigned route_permlane16_var(const Routing *routing)
{
    return route_in_row(routing, 0, routing->selectors[0]);
}

static unsigned route_permlanex16_var(const Routing *routing)
{
    return route_in_row(routing, 16, routing->selectors[0]);
}

static unsigned route_permlane64(const Routing *routing)
{
    return if_active(routing, routing->lane ^ (routing->wave->size == 64 ? 32 : 0), ROUTE_STALE);
}

static unsigned route_readlane(const Routing *routing)
{
    return if_active(routing, routing->selectors[0] & (routing->wave->size - 1), ROUTE_STALE);
}

static unsigned route_readfirstlane(const Routing *routing)
{
    return lowest_bit(routing->wave->exec);
}

static unsigned route_writelane(const Routing *routing)
{
    bool is_chosen = (routing->selectors[0] & (routing->wave->size - 1)) == routing->lane;
    return is_chosen ? lowest_bit(routing->wave->exec) : ROUTE_OLD;
}

/* One result of a swap. Controls: the distance, and the lanes that receive. */
static unsigned route_swap(const Routing *routing)
{
    unsigned distance = (unsigned)routing->controls[0];
    if ((routing->lane & distance) != routing->controls[1])
        return ROUTE_OLD;
    return if_active(routing, routing->lane ^ distance, ROUTE_UNKNOWN);
}

/* gfx1250's permlanes. Selectors: a lane, a distance or a mask, then the width of a group. They
 * read inactive lanes too. */
static unsigned route_in_group(const Routing *routing, uint64_t source)
{
    uint64_t width = routing->selectors[1];
    if (count_bits(width) != 1 || width > routing->wave->size)
        return ROUTE_UNKNOWN;
    return if_active(routing, (unsigned)source, ROUTE_STALE);
}

static uint64_t group_start(const Routing *routing)
{
    return routing->lane & ~(routing->selectors[1] - 1);
}

static unsigned route_up_to_group_end(const Routing *routing, uint64_t source)
{
    bool is_past = source >= group_start(routing) + routing->selectors[1];
    return route_in_group(routing, is_past ? routing->lane : source);
}

static unsigned route_group_broadcast(const Routing *routing)
{
    return route_in_group(routing, group_start(routing) +
                                       (routing->selectors[0] & (routing->selectors[1] - 1)));
}

static unsigned route_group_up(const Routing *routing)
{
    uint64_t distance = routing->selectors[0];
    bool is_before = routing->lane < group_start(routing) + distance;
    return route_in_group(routing, routing->lane - (is_before ? 0 : distance));
}

static unsigned route_group_down(const Routing *routing)
{
    return route_up_to_group_end(routing, routing->lane + routing->selectors[0]);
}

/* As with HIP's __shfl_xor, a lane may read an earlier group but not a later one. */
static unsigned route_group_xor(const Routing *routing)
{
    return route_up_to_group_end(routing, routing->lane ^ routing->selectors[0]);
}

#define LDS COUNT_LDS_SHUFFLES
#define REGISTER COUNT_REGISTER_SHUFFLES
static const Shuffle shuffles[] = {
    {"ds.bpermute", route_bpermute, 1, NO_OPERAND, 0, 1, false, 8, LDS},
    {"ds.bpermute.fi.b32", route_bpermute_stale, 1, NO_OPERAND, 0, 1, false, 12, LDS},
    {"wave.shuffle", route_wave_shuffle, 0, NO_OPERAND, 1, 1, false, 0, LDS},
    {"ds.swizzle", route_swizzle, 0, NO_OPERAND, 1, 0, false, 0, LDS},
    {"update.dpp", route_dpp, 1, 0, 2, 0, false, 8, REGISTER},
    {"mov.dpp", route_dpp, 0, NO_OPERAND, 1, 0, false, 8, REGISTER},
    {"mov.dpp8", route_dpp8, 0, NO_OPERAND, 1, 0, false, 10, REGISTER},
    {"permlane16", route_permlane16, 1, 0, 2, 2, true, 10, REGISTER},
    {"permlanex16", route_permlanex16, 1, 0, 2, 2, true, 10, REGISTER},
    {"permlane16.var", route_permlane16_var, 1, 0, 2, 1, false, 12, REGISTER},
    {"permlanex16.var", route_permlanex16_var, 1, 0, 2, 1, false, 12, REGISTER},
    {"permlane64", route_permlane64, 0, NO_OPERAND, 1, 0, false, 11, REGISTER},
    {"permlane.bcast", route_group_broadcast, 0, NO_OPERAND, 1, 2, true, GFX1250, REGISTER},
    {"permlane.up", route_group_up, 0, NO_OPERAND, 1, 2, true, GFX1250, REGISTER},
    {"permlane.down", route_group_down, 0, NO_OPERAND, 1, 2, true, GFX1250, REGISTER},
    {"permlane.xor", route_group_xor, 0, NO_OPERAND, 1, 2, true, GFX1250, REGISTER},
    {"readlane", route_readlane, 0, NO_OPERAND, 1, 1, true, 0, REGISTER},
    {"readfirstlane", route_readfirstlane, 0, NO_OPERAND, 1, 0, false, 0, REGISTER},
    {"writelane", route_writelane, 0, 2, 1, 1, true, 0, REGISTER},
};

static const Shuffle swap = {"swap", route_swap, 0, 0, 0, 0, false, 9, REGISTER};

bool sim_is_uniform(const Wave *wave, const Register *value)
{
    uint64_t first = value->bits[lowest_bit(wave->exec) % MAX_LANES];
    FOR_EACH_LANE(lane, wave->exec)
        if (value->bits[lane] != first)
            return false;
    return true;
}

static bool exists(const Wave *wave, const Site *site)
{
    Processor processor = wave->trial->processor;
    if (site->shuffle->route == route_swap)
        return processor.version == 0x950 ||
               (site->controls[0] == 16 && processor.version >= 0x1250);
    if (site->shuffle->first_generation == GFX1250)
        return processor.version >= 0x1250;
    return generation_of(processor) >= site->shuffle->first_generation &&
           (site->shuffle->route != route_dpp || dpp_exists(processor, site->controls[0]));
}

/* A value that the program must not depend on. The hardware still gives `bits`. */
static Scalar never_used(Wave *wave, uint64_t bits)
{
    wave->run->read_inactive_lane |= wave->run->is_loose;
    return (Scalar){bits, 0, wave->run->is_loose};
}

static Scalar follow(Wave *wave, const Op *op, uint64_t lane, unsigned route)
{
    switch (route) {
    case ROUTE_ZERO:
        return exactly(0);
    case ROUTE_OLD:
        /* clang gives mov_dpp a poison `old`, and marks the result noundef all the same. */
        wave->run->read_inactive_lane |=
            wave->run->is_loose && has_bit(input(wave, op, 1)->poison, (unsigned)lane);
        return lane_value(input(wave, op, 1), lane);
    case ROUTE_POISON:
        wave->run->read_inactive_lane |= wave->run->is_loose;
        return (Scalar){.poison = true};
    case ROUTE_UNKNOWN:
        return sim_garbage(wave, lane, op->width);
    case ROUTE_STALE: {
        bool is_one_lane = ((const Site *)op->data)->shuffle->route == route_readlane;
        return never_used(wave, sim_garbage(wave, is_one_lane ? 0 : lane, op->width).bits);
    }
    case ROUTE_UNUSED_ZERO:
        return is_assumed(wave, ASSUMED_ACTIVE_SOURCES) ? never_used(wave, 0) : exactly(0);
    default:
        return lane_value(input(wave, op, 0), route);
    }
}

static void check_assumptions(Wave *wave, const Op *op, const Shuffle *shuffle)
{
    bool is_shuffle = shuffle->route != route_readlane && shuffle->route != route_readfirstlane &&
                      shuffle->route != route_writelane;
    if (is_shuffle && is_assumed(wave, ASSUMED_FULL_WAVES) && wave->exec != ones(wave->size))
        sim_excuse(wave, op, wave->exec, "it shuffles with inactive lanes, against full-waves");
    sim_check_wave_aligned(wave, op);
}

static void run_shuffle(Wave *wave, const Op *op)
{
    const Site *site = op->data;
    const Shuffle *shuffle = site->shuffle;
    sim_require_instruction(wave, op, exists(wave, site));
    /* The back end has no 16-bit registers before gfx8. */
    sim_require_instruction(wave, op, op->width != 16 || wave_generation(wave) >= 8);
    check_assumptions(wave, op, shuffle);
    sim_count(wave, shuffle->counter);

    /* Lanes whose source is not certain, and those for which it is poison. */
    LaneMask doubtful = 0;
    LaneMask poison = 0;
    for (unsigned i = 0; i < shuffle->selector_count; i++) {
        const Register *selector = input(wave, op, 2 + i);
        doubtful |= selector->hazy;
        poison |= selector->poison;
        if (shuffle->needs_uniform_selectors && !sim_is_uniform(wave, selector))
            doubtful = UINT64_MAX;
    }
    if (shuffle->route == route_writelane && !sim_is_uniform(wave, input(wave, op, 0)))
        doubtful = UINT64_MAX;
    /* Such a lane may read any other, an inactive one included. */
    if (wave->run->is_loose && doubtful & wave->exec &&
        (input(wave, op, 0)->poison | ~wave->exec) & ones(wave->size)) {
        poison |= doubtful;
        wave->run->read_inactive_lane = true;
    }

    Routing routing = {.wave = wave, .controls = site->controls};
    FOR_EACH_LANE(lane, wave->exec) {
        routing.lane = (unsigned)lane;
        uint64_t decider = shuffle->needs_uniform_selectors ? lowest_bit(wave->exec) : lane;
        for (unsigned i = 0; i < shuffle->selector_count; i++)
            routing.selectors[i] = input(wave, op, 2 + i)->bits[decider];
        Scalar value = follow(wave, op, lane, shuffle->route(&routing));
        value.unknown |= has_bit(doubtful, routing.lane) ? ones(op->width) : 0;
        value.poison |= has_bit(poison, routing.lane);
        set_lane(output(wave, op, 0), lane, value);
    }
}

static Cell emit_shuffle(Decoder *decoder, Site found, Field field, const Cell *in)
{
    Site *site = sim_pool_allocate(&decoder->program->pool, 1, sizeof *site);
    *site = found;
    Op model = {.run = run_shuffle,
                .data = site,
                .flags = OP_MOVES,
                .width = field.usage.width,
                .format = field.usage.format};
    return sim_emit_cell(decoder, model, in, 2U + found.shuffle->selector_count);
}

static void decode_shuffle(Decoder *decoder, Operation *call, const Shuffle *shuffle)
{
    Site site = {.shuffle = shuffle};
    Cell in[2 + MAX_SELECTORS];
    unsigned next = (unsigned)shuffle->selector;
    for (unsigned i = 0; i < shuffle->selector_count; i++)
        in[2 + i] = call->operands[next++].at[0];
    for (unsigned i = 0; i < MAX_CONTROLS; i++)
        site.controls[i] = sim_immediate(call, next++);
    Cell *results = sim_cell_array(decoder, call->layout->count);
    for (unsigned i = 0; i < call->layout->count; i++) {
        Field field = call->layout->fields[i];
        in[0] = call->operands[shuffle->value].at[i];
        in[1] = shuffle->old == NO_OPERAND
                    ? sim_constant_cell(decoder, (Scalar){.poison = true}, field.usage.width)
                    : call->operands[shuffle->old].at[i];
        results[i] = emit_shuffle(decoder, site, field, in);
    }
    call->result = (Cells){results, call->layout->count};
}

/* The upper part of the first operand and the lower part of the second change places. */
static void decode_swap(Decoder *decoder, Operation *call, unsigned distance)
{
    Cell *results = sim_cell_array(decoder, 2);
    for (unsigned i = 0; i < 2; i++) {
        Site site = {&swap, {distance, i ? 0 : distance}};
        Cell in[] = {call->operands[1 - i].at[0], call->operands[i].at[0]};
        results[i] = emit_shuffle(decoder, site, call->layout->fields[i], in);
    }
    call->result = (Cells){results, 2};
}

/* Each lane sends its value. The highest sender wins, and a lane that gets none has zero. */
static void run_permute(Wave *wave, const Op *op)
{
    const Register *addresses = input(wave, op, 0);
    Register *out = output(wave, op, 0);
    sim_count(wave, COUNT_LDS_SHUFFLES);
    sim_require_defined(wave, op, addresses, "a permutation by poison");
    sim_broadcast(out, wave->exec, exactly(0));
    FOR_EACH_LANE(lane, wave->exec) {
        unsigned target = addressed_lane(wave, (unsigned)lane, addresses->bits[lane]);
        if (has_bit(wave->exec, target))
            set_lane(out, target, lane_value(input(wave, op, 1), lane));
    }
}

/* The address from which ds.bpermute reads a lane of its own group. Operands: that lane, and the
 * width of a group. */
static void run_group_address(Wave *wave, const Op *op)
{
    sim_require_instruction(wave, op, wave->trial->processor.version >= 0x1250);
    bool is_uniform = sim_is_uniform(wave, input(wave, op, 1));
    FOR_EACH_LANE(lane, wave->exec) {
        Scalar index = lane_value(input(wave, op, 0), lane);
        Scalar width = lane_value(input(wave, op, 1), lane);
        uint64_t mask = width.bits - 1;
        Scalar address = {((index.bits & 63 & mask) + (lane & ~mask)) * 4,
                          (index.unknown & 63 & mask) * 4, false};
        if (!is_uniform || width.unknown || count_bits(width.bits) != 1)
            address = sim_garbage(wave, lane, op->width);
        address.poison = index.poison || width.poison;
        set_lane(output(wave, op, 0), lane, address);
    }
}

bool sim_decode_shuffle(Decoder *decoder, Operation *call)
{
    if (sim_name_is(call->name, "permlane.idx.gen")) {
        sim_emit_call(decoder, call, (Op){.run = run_group_address});
        return true;
    }
    size_t i = 0;
    while (i < SIM_COUNT(shuffles) && !sim_name_is(call->name, shuffles[i].name))
        i++;
    if (i < SIM_COUNT(shuffles))
        decode_shuffle(decoder, call, &shuffles[i]);
    else if (sim_name_is(call->name, "permlane16.swap"))
        decode_swap(decoder, call, 16);
    else if (sim_name_is(call->name, "permlane32.swap"))
        decode_swap(decoder, call, 32);
    else if (sim_name_is(call->name, "ds.permute"))
        sim_emit_call(decoder, call, (Op){.run = run_permute});
    else
        return false;
    decoder->block->shuffles++;
    return true;
}
