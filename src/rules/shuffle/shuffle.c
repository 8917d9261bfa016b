/* One shuffle at a time, and why it stays if it does. selection/selection.h shows how. */
#include "analysis/lanes/activity.h"
#include "rules/catalogue.h"
#include "rules/shuffle/reduction/chain.h"
#include "rules/shuffle/selection/build.h"
#include "rules/shuffle/selection/move_names.h"
#include "rules/shuffle/selection/selection.h"

#include <stdlib.h>

static void show_map(Rewriter *rw, LaneMap *map, Lanes used)
{
    unsigned wave_size = target_of(rw)->wave_size;
    if (used & map->unknown)
        return;
    for (unsigned lane = 0; lane < wave_size; lane++)
        if (!has_bit(used, lane) || map->source[lane] < 0)
            map->source[lane] = -1;
    show_lanes(rw, map->source, wave_size);
}

static void describe_selection(Rewriter *rw, const Call *call, Selection *selection, Lanes used)
{
    char moves[160];
    if (!(settings_of(rw)->remark_kinds & WAVEFOLD_REMARK_APPLIED))
        return;
    if (!selection->index.form)
        name_sequence(&selection->sequence, moves, sizeof moves);
    describe(rw, "%s becomes %s", call->intrinsic->name + strlen("amdgcn."),
             selection->index.form ? name_index_plan(&selection->index) : moves);
    show_map(rw, &selection->map, used);
}

static void select_call(Rewriter *rw, const Call *call, Survey survey)
{
    Selection selection;
    if (!select_moves(rw, call, survey, &selection))
        return;
    focus_on(rw, call->value);
    describe_selection(rw, call, &selection, survey.used);
    Edit *edit = begin_edit_of_lanes(rw, call->value);
    if (edit)
        replace_with_selection(rw, edit, call, &selection);
}

static bool touches_lds(const Call *call)
{
    return in_families(call->intrinsic, INDEXED_SHUFFLES | FAMILY(SWIZZLE));
}

/* Says so of each call that these further assumptions would have changed. */
static void explain_by_assumptions(Rewriter *rw, const Call *calls, size_t count, Survey *surveys,
                                   Assumptions further)
{
    if (facts_of(rw)->assumptions & further)
        return;
    suppose(rw, further);
    for (size_t i = 0; i < count; i++) {
        Selection selection;
        Survey survey = surveys[i].used ? survey_shuffle(rw, &calls[i]) : surveys[i];
        if (!select_moves(rw, &calls[i], survey, &selection))
            continue;
        focus_on(rw, calls[i].value);
        show_map(rw, &selection.map, survey.used);
        begin_edit(rw);
        surveys[i].used = 0;
    }
    suppose(rw, 0);
}

/* By now the rest of the chain has been selected, so we cannot try the assumptions out. */
static const char *hint_for_chain(Rewriter *rw, const Call *call)
{
    enum {
        LANES_ARE_ACTIVE,
        NEEDS_ALIGNED_WAVES,
        NEEDS_ACTIVE_SOURCES
    };
    static const char *const hints[][2] = {
        [LANES_ARE_ACTIVE] = {"", "; a whole sum of floats needs --assume=reassoc"},
        [NEEDS_ALIGNED_WAVES] = {"; a whole reduction or scan may need --assume=wave-aligned",
                                 "; a whole sum of floats needs --assume=wave-aligned,reassoc"},
        [NEEDS_ACTIVE_SOURCES] = {"; lanes may be inactive here, so a whole reduction or scan may "
                                  "need --assume=active-sources",
                                  "; lanes may be inactive here, so a whole sum of floats needs "
                                  "--assume=active-sources,reassoc"}};
    Facts *facts = facts_of(rw);
    LLVMValueRef user = combining_user(facts, call);
    if (!user)
        return "";
    unsigned need = NEEDS_ACTIVE_SOURCES;
    if (assumes(rw, ASSUME_ACTIVE_SOURCES) || active_lanes(facts, call->value))
        need = has_linear_ids(facts) ? LANES_ARE_ACTIVE : NEEDS_ALIGNED_WAVES;
    else if (would_be_full_if_aligned(facts, call->value))
        need = NEEDS_ALIGNED_WAVES;
    return hints[need][opcode_of(user) == LLVMFAdd && !assumes(rw, ASSUME_REASSOC)];
}

static void explain_call(Rewriter *rw, const Call *call, Lanes used)
{
    const Target *target = target_of(rw);
    LaneMap map;
    focus_on(rw, call->value);
    if (!read_lane_map(facts_of(rw), call->value, call->intrinsic, &map) || !target->generation) {
        decline(rw, "needs a processor, and none is named");
    } else if (used & map.unknown) {
        decline(rw, "the index depends on more than the lane id");
    } else {
        show_map(rw, &map, used);
        decline(rw, "%s has no cheaper moves for this lane map%s", target->processor->name,
                hint_for_chain(rw, call));
    }
}

static void explain(Rewriter *rw, const Call *calls, size_t count, Survey *surveys)
{
    static const Assumptions remedies[] = {
        ASSUME_WAVE_ALIGNED, ASSUME_ACTIVE_SOURCES, ASSUME_FULL_WAVES,
        ASSUME_WAVE_ALIGNED | ASSUME_ACTIVE_SOURCES, ASSUME_WAVE_ALIGNED | ASSUME_FULL_WAVES};
    for (size_t i = 0; i < count; i++)
        if (!touches_lds(&calls[i]))
            surveys[i].used = 0;
    for (size_t i = 0; i < COUNT_OF(remedies); i++)
        explain_by_assumptions(rw, calls, count, surveys, remedies[i]);
    for (size_t i = 0; i < count; i++)
        if (surveys[i].used && in_families(calls[i].intrinsic, INDEXED_SHUFFLES))
            explain_call(rw, &calls[i], surveys[i].used);
}

static void decline_without_wave_size(Rewriter *rw, const Call *calls, size_t count)
{
    for (size_t i = 0; i < count && is_explaining(rw); i++) {
        focus_on(rw, calls[i].value);
        if (in_families(calls[i].intrinsic, INDEXED_SHUFFLES))
            decline(rw, "the wave size is unknown; name a processor with -mcpu");
    }
}

/* ds.bpermute((lane ^ 1) * 4, v)  =>  update.dpp(poison, v, quad_perm:[1,0,3,2]) */
static void select_shuffles(Rewriter *rw, const Call *calls, size_t count)
{
    if (!target_of(rw)->wave_size) {
        decline_without_wave_size(rw, calls, count);
        return;
    }
    Survey *surveys = memory_allocate(facts_of(rw)->memory, count, sizeof *surveys);
    if (!surveys)
        return;
    for (size_t i = count; i-- > 0;)
        surveys[i] = survey_shuffle(rw, &calls[i]);
    if (is_explaining(rw))
        explain(rw, calls, count, surveys);
    for (size_t i = 0; i < count && !is_explaining(rw); i++)
        if (surveys[i].used && focus_on_entry(rw, i))
            select_call(rw, &calls[i], surveys[i]);
    free(surveys);
}

const Rule rule_lane_shuffle = {
    .info = {"lane.shuffle", "move values between lanes in registers instead of through LDS",
             "Where the index of ds.bpermute or wave.shuffle depends on the lane id alone, the "
             "shuffle becomes the cheapest sequence of DPP moves, permlanes, swaps, readlanes, "
             "swizzles and selects that serves the lanes whose result is used. An index that is "
             "uniform or stays in its row becomes readlane or permlane16. ds.swizzle and "
             "hand-written moves are selected again, in forms that fuse. An inactive source gives "
             "what it gave before, except to ds.bpermute under active-sources."},
    .phase = PHASE_SHUFFLES,
    .families = SELECTED_SHUFFLES,
    .may_assume =
        ASSUME_WAVE_ALIGNED | ASSUME_ACTIVE_SOURCES | ASSUME_FULL_WAVES | ASSUME_LINEAR_IDS,
    .apply_to_function = select_shuffles,
};
