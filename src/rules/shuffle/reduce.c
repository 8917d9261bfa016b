/* Reductions and scans, rewritten whole. */
#include "analysis/lanes/usage.h"
#include "rules/catalogue.h"
#include "rules/lane/move_guard.h"
#include "rules/shuffle/reduction/schedule.h"
#include "rules/shuffle/selection/build.h"
#include "rules/shuffle/selection/request.h"

#include <llvm-c/DebugInfo.h>

typedef struct KeptShuffle {
    Edit *edit;
    const Call *call;
} KeptShuffle;

static LLVMValueRef repeat_shuffle(const void *context, LLVMValueRef word, LLVMValueRef fill)
{
    (void)fill;
    const KeptShuffle *kept = context;
    CallPlan plan = plan_copy(kept->call);
    plan.result_type = LLVMTypeOf(word);
    plan.new_result = true;
    plan_replace(&plan, ROLE_SOURCE, word);
    return emit_plan(kept->edit, &plan);
}

static LLVMValueRef build_stage(Rewriter *rw, Edit *edit, const Chain *chain,
                                const Schedule *schedule, const Stage *stage, LLVMValueRef value)
{
    LLVMValueRef original = chain->links[0].calls[1].value;
    LLVMValueRef moved =
        stage->kept
            ? build_in_words(edit, value, NULL, repeat_shuffle, &(KeptShuffle){edit, stage->kept})
            : build_sequence(rw, edit, &stage->moves, value, schedule->fill, original);
    if (stage->form == STAGE_MOVE)
        return moved;
    LLVMValueRef own = value;
    if (stage->form == STAGE_COMBINE_PAIR) {
        /* The back end makes one swap of the two. */
        Sequence lower = stage->moves;
        lower.steps[0].move.control = swap_control(swap_distance(&lower.steps[0].move), false);
        own = build_sequence(rw, edit, &lower, value, NULL, original);
    }
    LLVMValueRef combined = build_operator(edit, chain->op, own, moved, schedule->flags);
    if (stage->form != STAGE_COMBINE_TAKERS)
        return combined;
    return LLVMBuildSelect(builder_of(edit), build_lane_condition(rw, edit, stage->takers),
                           combined, value, "");
}

/* An inactive lane counts, since its 0 is a number. */
static LLVMValueRef build_some_lane_lacks(Rewriter *rw, Edit *edit, LLVMValueRef condition)
{
    LLVMTypeRef type = LLVMIntTypeInContext(facts_of(rw)->context, target_of(rw)->wave_size);
    LLVMValueRef lanes = emit_intrinsic(edit, INTR_BALLOT, type, &condition, 1);
    return LLVMBuildICmp(builder_of(edit), LLVMIntNE, lanes, LLVMConstAllOnes(type), "");
}

static LLVMValueRef build_schedule(Rewriter *rw, Edit *edit, const Chain *chain,
                                   const Schedule *schedule)
{
    build_before(edit, chain->end);
    LLVMBuilderRef builder = builder_of(edit);
    locate_like(edit, chain->result);
    LLVMValueRef input = chain->links[0].input;
    LLVMValueRef value = input;
    LLVMValueRef has_number = NULL;
    if (schedule->sets_nans_aside) {
        LLVMValueRef is_nan = LLVMBuildFCmp(builder, LLVMRealUNO, input, input, "");
        has_number = build_some_lane_lacks(rw, edit, is_nan);
        value =
            LLVMBuildSelect(builder, is_nan, identity_of(chain->op, LLVMTypeOf(input)), input, "");
    }
    for (unsigned i = 0; i < schedule->count; i++)
        value = build_stage(rw, edit, chain, schedule, &schedule->stages[i], value);
    if (schedule->restored)
        value = LLVMBuildSelect(builder, build_lane_condition(rw, edit, schedule->restored), input,
                                value, "");
    return has_number ? LLVMBuildSelect(builder, has_number, value, input, "") : value;
}

static void describe_schedule(Rewriter *rw, const Chain *chain, const Schedule *schedule)
{
    bool is_scan = false;
    unsigned through_lds = 0;
    for (unsigned i = 0; i < chain->count; i++)
        is_scan |= chain->links[i].has_select;
    for (unsigned i = 0; i < schedule->count; i++)
        through_lds +=
            schedule->stages[i].kept || uses_move(&schedule->stages[i].moves, MOVE_SWIZZLE);
    describe(rw, "a %s of %u step%s is rewritten whole, in %s order, with %u through LDS",
             is_scan ? "scan" : "reduction", chain->count, chain->count == 1 ? "" : "s",
             schedule->reorders ? "another" : "the same", through_lds);
}

/* The shuffles of a chain that stays as it is go into `settled`: its parts would fare no better. */
static void rewrite_chain(Rewriter *rw, const Call *call, Map *settled)
{
    Chain chain;
    Schedule schedule;
    if (!find_chain(rw, call, &chain) ||
        (is_float_type(LLVMTypeOf(chain.result)) && is_strictfp(rw, call)))
        return;
    if (!plan_schedule(rw, &chain, &schedule)) {
        for (unsigned i = 0; i < chain.count; i++)
            map_add(facts_of(rw)->memory, settled, chain.links[i].calls[1].value);
        return;
    }
    focus_on(rw, call->value);
    describe_schedule(rw, &chain, &schedule);
    Edit *edit = begin_edit_of_lanes(rw, chain.result);
    if (edit)
        replace_move(rw, edit, chain.result, build_schedule(rw, edit, &chain, &schedule));
}

/* v += shuffle(v, lane + 32), ... v += shuffle(v, lane + 1)  =>  DPP in rows, then across them */
static void rewrite_chains(Rewriter *rw, const Call *calls, size_t count)
{
    Map settled = {0};
    for (size_t i = count; i-- > 0 && target_of(rw)->wave_size && !is_explaining(rw);)
        if (focus_on_entry(rw, i) && !map_find(&settled, calls[i].value))
            rewrite_chain(rw, &calls[i], &settled);
    map_clear(&settled);
}

const Rule rule_lane_reduce = {
    .info =
        {"lane.reduce", "rewrite a reduction or scan as a whole",
         "Steps that each combine a value with a shuffle of itself are laid out anew, so that "
         "most become DPP operations within rows. Sums and products of floats keep their order "
         "unless they carry the reassoc flag or, for sums, reassoc is assumed. The selects of a "
         "scan become the identity in the lanes that skip a step. A float minimum or maximum "
         "gets nnan, without which it does not fuse, if its input cannot be NaN or it covers "
         "the whole wave. Where ds.bpermute may read an inactive lane, the steps keep their order "
         "and their zeros, except under active-sources."},
    .phase = PHASE_IDIOMS,
    .families = SELECTED_SHUFFLES,
    .may_assume = ASSUME_WAVE_ALIGNED | ASSUME_ACTIVE_SOURCES | ASSUME_FULL_WAVES |
                  ASSUME_LINEAR_IDS | ASSUME_REASSOC,
    .apply_to_function = rewrite_chains,
};
