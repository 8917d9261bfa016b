/* One shuffle at a time. selection/selection.h shows how. */
#include "rules/catalogue.h"
#include "rules/shuffle/explain.h"
#include "rules/shuffle/selection/build.h"
#include "rules/shuffle/selection/move_names.h"
#include "rules/shuffle/selection/selection.h"

#include <stdlib.h>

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
        explain_shuffles(rw, calls, count, surveys);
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
