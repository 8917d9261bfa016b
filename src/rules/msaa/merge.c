/* Loads of several samples of one pixel become one image.msaa.load for each channel. */
#include "analysis/pressure.h"
#include "engine/elements.h"
#include "rules/catalogue.h"
#include "rules/msaa/groups.h"
#include "target/cost.h"

enum {
    ADDRESS_REGISTERS = 3,
    /* gfx10's instruction is right only for one-channel formats, and no guide says what its dmask
     * means. */
    GFX10_ASSUMPTIONS = ASSUME_IMAGE_FORMATS | ASSUME_GFX10_MSAA_LOAD
};

/* The msaa.loads made for one pixel. */
typedef struct Fetch {
    LLVMValueRef channels[CHANNEL_COUNT];
    LLVMBasicBlockRef block;
    uint32_t order;
    unsigned dmask;
} Fetch;

/* Registers that a merge holds, beyond what its first load did, until its last load's place. */
typedef struct Hold {
    uint32_t until;
    unsigned registers;
} Hold;

typedef struct Merger {
    Rewriter *rw;
    SampleLoads groups;
    VEC(Fetch) fetches; /* only where a later block might use them */
    Map fetch_of_pixel; /* a pixel's first SampleLoad -> its place in `fetches` */
    VEC(Hold) holds;
    unsigned peak; /* 0 until needed */
    bool spared_occupancy;
} Merger;

static SampleLoad *load_at(const Merger *merger, uint32_t index)
{
    return &merger->groups.loads.items[index];
}

static const Placement *place_at(const Merger *merger, uint32_t index)
{
    return &merger->groups.places.items[index];
}

static const Call *call_at(const Merger *merger, uint32_t index)
{
    return &merger->groups.calls[load_at(merger, index)->call];
}

/* From `load` on, the next of the group that is still there and needs only these channels. */
static uint32_t next_served(Merger *merger, uint32_t load, unsigned channels)
{
    while (load != NO_LOAD && ((load_at(merger, load)->dmask & ~channels) ||
                               is_erased(merger->rw, load_at(merger, load)->call)))
        load = load_at(merger, load)->next;
    return load;
}

static unsigned registers_for(unsigned values, unsigned per_register)
{
    return (values + per_register - 1) / per_register;
}

/* Address and data registers saved by fetching these channels for all four samples. Negative if
 * that does not pay. samples[dmask] has a bit for each sample loaded with that dmask. */
static int saving(const uint8_t samples[ALL_CHANNELS + 1], unsigned channels, unsigned per_register)
{
    unsigned loads = 0;
    unsigned cost = 0;
    unsigned all_samples = 0;
    unsigned all_channels = 0;
    for (unsigned dmask = channels; dmask; dmask = (dmask - 1) & channels) {
        if (!samples[dmask])
            continue;
        unsigned count = count_bits(samples[dmask]);
        loads += count;
        cost += count * (ADDRESS_REGISTERS + registers_for(count_bits(dmask), per_register));
        all_samples |= samples[dmask];
        all_channels |= dmask;
    }
    unsigned fetches = count_bits(channels);
    if (all_channels != channels || count_bits(all_samples) < 2 || loads < fetches)
        return -1;
    return (int)cost - (int)(fetches * (ADDRESS_REGISTERS + SAMPLES_PER_FETCH / per_register));
}

/* The channels whose merging saves most, or 0. */
static unsigned choose_channels(Merger *merger, uint32_t first, unsigned per_register)
{
    uint8_t samples[ALL_CHANNELS + 1] = {0};
    unsigned wanted = 0;
    for (uint32_t i = first; i != NO_LOAD;
         i = next_served(merger, load_at(merger, i)->next, ALL_CHANNELS)) {
        samples[load_at(merger, i)->dmask] |=
            (uint8_t)bit(load_at(merger, i)->sample % SAMPLES_PER_FETCH);
        wanted |= load_at(merger, i)->dmask;
    }
    unsigned best = 0;
    int best_saving = -1;
    for (unsigned channels = wanted; channels; channels = (channels - 1) & wanted) {
        int saved = saving(samples, channels, per_register);
        if (saved > best_saving) {
            best = channels;
            best_saving = saved;
        }
    }
    return best;
}

/* Reserves registers from one place to another, unless fewer waves would then fit. */
static bool hold_registers(Merger *merger, uint32_t from, uint32_t until, unsigned registers)
{
    Facts *facts = facts_of(merger->rw);
    if (merger->peak == 0)
        merger->peak = peak_registers(facts) + 1;
    unsigned held = registers;
    size_t kept = 0;
    for (size_t i = 0; i < merger->holds.count; i++)
        if (merger->holds.items[i].until > from) {
            held += merger->holds.items[i].registers;
            merger->holds.items[kept++] = merger->holds.items[i];
        }
    merger->holds.count = kept;
    unsigned waves = waves_for_registers(&facts->target, merger->peak + held);
    if (waves == 0 || waves < waves_for_registers(&facts->target, merger->peak)) {
        merger->spared_occupancy = true;
        decline(merger->rw, "merging would hold %u more registers and cost occupancy", held);
        return false;
    }
    return VEC_PUSH(facts->memory, &merger->holds, (Hold){until, registers});
}

/* The back end merges loads of one dmask and one section whatever we do, so those cost nothing. */
static bool has_room(Merger *merger, uint32_t first, unsigned channels, unsigned per_register)
{
    bool is_narrow = true;
    uint32_t last = first;
    for (uint32_t i = first; i != NO_LOAD;
         i = next_served(merger, load_at(merger, i)->next, channels)) {
        is_narrow &= load_at(merger, i)->dmask == channels &&
                     place_at(merger, i)->section == place_at(merger, first)->section;
        last = i;
    }
    unsigned fetched = count_bits(channels) * SAMPLES_PER_FETCH / per_register;
    unsigned own = registers_for(count_bits(load_at(merger, first)->dmask), per_register);
    return is_narrow || hold_registers(merger, place_at(merger, first)->order,
                                       place_at(merger, last)->order, fetched - own);
}

static Fetch emit_fetch(Merger *merger, Edit *edit, uint32_t first, unsigned channels)
{
    const Call *call = call_at(merger, first);
    bool is_gfx10 = target_of(merger->rw)->generation == 10;
    CallPlan plan = plan_copy(call);
    plan.intrinsic =
        sibling_of(call->intrinsic, is_gfx10 ? SIBLING_FOUR_SAMPLES_GFX10 : SIBLING_FOUR_SAMPLES);
    plan.result_type = LLVMVectorType(element_type(result_type(call)), SAMPLES_PER_FETCH);
    plan.new_result = true;
    uint32_t sample = load_at(merger, first)->sample;
    plan_replace(&plan, ROLE_SAMPLE,
                 LLVMConstInt(LLVMTypeOf(operand(call, ROLE_SAMPLE)),
                              sample - sample % SAMPLES_PER_FETCH, false));

    Fetch fetch = {.block = LLVMGetInstructionParent(call->value),
                   .order = place_at(merger, first)->order,
                   .dmask = channels};
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (!has_bit(channels, channel))
            continue;
        /* On gfx10 the back end returns a register for each bit of the dmask. */
        plan_replace(&plan, ROLE_DMASK,
                     constant_i32(merger->rw, is_gfx10 ? ALL_CHANNELS : 1u << channel));
        fetch.channels[channel] = emit_plan(edit, &plan);
    }
    return fetch;
}

/* Replaces the chosen loads. */
static void serve_loads(Merger *merger, Edit *edit, uint32_t first, const Fetch *fetch)
{
    for (uint32_t i = first; i != NO_LOAD; i = load_at(merger, i)->next) {
        const SampleLoad *load = load_at(merger, i);
        if (!load->is_chosen)
            continue;
        for (unsigned channels = load->dmask; channels; channels &= channels - 1)
            keep_shared_claims(edit, fetch->channels[trailing_zeros(channels)],
                               call_at(merger, i)->value);
        Element elements[MAX_ELEMENTS];
        unsigned dmask = load->dmask;
        for (unsigned e = 0; e < element_count(result_type(call_at(merger, i)));
             e++, dmask &= dmask - 1)
            elements[e] = (Element){dmask ? fetch->channels[trailing_zeros(dmask)] : NULL,
                                    load->sample % SAMPLES_PER_FETCH};
        replace_with_elements(edit, call_at(merger, i)->value, elements);
    }
}

/* Marks the loads to replace. */
static unsigned choose_loads(Merger *merger, uint32_t first, unsigned channels)
{
    unsigned count = 0;
    for (uint32_t i = first; i != NO_LOAD; i = load_at(merger, i)->next) {
        SampleLoad *load = load_at(merger, i);
        load->is_chosen = !(load->dmask & ~channels) && !is_erased(merger->rw, load->call);
        count += load->is_chosen;
    }
    return count;
}

static Edit *begin_merge(Merger *merger)
{
    if (target_of(merger->rw)->generation == 10)
        rely_on(merger->rw, GFX10_ASSUMPTIONS);
    else
        require(merger->rw, FEATURE_MSAA_MERGE);
    return begin_edit(merger->rw);
}

/* A fetch in a dominating block already holds all four samples, so using it adds none. */
static void reuse_fetch(Merger *merger, uint32_t leader)
{
    const MapValue *known =
        map_find(&merger->fetch_of_pixel, load_at(merger, load_at(merger, leader)->pixel));
    if (!known)
        return;
    const Fetch *fetch = &merger->fetches.items[known->number];
    uint32_t first = next_served(merger, leader, fetch->dmask);
    if (first == NO_LOAD || place_at(merger, first)->order < fetch->order)
        return;
    LLVMValueRef call = call_at(merger, first)->value;
    unsigned count = choose_loads(merger, first, fetch->dmask);
    focus_on(merger->rw, call);
    if (!dominates(facts_of(merger->rw), fetch->block, LLVMGetInstructionParent(call)) ||
        !hold_registers(merger, fetch->order, place_at(merger, first)->order,
                        count * count_bits(fetch->dmask)))
        return;
    describe(merger->rw, "take %u loads from an earlier fetch of their samples", count);
    Edit *edit = begin_merge(merger);
    if (!edit)
        return;
    serve_loads(merger, edit, first, fetch);
    end_edit(edit);
}

static void remember_fetch(Merger *merger, uint32_t first, const Fetch *fetch)
{
    Memory *memory = facts_of(merger->rw)->memory;
    if (cfg_of(facts_of(merger->rw))->count == 1)
        return;
    /* What is in use cannot be erased as dead before it is reused. */
    for (unsigned i = 0; i < CHANNEL_COUNT; i++)
        if (fetch->channels[i] && !demanded_elements(facts_of(merger->rw), fetch->channels[i]))
            return;
    if (!VEC_PUSH(memory, &merger->fetches, *fetch))
        return;
    MapValue *slot =
        map_insert(memory, &merger->fetch_of_pixel, load_at(merger, load_at(merger, first)->pixel));
    if (slot)
        slot->number = merger->fetches.count - 1;
}

/* load(r, x, y, 0), load(r, x, y, 1), ...  =>  msaa.load(r, x, y, 0) */
static void merge_group(Merger *merger, uint32_t leader)
{
    Rewriter *rw = merger->rw;
    reuse_fetch(merger, leader);
    uint32_t first = next_served(merger, leader, ALL_CHANNELS);
    if (first == NO_LOAD || load_at(merger, first)->next == NO_LOAD)
        return;
    focus_on(rw, call_at(merger, first)->value);
    unsigned per_register = 32 / element_bits(result_type(call_at(merger, first)));
    unsigned channels = choose_channels(merger, first, per_register);
    if (channels == 0) {
        decline(rw, "too few different samples of each channel are loaded to pay for all four");
        return;
    }
    first = next_served(merger, first, channels);
    unsigned count = choose_loads(merger, first, channels);
    focus_on(rw, call_at(merger, first)->value);
    if (!has_room(merger, first, channels, per_register))
        return;
    describe(rw, "merge %u loads into one fetch of four samples for %s%s", count,
             count_bits(channels) > 1 ? "each of " : "", channel_letters(channels));
    Edit *edit = begin_merge(merger);
    if (!edit)
        return;
    Fetch fetch = emit_fetch(merger, edit, first, channels);
    serve_loads(merger, edit, first, &fetch);
    remember_fetch(merger, first, &fetch);
    end_edit(edit);
}

static bool is_mergeable(Rewriter *rw, const Call *call)
{
    if (target_of(rw)->generation != 10)
        return true;
    if (stated_format(rw, call).channels == 1 && dmask_of(call) == 1)
        return true;
    decline(rw, "on gfx10 only loads of a one-channel image merge: state it with --image-format, "
                "and pass --assume=gfx10-msaa-load");
    return false;
}

static bool merge_all(Rewriter *rw, const Call *calls, size_t count, Grouping grouping)
{
    Merger merger = {.rw = rw};
    group_sample_loads(rw, calls, count, is_mergeable, grouping, &merger.groups);
    for (size_t i = 0; i < merger.groups.leaders.count; i++)
        merge_group(&merger, merger.groups.leaders.items[i]);
    free_sample_loads(&merger.groups);
    VEC_FREE(&merger.fetches);
    VEC_FREE(&merger.holds);
    map_clear(&merger.fetch_of_pixel);
    return merger.spared_occupancy;
}

static void merge_sample_loads(Rewriter *rw, const Call *calls, size_t count)
{
    bool may_merge = target_has(target_of(rw), FEATURE_MSAA_MERGE) ||
                     (target_of(rw)->generation == 10 && assumes(rw, GFX10_ASSUMPTIONS));
    if (!may_merge && !is_explaining(rw))
        return;
    if (merge_all(rw, calls, count, GROUP_WIDELY) && !is_explaining(rw))
        merge_all(rw, calls, count, GROUP_NARROWLY);
}

const Rule rule_msaa_merge = {
    .info = {"msaa.merge", "fetch four samples of a channel at once",
             "Multisample loads of one pixel, whose constant sample indices lie in the same "
             "four, become one image.msaa.load for each channel, side by side at the first load, "
             "when that takes no more instructions and no more address and data registers. "
             "Nothing between them may write global memory or order memory. Loads with different "
             "dmasks, across stores to LDS or scratch, or in blocks that always run together "
             "merge too, and loads in dominated blocks reuse the fetch, unless that would cost "
             "occupancy. On gfx10 it needs gfx10-msaa-load, and an image that is stated to have "
             "one channel. Not with TFE or LWE."},
    .phase = PHASE_MERGE,
    .families = FAMILY(IMAGE_LOAD),
    .needs = FEATURE_MSAA_LOAD,
    .assumes = ASSUME_SAMPLES_IN_RANGE,
    .may_assume = GFX10_ASSUMPTIONS,
    .apply_to_function = merge_sample_loads,
};
