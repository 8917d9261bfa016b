/* Reductions and scans, rewritten whole. reduction/reduction.h shows how. */
#include "rules/catalogue.h"
#include "rules/lane/move_guard.h"
#include "rules/shuffle/reduction/chain_reduction.h"
#include "rules/shuffle/reduction/flags.h"
#include "rules/shuffle/selection/build.h"

static void describe_plan(Rewriter *rw, const Chain *chain, const Reduction *reduction)
{
    bool is_scan = false;
    unsigned through_lds = 0;
    for (unsigned i = 0; i < chain->count; i++)
        is_scan |= chain->links[i].has_select;
    for (const Exchange *exchange = reduction->exchanges;
         exchange < reduction->exchanges + reduction->count; exchange++)
        through_lds += exchange->shuffle || uses_move(&exchange->moves, MOVE_SWIZZLE);
    describe(rw, "a %s of %u step%s is rewritten whole, in %s order, with %u through LDS",
             is_scan ? "scan" : "reduction", chain->count, chain->count == 1 ? "" : "s",
             reduction->reorders ? "another" : "the same", through_lds);
}

typedef struct ChainPlan {
    Chain chain;
    Reduction reduction;
    FlagPlan flags;
    bool is_ballot;
} ChainPlan;

/* If it fails, `plan->chain` has the links that were found, if any. */
static bool plan_at(Rewriter *rw, const Call *call, ChainPlan *plan)
{
    Chain *chain = &plan->chain;
    if (!find_chain(rw, call, chain)) {
        chain->count = 0;
        return false;
    }
    if ((is_float_type(LLVMTypeOf(chain->result)) && is_strictfp(rw, call)) ||
        !read_chain(rw, chain, &plan->reduction))
        return false;
    Cost limit = cost_to_beat(rw, chain, &plan->reduction);
    plan->is_ballot = plan_flags(rw, &plan->reduction, limit, &plan->flags);
    /* A few fused moves are shorter still. */
    if (plan->is_ballot)
        limit = cost_of_size(plan->flags.size);
    if (!plan_chain(rw, chain, &plan->reduction, limit))
        return plan->is_ballot;
    plan->is_ballot = false;
    return true;
}

static void rewrite_chain(Rewriter *rw, const Call *call, const ChainPlan *plan)
{
    const Chain *chain = &plan->chain;
    focus_on(rw, call->value);
    if (plan->is_ballot)
        describe(rw, "%u steps on flags become one ballot", chain->count);
    else
        describe_plan(rw, chain, &plan->reduction);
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
        if (plan_at(rw, &calls[i], &plan))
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
         "and their zeros, except under active-sources. A step may be several moves. Where no source can be inactive, flags are counted or tested in a ballot instead, and in a full wave the guards of steps by a count of valid items become one select."},
    .phase = PHASE_IDIOMS,
    .families = SELECTED_SHUFFLES,
    .may_assume = ASSUME_WAVE_ALIGNED | ASSUME_ACTIVE_SOURCES | ASSUME_FULL_WAVES |
                  ASSUME_LINEAR_IDS | ASSUME_REASSOC,
    .apply_to_function = rewrite_chains,
};
