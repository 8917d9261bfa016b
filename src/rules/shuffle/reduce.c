/* Reductions and scans, rewritten whole. reduction/reduction.h shows how. */
#include "rules/catalogue.h"
#include "rules/lane/move_guard.h"
#include "rules/shuffle/reduction/chain_reduction.h"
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

/* The shuffles of a chain that stays as it is go into `settled`: its parts would fare no better. */
static void rewrite_chain(Rewriter *rw, const Call *call, Map *settled)
{
    Chain chain;
    Reduction reduction;
    if (!find_chain(rw, call, &chain) ||
        (is_float_type(LLVMTypeOf(chain.result)) && is_strictfp(rw, call)))
        return;
    if (!plan_chain(rw, &chain, &reduction)) {
        for (unsigned i = 0; i < chain.count; i++)
            map_add(facts_of(rw)->memory, settled, chain.links[i].calls[1].value);
        return;
    }
    focus_on(rw, call->value);
    describe_plan(rw, &chain, &reduction);
    Edit *edit = begin_edit_of_lanes(rw, chain.result);
    if (!edit)
        return;
    build_before(edit, chain.end);
    locate_like(edit, chain.result);
    replace_move(rw, edit, chain.result, build_reduction(rw, edit, &reduction));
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
