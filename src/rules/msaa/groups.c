#include "rules/msaa/groups.h"

#include <stdlib.h>

static const Call *call_of(const SampleLoads *groups, uint32_t load)
{
    return &groups->calls[groups->loads.items[load].call];
}

static void add_load(Rewriter *rw, SampleLoads *groups, size_t index)
{
    const Call *call = &groups->calls[index];
    uint64_t sample;
    if (!constant_sample(call, &sample)) {
        decline(rw, "the sample index is not constant");
        return;
    }
    LLVMTypeRef type = result_type(call);
    if (reports_status(call)) {
        decline(rw, "the load reports a TFE or LWE status");
        return;
    }
    if (has_odd_channels(type)) {
        decline(rw, "the back end has no fetch of four i16 or bfloat samples");
        return;
    }
    if (!channel_width(type) || dmask_of(call) == 0 || LLVMGetNumOperandBundles(call->value) > 0)
        return;
    unsigned dmask = channels_of_elements(dmask_of(call), low_bits(element_count(type)));
    Memory *memory = facts_of(rw)->memory;
    VEC_PUSH(memory, &groups->loads,
             (SampleLoad){(uint32_t)index, (uint32_t)sample, NO_LOAD, NO_LOAD, NO_LOAD, false,
                          (uint8_t)dmask});
    VEC_PUSH(memory, &groups->places, (Placement){.read = call->value});
}

static bool same_pixel(const SampleLoads *groups, uint32_t a, uint32_t b)
{
    const SampleLoad *loads = groups->loads.items;
    const Call *call = call_of(groups, a);
    return groups->places.items[a].epoch == groups->places.items[b].epoch &&
           loads[a].sample / SAMPLES_PER_FETCH == loads[b].sample / SAMPLES_PER_FETCH &&
           element_bits(result_type(call)) == element_bits(result_type(call_of(groups, b))) &&
           LLVMTypeOf(operand(call, ROLE_SAMPLE)) ==
               LLVMTypeOf(operand(call_of(groups, b), ROLE_SAMPLE)) &&
           same_call(call, call_of(groups, b), sample_and_dmask(call));
}

/* What must agree, besides the pixel, for two loads to share a group. */
static uint64_t group_traits(const SampleLoads *groups, uint32_t load, Grouping grouping)
{
    const Placement *place = &groups->places.items[load];
    return grouping == GROUP_WIDELY
               ? place->region
               : (uint64_t)place->section << CHANNEL_COUNT | groups->loads.items[load].dmask;
}

/* The first load stored under this hash, which is `load` itself if there was none. */
static uint32_t first_with_hash(Memory *memory, Map *firsts, uint64_t hash, uint32_t load)
{
    MapValue *first = map_insert(memory, firsts, hash_key(hash));
    if (first && first->number == 0)
        first->number = (uint64_t)load + 1;
    return first ? (uint32_t)(first->number - 1) : load;
}

static void join_group(Memory *memory, SampleLoads *groups, Map *firsts, uint32_t index,
                       Grouping grouping)
{
    SampleLoad *loads = groups->loads.items;
    const Call *call = call_of(groups, index);
    uint64_t hash = hash_step(hash_quartet(call, loads[index].sample),
                              (uint64_t)groups->places.items[index].epoch << 8 |
                                  element_bits(result_type(call)));
    uint32_t pixel = first_with_hash(memory, firsts, hash, index);
    loads[index].pixel = pixel == index || same_pixel(groups, pixel, index) ? pixel : index;

    /* The first load of a pixel leads a group without a second entry in the map. */
    uint64_t traits = group_traits(groups, index, grouping);
    uint32_t leader = loads[index].pixel;
    if (group_traits(groups, leader, grouping) != traits)
        leader = first_with_hash(memory, firsts, hash_step(hash, traits + 1), index);
    if (leader == index || loads[leader].last == NO_LOAD ||
        loads[leader].pixel != loads[index].pixel ||
        group_traits(groups, leader, grouping) != traits) {
        loads[index].last = index;
        VEC_PUSH(memory, &groups->leaders, index);
        return;
    }
    loads[loads[leader].last].next = index;
    loads[leader].last = index;
}

/* The first load of a block, and where that block comes. */
typedef struct Run {
    uint32_t order;
    uint32_t first;
} Run;

static int compare_runs(const void *a, const void *b)
{
    uint32_t first = ((const Run *)a)->order;
    uint32_t second = ((const Run *)b)->order;
    return (first > second) - (first < second);
}

static bool starts_block(const SampleLoads *groups, size_t load)
{
    const Placement *places = groups->places.items;
    return load == 0 || load == groups->places.count ||
           LLVMGetInstructionParent(places[load].read) !=
               LLVMGetInstructionParent(places[load - 1].read);
}

static void form_groups(Memory *memory, SampleLoads *groups, Grouping grouping)
{
    VEC(Run) runs = {0};
    for (uint32_t i = 0; i < groups->loads.count; i++)
        if (groups->places.items[i].order != 0 && starts_block(groups, i))
            VEC_PUSH(memory, &runs, (Run){groups->places.items[i].order, i});
    if (runs.count > 1)
        qsort(runs.items, runs.count, sizeof(Run), compare_runs);
    Map firsts = {0};
    for (size_t run = 0; run < runs.count; run++) {
        uint32_t load = runs.items[run].first;
        do
            join_group(memory, groups, &firsts, load, grouping);
        while (!starts_block(groups, ++load));
    }
    map_clear(&firsts);
    VEC_FREE(&runs);
}

void group_sample_loads(Rewriter *rw, const Call *calls, size_t count,
                        bool (*accept)(Rewriter *rw, const Call *call), Grouping grouping,
                        SampleLoads *groups)
{
    Facts *facts = facts_of(rw);
    *groups = (SampleLoads){.calls = calls};
    for (size_t i = 0; i < count; i++) {
        if (!has_operand(&calls[i], ROLE_SAMPLE) || !focus_on_entry(rw, i))
            continue;
        if (accept(rw, &calls[i]))
            add_load(rw, groups, i);
    }
    if (groups->loads.count > 1 && !facts->memory->failed &&
        place_reads(facts, groups->places.items, groups->places.count))
        form_groups(facts->memory, groups, grouping);
}

void free_sample_loads(SampleLoads *groups)
{
    VEC_FREE(&groups->loads);
    VEC_FREE(&groups->places);
    VEC_FREE(&groups->leaders);
}
