/* Reductions and scans, rewritten whole. reduction/reduction.h shows how. */
#include "rules/catalogue.h"
#include "rules/lane/move_guard.h"
#include "rules/shuffle/reduction/chain_plan.h"
#include "rules/shuffle/selection/build.h"

static void describe_plan(Rewriter *rw, const ChainPlan *plan)
{
    const Chain *chain = &plan->chain;
    bool is_scan = false;
    for (unsigned i = 0; i < chain->count; i++)
        is_scan |= chain->links[i].has_select && !chain->links[i].valid.key;
    const char *kind = is_scan ? "scan" : "reduction";
    const char *plural = chain->count == 1 ? "" : "s";
    if (plan->is_ballot)
        describe(rw, "a %s of flags in %u step%s becomes a ballot", kind, chain->count, plural);
    else
        describe(rw, "a %s of %u step%s is rewritten whole, in %s order, with %u through LDS", kind,
                 chain->count, plural, plan->reduction.reorders ? "another" : "the same",
                 count_steps_in_lds(plan));
}

static void rewrite_chain(Rewriter *rw, const Call *call, const ChainPlan *plan)
{
    const Chain *chain = &plan->chain;
    focus_on(rw, call->value);
    describe_plan(rw, plan);
    Edit *edit = begin_edit_of_lanes_of_two(rw, chain->result, chain->early_result);
    if (!edit)
        return;
    build_before(edit, chain->end);
    locate_like(edit, chain->result);
    LLVMValueRef built = plan->is_ballot ? build_flags(rw, edit, &plan->flags, chain->result)
                                         : build_reduction(rw, edit, &plan->reduction);
    replace_move(rw, edit, chain->result, built);
    if (chain->early_result) {
        build_before(edit, chain->early_result);
        replace_move(rw, edit, chain->early_result, built);
    }
}

/* v += shuffle(v, lane + 32), ... v += shuffle(v, lane + 1)  =>  DPP in rows, then across them */
static void rewrite_chains(Rewriter *rw, const Call *calls, size_t count)
{
    Map settled = {0}; /* the shuffles of chains that stay: their parts would fare no better */
    for (size_t i = count; i-- > 0 && target_of(rw)->wave_size && !is_explaining(rw);) {
        ChainPlan plan;
        if (!focus_on_entry(rw, i) || map_find(&settled, calls[i].value))
            continue;
        if (plan_chain_at(rw, &calls[i], &plan))
            rewrite_chain(rw, &calls[i], &plan);
        else
            for (unsigned link = 0; link < plan.chain.count; link++)
                map_add(facts_of(rw)->memory, &settled, plan.chain.links[link].calls[1].value);
    }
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
         "and their zeros, except under active-sources. A step may be several moves. Where no "
         "source can be inactive, flags are counted or tested in a ballot instead, and in a full "
         "wave the guards of steps by a count of valid items become one select."},
    .phase = PHASE_IDIOMS,
    .families = SELECTED_SHUFFLES,
    .may_assume = ASSUME_WAVE_ALIGNED | ASSUME_ACTIVE_SOURCES | ASSUME_FULL_WAVES |
                  ASSUME_LINEAR_IDS | ASSUME_REASSOC,
    .apply_to_function = rewrite_chains,
};
