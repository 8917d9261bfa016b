#include "rules/shuffle/reduction/chain_plan.h"

#include "analysis/lanes/usage.h"
#include "rules/shuffle/reduction/layouts.h"
#include "rules/shuffle/route.h"
#include "rules/shuffle/selection/selection.h"
#include "target/registers.h"

/* A rank for each move through LDS. A rewrite never raises their sum, so rewriting ends. */
enum {
    SWIZZLE_RANK = 1,
    BPERMUTE_RANK = 2 * MAX_STEPS
};

/* Where the steps keep their order and need no tidying, a plan is what lane.shuffle makes anyway.
 */
static bool may_gain(const Chain *chain)
{
    bool may_tidy = chain->op->skips_nans;
    for (unsigned i = 0; i < chain->count; i++)
        may_tidy |= chain->links[i].has_select || chain->links[i].is_split;
    return may_tidy || !chain->keeps_zeros;
}

/* False if the chain must stay as it is. */
static bool read_chain(Rewriter *rw, const Chain *chain, Reduction *reduction)
{
    if (!may_gain(chain))
        return false;
    /* Whether the steps fuse shows best at one that neither starts nor ends the chain. */
    const Call *typical = &chain->links[chain->count > 2].calls[1];
    *reduction = (Reduction){.op = chain->op,
                             .input = chain->links[0].input,
                             .flags = LLVMFastMathAll,
                             .used = used_lanes(facts_of(rw), chain->result),
                             .keeps_zeros = chain->keeps_zeros,
                             .request = request_at(rw, typical->value),
                             .original = chain->links[0].calls[1].value};
    if (chain->early_result)
        reduction->used |= used_lanes(facts_of(rw), chain->early_result);
    foresee_fusion(rw, typical, &reduction->request);
    for (const Link *link = chain->links; link < chain->links + chain->count; link++) {
        Exchange *exchange = add_exchange(reduction);
        memcpy(exchange->source, link->map.source, sizeof exchange->source);
        exchange->combining = link->combining;
        if (!link->has_route && in_families(link->calls[1].intrinsic, INDEXED_SHUFFLES))
            exchange->shuffle = &link->calls[1];
        reduction->flags &= link->flags;
    }
    return reduction->used &&
           (!chain->links[0].valid.key || drop_valid_tests(rw, chain, reduction));
}

/* Of a link's operation, with its select and that select's comparison. */
static Cost cost_beside_shuffle(const Reduction *reduction, const Link *link)
{
    const CostTable *costs = reduction->request.costs;
    Cost cost = repeat_cost(cost_of_combining(reduction, link->flags), link->is_split ? 2 : 1);
    unsigned select = size_of_operation(costs, LLVMSelect, INTR_NONE, LLVMTypeOf(link->input));
    unsigned tests = link->valid.key ? 2 : 1;
    return link->has_select ? add_costs(cost, cost_of_size(tests * costs->operation + select))
                            : cost;
}

static Route route_of(Rewriter *rw, const Link *link)
{
    Route route = {.count = 1, .calls = {link->calls[1]}};
    if (link->has_route)
        read_route(rw, &link->calls[1], link->roots[1], &route);
    return route;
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
        if (link->has_route) {
            Route route = route_of(rw, link);
            limit = add_costs(limit, repeat_cost(cost_of_route(rw, &route, &request), words));
            limit = add_costs(limit, cost_beside_shuffle(reduction, link));
            continue;
        }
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
static bool makes_progress(Rewriter *rw, const Chain *chain, const Reduction *reduction)
{
    int saved_rank = 0;
    int saved_moves = 0;
    bool tidies = false;
    for (const Link *link = chain->links; link < chain->links + chain->count; link++) {
        Route route = route_of(rw, link);
        for (unsigned i = 0; i < route.count; i++)
            saved_rank += rank_of_call(&route.calls[i]);
        saved_moves += (int)route.count;
        tidies |= link->has_select || link->is_split || (reduction->flags & ~link->flags);
    }
    for (unsigned i = 0; i < reduction->count; i++) {
        const Exchange *exchange = &reduction->exchanges[i];
        saved_rank -= rank_of_exchange(exchange);
        saved_moves -= exchange->shuffle ? 1 : exchange->moves.count;
    }
    return saved_rank > 0 || (saved_rank == 0 && (tidies || saved_moves > 0));
}

static bool plan_exchanges(Rewriter *rw, const Chain *chain, Reduction *reduction, Cost limit)
{
    unsigned test = reduction->valid.key ? size_of_valid_test(reduction) : 0;
    return limit.size > test && limit.total > test &&
           plan_reduction(rw, reduction, (Cost){limit.size - test, limit.total - test}) &&
           makes_progress(rw, chain, reduction);
}

bool plan_chain_at(Rewriter *rw, const Call *call, ChainPlan *plan)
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
    /* A ballot is not always best: a short chain of fused moves may beat it. */
    if (plan->is_ballot)
        limit = cost_of_size(plan->flags.size);
    if (!plan_exchanges(rw, chain, &plan->reduction, limit))
        return plan->is_ballot;
    plan->is_ballot = false;
    return true;
}

unsigned count_steps_in_lds(const ChainPlan *plan)
{
    unsigned count = 0;
    for (unsigned i = 0; i < plan->reduction.count && !plan->is_ballot; i++)
        count += rank_of_exchange(&plan->reduction.exchanges[i]) > 0;
    return count;
}
