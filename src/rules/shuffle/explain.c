#include "rules/shuffle/explain.h"

#include "engine/edit.h"
#include "rules/shuffle/reduction/chain_plan.h"

void show_map(Rewriter *rw, LaneMap *map, Lanes used)
{
    unsigned wave_size = target_of(rw)->wave_size;
    if (used & map->unknown)
        return;
    for (unsigned lane = 0; lane < wave_size; lane++)
        if (!has_bit(used, lane) || map->source[lane] < 0)
            map->source[lane] = -1;
    show_lanes(rw, map->source, wave_size);
}

typedef struct Explainer {
    Rewriter *rw;
    const Call *calls;
    size_t count;
    Map open; /* the calls in LDS that have no remark yet */
} Explainer;

/* While an assumption is supposed, begin_edit refuses and names it. */
static void say_what_is_needed(Explainer *explainer, LLVMValueRef call, LaneMap *map, Lanes used)
{
    if (!map_find(&explainer->open, call))
        return;
    map_remove(&explainer->open, call);
    focus_on(explainer->rw, call);
    show_map(explainer->rw, map, used);
    begin_edit(explainer->rw);
}

static void try_selection(Explainer *explainer, const Call *call)
{
    Selection selection;
    Survey survey = survey_shuffle(explainer->rw, call);
    if (select_moves(explainer->rw, call, survey, &selection))
        say_what_is_needed(explainer, call->value, &selection.map, survey.used);
}

static void try_chain(Explainer *explainer, const Call *call)
{
    ChainPlan plan;
    if (!plan_chain_at(explainer->rw, call, &plan))
        return;
    unsigned present = 0;
    for (unsigned i = 0; i < plan.chain.count; i++)
        present += in_families(plan.chain.links[i].calls[1].intrinsic, LDS_SHUFFLES);
    if (count_steps_in_lds(&plan) >= present)
        return;
    for (Link *link = plan.chain.links; link < plan.chain.links + plan.chain.count; link++)
        for (unsigned word = 0; word < 2; word++)
            say_what_is_needed(explainer, link->calls[word].value, &link->map,
                               low_bits(target_of(explainer->rw)->wave_size));
}

static void try_assumptions(Explainer *explainer, Assumptions further)
{
    Rewriter *rw = explainer->rw;
    if (facts_of(rw)->assumptions & further)
        return;
    suppose(rw, further);
    for (size_t i = explainer->count; i-- > 0 && explainer->open.count;)
        try_chain(explainer, &explainer->calls[i]);
    for (size_t i = 0; i < explainer->count && !(further & ASSUME_REASSOC); i++)
        if (map_find(&explainer->open, explainer->calls[i].value))
            try_selection(explainer, &explainer->calls[i]);
    suppose(rw, 0);
}

static void explain_call(Rewriter *rw, const Call *call, Lanes used)
{
    const Target *target = target_of(rw);
    LaneMap map;
    focus_on(rw, call->value);
    if (!target->generation) {
        decline(rw, "needs a processor, and none is named");
    } else if (!read_lane_map(facts_of(rw), call->value, call->intrinsic, &map)) {
        decline(rw, "which lanes this reads on %s is not known", target->processor->name);
    } else if (used & map.unknown) {
        decline(rw, "the index depends on more than the lane id");
    } else {
        show_map(rw, &map, used);
        decline(rw, "%s has no cheaper moves for this lane map%s", target->processor->name,
                call->intrinsic->family == FAMILY_SWIZZLE ? " than ds.swizzle, through LDS" : "");
    }
}

void explain_shuffles(Rewriter *rw, const Call *calls, size_t count, const Survey *surveys)
{
    /* From the easiest to state to the hardest. */
    static const Assumptions remedies[] = {ASSUME_WAVE_ALIGNED,
                                           ASSUME_REASSOC,
                                           ASSUME_WAVE_ALIGNED | ASSUME_REASSOC,
                                           ASSUME_ACTIVE_SOURCES,
                                           ASSUME_ACTIVE_SOURCES | ASSUME_REASSOC,
                                           ASSUME_FULL_WAVES,
                                           ASSUME_WAVE_ALIGNED | ASSUME_ACTIVE_SOURCES,
                                           ASSUME_WAVE_ALIGNED | ASSUME_FULL_WAVES};
    Explainer explainer = {rw, calls, count, {0}};
    for (size_t i = 0; i < count; i++)
        if (in_families(calls[i].intrinsic, LDS_SHUFFLES))
            map_add(facts_of(rw)->memory, &explainer.open, calls[i].value);
    for (size_t i = 0; i < COUNT_OF(remedies) && explainer.open.count; i++)
        try_assumptions(&explainer, remedies[i]);
    for (size_t i = 0; i < count; i++)
        if (map_find(&explainer.open, calls[i].value))
            explain_call(rw, &calls[i], surveys[i].used);
    map_clear(&explainer.open);
}
