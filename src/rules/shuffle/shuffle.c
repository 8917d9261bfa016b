/* Instruction selection for one shuffle at a time. */
#include "analysis/lanes/activity.h"
#include "analysis/lanes/usage.h"
#include "rules/catalogue.h"
#include "rules/lane/move_guard.h"
#include "rules/shuffle/half_word.h"
#include "rules/shuffle/reduction/chain.h"
#include "rules/shuffle/selection/build.h"
#include "rules/shuffle/selection/request.h"
#include "rules/shuffle/selection/varying_index.h"

#include <stdlib.h>

/* What is known of a call before any of them changes. */
typedef struct Site {
    Lanes used; /* none if the call needs no more thought */
    Sharing sharing;
} Site;

typedef struct Choice {
    LaneMap map;
    bool has_sequence;
    Sequence sequence;
    IndexPlan index;
} Choice;

/* Whether a call is plainly as good as it can be, which saves most of them any analysis. */
static bool is_settled(Rewriter *rw, const Call *call)
{
    if (call->intrinsic->family == FAMILY_DPP) {
        bool moves_nothing = immediate(call, ROLE_SELECT) == DPP_IDENTITY;
        bool fuses =
            (immediate(call, ROLE_ROW_MASK) & immediate(call, ROLE_BANK_MASK)) == FULL_MASK &&
            immediate(call, ROLE_BOUND_CONTROL);
        if (moves_nothing || fuses)
            return !moves_nothing;
        if (!has_operand(call, ROLE_OLD) || is_undefined(operand(call, ROLE_OLD)) ||
            LLVMIsNull(operand(call, ROLE_OLD)))
            return false;
    } else if (call->intrinsic->id != INTR_PERMLANEX16) {
        return false;
    }
    /* No other move gives the same from an inactive source. */
    return !active_lanes(facts_of(rw), call->value);
}

static Site survey(Rewriter *rw, const Call *call)
{
    if (is_settled(rw, call) || !registers_for(result_type(call)))
        return (Site){0};
    return (Site){used_lanes(facts_of(rw), call->value), sharing_of(rw, call)};
}

static bool choose(Rewriter *rw, const Call *call, Site site, Choice *choice)
{
    choice->has_sequence = false;
    choice->index.form = INDEX_NO_FORM;
    if (!site.used || !read_lane_map(facts_of(rw), call->value, call->intrinsic, &choice->map))
        return false;
    Request request = request_at(rw, call);
    request.repeats = site.sharing.repeats;
    request.if_inactive = (int8_t)required_if_inactive(rw, call, &choice->map);
    if (!(site.used & choice->map.unknown)) {
        request_map(&request, &choice->map, site.used);
        Cost present = cost_of_call(rw, call, &request, site.sharing);
        choice->has_sequence = find_better_sequence(rw, call, &request, present, &choice->sequence);
    }
    if (in_families(call->intrinsic, INDEXED_SHUFFLES) &&
        (!choice->has_sequence || uses_move(&choice->sequence, MOVE_SWIZZLE)))
        choice->index = plan_varying_index(rw, call, site.used, &request);
    return choice->has_sequence || choice->index.form;
}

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

static void describe_choice(Rewriter *rw, const Call *call, Choice *choice, Lanes used)
{
    char moves[160];
    if (!(settings_of(rw)->remark_kinds & WAVEFOLD_REMARK_APPLIED))
        return;
    if (!choice->index.form)
        name_sequence(&choice->sequence, moves, sizeof moves);
    describe(rw, "%s becomes %s", call->intrinsic->name + strlen("amdgcn."),
             choice->index.form ? name_index_plan(&choice->index) : moves);
    show_map(rw, &choice->map, used);
}

/* A half word that was widened for the shuffle, where the moves can do without that. */
static LLVMValueRef half_word_source(const Call *call, const Sequence *sequence)
{
    LLVMValueRef source = operand(call, ROLE_SOURCE);
    if (opcode_of(source) != LLVMZExt && opcode_of(source) != LLVMSExt)
        return NULL;
    LLVMValueRef narrow = LLVMGetOperand(source, 0);
    return element_bits(LLVMTypeOf(narrow)) == 16 && is_used_as_half_word(call->value) &&
                   !uses_fill(sequence) && moves_natively(sequence, LLVMTypeOf(narrow))
               ? narrow
               : NULL;
}

static void replace_half_word(Rewriter *rw, Edit *edit, const Call *call, LLVMValueRef moved)
{
    LLVMValueRef user = LLVMGetUser(LLVMGetFirstUse(call->value));
    if (has_one_use(call->value) && LLVMTypeOf(user) == LLVMTypeOf(moved))
        replace_move(rw, edit, user, moved);
    else
        replace_move(rw, edit, call->value,
                     LLVMBuildZExt(builder_of(edit), moved, result_type(call), ""));
}

static void select_call(Rewriter *rw, const Call *call, Site site)
{
    Choice choice;
    if (!choose(rw, call, site, &choice))
        return;
    focus_on(rw, call->value);
    describe_choice(rw, call, &choice, site.used);
    Edit *edit = begin_edit_of_lanes(rw, call->value);
    if (!edit)
        return;
    if (choice.index.form) {
        replace_move(rw, edit, call->value, build_varying_index(rw, edit, call, &choice.index));
        return;
    }
    LLVMValueRef half_word = half_word_source(call, &choice.sequence);
    LLVMValueRef fill = choice.map.fill && !is_undefined(choice.map.fill) ? choice.map.fill : NULL;
    LLVMValueRef moved =
        build_sequence(rw, edit, &choice.sequence,
                       half_word ? half_word : operand(call, ROLE_SOURCE), fill, call->value);
    if (half_word)
        replace_half_word(rw, edit, call, moved);
    else
        replace_move(rw, edit, call->value, moved);
}

static bool touches_lds(const Call *call)
{
    return in_families(call->intrinsic, INDEXED_SHUFFLES | FAMILY(SWIZZLE));
}

/* Says so of each call that these further assumptions would have changed. */
static void explain_by_assumptions(Rewriter *rw, const Call *calls, size_t count, Site *sites,
                                   Assumptions further)
{
    if (facts_of(rw)->assumptions & further)
        return;
    suppose(rw, further);
    for (size_t i = 0; i < count; i++) {
        Choice choice;
        Site site = sites[i].used ? survey(rw, &calls[i]) : sites[i];
        if (!choose(rw, &calls[i], site, &choice))
            continue;
        focus_on(rw, calls[i].value);
        show_map(rw, &choice.map, site.used);
        begin_edit(rw);
        sites[i].used = 0;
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

static void explain(Rewriter *rw, const Call *calls, size_t count, Site *sites)
{
    static const Assumptions remedies[] = {
        ASSUME_WAVE_ALIGNED, ASSUME_ACTIVE_SOURCES, ASSUME_FULL_WAVES,
        ASSUME_WAVE_ALIGNED | ASSUME_ACTIVE_SOURCES, ASSUME_WAVE_ALIGNED | ASSUME_FULL_WAVES};
    for (size_t i = 0; i < count; i++)
        if (!touches_lds(&calls[i]))
            sites[i].used = 0;
    for (size_t i = 0; i < COUNT_OF(remedies); i++)
        explain_by_assumptions(rw, calls, count, sites, remedies[i]);
    for (size_t i = 0; i < count; i++)
        if (sites[i].used && in_families(calls[i].intrinsic, INDEXED_SHUFFLES))
            explain_call(rw, &calls[i], sites[i].used);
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
    Site *sites = memory_allocate(facts_of(rw)->memory, count, sizeof *sites);
    if (!sites)
        return;
    for (size_t i = count; i-- > 0;)
        sites[i] = survey(rw, &calls[i]);
    if (is_explaining(rw))
        explain(rw, calls, count, sites);
    for (size_t i = 0; i < count && !is_explaining(rw); i++)
        if (sites[i].used && focus_on_entry(rw, i))
            select_call(rw, &calls[i], sites[i]);
    free(sites);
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
