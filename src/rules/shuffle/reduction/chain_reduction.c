#include "rules/shuffle/reduction/chain_reduction.h"

#include "analysis/lanes/usage.h"
#include "rules/shuffle/reduction/layouts.h"
#include "rules/shuffle/selection/selection.h"
#include "target/registers.h"

/* For termination: a rewrite never raises the sum of these. */
enum {
    SWIZZLE_RANK = 1,
    BPERMUTE_RANK = 2 * MAX_STEPS
};

_Static_assert((int)MAX_LINKS <= (int)MAX_EXCHANGES, "each link is an exchange");

static void read_chain(Rewriter *rw, const Chain *chain, Reduction *reduction)
{
    /* Whether the steps fuse shows best at one that neither starts nor ends the chain. */
    const Call *typical = &chain->links[chain->count > 2].calls[1];
    *reduction = (Reduction){.op = chain->op,
                             .input = chain->links[0].input,
                             .flags = LLVMFastMathAll,
                             .used = used_lanes(facts_of(rw), chain->result),
                             .keeps_zeros = chain->keeps_zeros,
                             .request = request_at(rw, typical->value),
                             .original = chain->links[0].calls[1].value};
    foresee_fusion(rw, typical, &reduction->request);
    for (const Link *link = chain->links; link < chain->links + chain->count; link++) {
        Exchange *exchange = add_exchange(reduction);
        memcpy(exchange->source, link->map.source, sizeof exchange->source);
        exchange->combining = link->combining;
        if (in_families(link->calls[1].intrinsic, INDEXED_SHUFFLES))
            exchange->shuffle = &link->calls[1];
        reduction->flags &= link->flags;
    }
}

/* Of a link's operation, with its select and that select's comparison. */
static Cost cost_beside_shuffle(const Reduction *reduction, const Link *link)
{
    const CostTable *costs = reduction->request.costs;
    Cost cost = repeat_cost(cost_of_combining(reduction, link->flags), link->is_split ? 2 : 1);
    unsigned select = size_of_operation(costs, LLVMSelect, INTR_NONE, LLVMTypeOf(link->input));
    return link->has_select ? add_costs(cost, cost_of_size(costs->operation + select)) : cost;
}

/* A plan must be no longer than the chain is now, and cheaper than lane.shuffle would make it.
 * This also notes in each exchange what its shuffle costs. */
static Cost cost_to_beat(Rewriter *rw, const Chain *chain, Reduction *reduction)
{
    unsigned words = registers_for(LLVMTypeOf(reduction->input));
    Cost limit = {0};
    for (unsigned i = 0; i < chain->count; i++) {
        const Link *link = &chain->links[i];
        const Call *call = &link->calls[1];
        Sharing sharing = sharing_of(rw, call);
        Request request = reduction->request;
        request.repeats = sharing.repeats;
        request.if_inactive = chain->keeps_zeros ? GETS_ZERO : GETS_ANYTHING;
        request_map(&request, &link->map, used_lanes(facts_of(rw), call->value));
        Cost present = reduction->exchanges[i].shuffle_cost =
            cost_of_call(rw, call, &request, sharing);
        Sequence better;
        Cost selected = find_better_sequence(rw, call, &request, present, &better)
                            ? cost_when_fused(&request, &better)
                            : present;
        limit = add_costs(limit, repeat_cost((Cost){present.size, selected.total}, words));
        limit = add_costs(limit, cost_beside_shuffle(reduction, link));
    }
    return limit;
}

static int rank_of_call(const Call *call)
{
    if (in_families(call->intrinsic, INDEXED_SHUFFLES))
        return BPERMUTE_RANK;
    return call->intrinsic->family == FAMILY_SWIZZLE ? SWIZZLE_RANK : 0;
}

static int rank_of_exchange(const Exchange *exchange)
{
    if (exchange->shuffle)
        return BPERMUTE_RANK;
    int rank = 0;
    for (unsigned i = 0; i < exchange->moves.count; i++)
        rank += exchange->moves.steps[i].move.kind == MOVE_SWIZZLE ? SWIZZLE_RANK : 0;
    return rank;
}

/* Whether the plan removes something that no plan brings back. */
static bool makes_progress(const Chain *chain, const Reduction *reduction)
{
    int saved_rank = 0;
    bool tidies = false;
    for (const Link *link = chain->links; link < chain->links + chain->count; link++) {
        saved_rank += rank_of_call(&link->calls[1]);
        tidies |= link->has_select || link->is_split || (reduction->flags & ~link->flags);
    }
    for (unsigned i = 0; i < reduction->count; i++)
        saved_rank -= rank_of_exchange(&reduction->exchanges[i]);
    return saved_rank > 0 || (saved_rank == 0 && tidies);
}

/* Where the steps keep their order and need no tidying, a plan is what lane.shuffle makes anyway.
 */
static bool may_gain(const Chain *chain)
{
    bool may_tidy = chain->op->skips_nans;
    for (unsigned i = 0; i < chain->count; i++)
        may_tidy |= chain->links[i].has_select || chain->links[i].is_split;
    return may_tidy || !chain->keeps_zeros;
}

bool plan_chain(Rewriter *rw, const Chain *chain, Reduction *reduction)
{
    if (!may_gain(chain))
        return false;
    read_chain(rw, chain, reduction);
    return reduction->used && plan_reduction(rw, reduction, cost_to_beat(rw, chain, reduction)) &&
           makes_progress(chain, reduction);
}
