/* Each layout gets its moves from the last exchange back, since the moves of an exchange decide
 * which lanes the exchange before must serve. The result then counts only if computes_the_same says
 * so. */
#include "analysis/float_class.h"
#include "rules/shuffle/reduction/lane_inputs.h"
#include "rules/shuffle/reduction/layouts.h"
#include "rules/shuffle/selection/move_costs.h"
#include "rules/shuffle/selection/search.h"
#include "target/registers.h"

/* The cheapest way to make one exchange so far. */
typedef struct ExchangeChoice {
    ExchangeForm form;
    const Sequence *moves; /* NULL for the exchange's own shuffle */
    Cost cost;
    bool found;
} ExchangeChoice;

static void offer(ExchangeChoice *choice, ExchangeForm form, const Sequence *moves, Cost cost)
{
    if (!choice->found || cost.total < choice->cost.total)
        *choice = (ExchangeChoice){form, moves, cost, true};
}

static void offer_moves(Rewriter *rw, ExchangeChoice *choice, const Request *request,
                        ExchangeForm form, Cost extra)
{
    const Sequence *moves = find_sequence(facts_of(rw), request);
    if (moves)
        offer(choice, form, moves,
              add_costs(repeat_cost(cost_when_fused(request, moves), request->repeats), extra));
}

static Cost cost_of_select(const Request *request, Lanes lanes)
{
    Move select = plain_move(MOVE_SELECT, lanes);
    return repeat_cost(cost_of_move(request, &select), request->repeats);
}

/* A swap gives both lanes of a pair both values, and the operation does not care which is which. */
static void offer_swap(ExchangeChoice *choice, const Request *request, Exchange *exchange,
                       Lanes lanes)
{
    Target target = {.features = request->features};
    if (!(request->features & (FEATURE_PERMLANE16_SWAP | FEATURE_PERMLANE32_SWAP)))
        return;
    unsigned distance = xor_distance(exchange, lanes);
    Move swap = plain_move(MOVE_SWAP, swap_control(distance, true));
    if ((distance != 16 && distance != 32) || !has_move(&target, &swap))
        return;
    exchange->moves = one_move(swap, FROM_NOWHERE);
    offer(choice, EXCHANGE_SWAP, &exchange->moves,
          repeat_cost(cost_of_move(request, &swap), request->repeats));
}

/* For an exchange whose result is needed in `lanes`. */
static ExchangeChoice choose_moves(Rewriter *rw, const Reduction *plan, Exchange *exchange,
                                   Lanes lanes, bool may_pad)
{
    ExchangeChoice choice = {0};
    Request request = plan->request;
    FOR_EACH_LANE(lane, lanes & exchange->combining)
        request.source[lane] = exchange->source[lane];
    Lanes skipping = lanes & ~exchange->combining;
    ExchangeForm form = skipping ? EXCHANGE_SELECTED : exchange->form;
    Cost select = skipping ? cost_of_select(&request, lanes & exchange->combining) : (Cost){0};
    if (exchange->shuffle) {
        offer(&choice, form, NULL,
              add_costs(repeat_cost(exchange->shuffle_cost, request.repeats), select));
        limit_size(&request, exchange->shuffle_cost);
    }
    offer_moves(rw, &choice, &request, form, select);
    /* Another lane with the same value is read only if that is cheaper, since at the end of a
     * partial wave it may be missing. */
    if (!plan->keeps_zeros && exchange->equal_at != 1) {
        request.equal_at = exchange->equal_at;
        offer_moves(rw, &choice, &request, form, select);
    }
    if (!plan->keeps_zeros && exchange->form != EXCHANGE_MOVE)
        offer_swap(&choice, &request, exchange, lanes);
    if (skipping && may_pad) {
        FOR_EACH_LANE(lane, skipping)
            request.source[lane] = request.fill == FILL_ZERO ? GETS_ZERO : GETS_FILL;
        request.max_size = MAX_SIZE;
        offer_moves(rw, &choice, &request, EXCHANGE_PADDED, (Cost){0});
    }
    return choice;
}

/* Puts the choice into the exchange, with the lanes that it really reads, and returns those. */
static Lanes settle_exchange(const Request *request, Exchange *exchange, ExchangeChoice choice,
                             Lanes lanes)
{
    exchange->form = choice.form;
    exchange->combining &= lanes;
    if (choice.moves) {
        exchange->shuffle = NULL;
        exchange->moves = *choice.moves;
    }
    bool may_read_others = choice.moves && choice.form != EXCHANGE_SWAP && exchange->equal_at != 1;
    if (may_read_others)
        trace_sequence(request, &exchange->moves,
                       exchange->combining & lanes_with_source(exchange->source), exchange->source);
    return lanes_named(exchange->source, exchange->combining);
}

Cost cost_of_combining(const Reduction *reduction, LLVMFastMathFlags flags)
{
    const CostTable *costs = reduction->request.costs;
    const Operator *op = reduction->op;
    unsigned size = size_of_operation(costs, op->opcode, op->id, LLVMTypeOf(reduction->input));
    /* Without nnan, a minimum or maximum quiets the moved value first, and so does not fuse. */
    bool quiets = op->skips_nans && !(flags & LLVMFastMathNoNaNs);
    return cost_of_size(size + (quiets ? costs->quieting + costs->dpp : 0));
}

/* Chooses the moves of all exchanges. False if some exchange has none, or the cost reaches `limit`.
 */
static bool choose_all_moves(Rewriter *rw, Reduction *plan, bool may_pad, Cost limit)
{
    Cost combining = cost_of_combining(plan, plan->flags);
    for (unsigned i = 0; i < plan->count; i++)
        if (plan->exchanges[i].form != EXCHANGE_MOVE)
            plan->cost = add_costs(plan->cost, combining);
    Lanes lanes = plan->used;
    for (Exchange *exchange = plan->exchanges + plan->count; exchange > plan->exchanges;) {
        exchange--;
        ExchangeChoice choice = choose_moves(rw, plan, exchange, lanes, may_pad);
        plan->cost = add_costs(plan->cost, choice.cost);
        if (!choice.found || !is_cheaper(plan->cost, limit))
            return false;
        Lanes read = settle_exchange(&plan->request, exchange, choice, lanes);
        lanes = exchange->form == EXCHANGE_MOVE ? read : lanes | read;
    }
    return true;
}

/* A lane that never combines keeps its input bit for bit, and the identity would quiet a NaN. */
static void restore_idle_lanes(Reduction *plan, Lanes idle)
{
    bool is_padded = false;
    for (unsigned i = 0; i < plan->count; i++)
        is_padded |= plan->exchanges[i].form == EXCHANGE_PADDED;
    if (!is_padded || !idle || !is_float_type(LLVMTypeOf(plan->input)) ||
        (plan->flags & LLVMFastMathNoNaNs))
        return;
    plan->restored = idle;
    plan->cost = add_costs(plan->cost, cost_of_select(&plan->request, idle));
}

static bool reduces_whole_wave(const Reduction *reduction, const LaneInputs *inputs)
{
    FOR_EACH_LANE(lane, reduction->used)
        if (inputs->combined[lane] != low_bits(reduction->request.wave_size))
            return false;
    return true;
}

/* Gives a minimum or maximum nnan where it can, with a guard against NaNs if need be. */
static void choose_flags(Rewriter *rw, Reduction *plan, const LaneInputs *inputs)
{
    if (!plan->op->skips_nans || (plan->flags & LLVMFastMathNoNaNs))
        return;
    bool may_be_nan = float_classes(facts_of(rw), plan->input) & CLASS_NAN;
    plan->sets_nans_aside = may_be_nan && reduces_whole_wave(plan, inputs);
    if (plan->sets_nans_aside) {
        plan->cost = cost_of_size(plan->request.costs->nan_guard);
        plan->flags &= ~(LLVMFastMathFlags)LLVMFastMathNoInfs;
    }
    if (!may_be_nan || plan->sets_nans_aside)
        plan->flags |= LLVMFastMathNoNaNs;
}

static void choose_fill(Reduction *plan)
{
    const Operator *op = plan->op;
    LLVMTypeRef type = LLVMTypeOf(plan->input);
    bool is_zero = op->identity == IDENTITY_ZERO ||
                   (op->opcode == LLVMFAdd && (plan->flags & LLVMFastMathNoSignedZeros));
    plan->fill = is_zero ? NULL : identity_of(op, type);
    plan->request.fill = is_zero ? FILL_ZERO : FILL_CONSTANT;
    plan->request.fill_fuses = !is_float_type(type) && !is_vector_type(type) &&
                               element_bits(type) == 32 && op->opcode != LLVMMul;
}

static bool may_reorder(Rewriter *rw, const Reduction *plan)
{
    const Operator *op = plan->op;
    if (plan->count < 2 || plan->keeps_zeros)
        return false;
    if (op->skips_nans)
        return plan->flags & LLVMFastMathNoNaNs;
    return !op->rounds || (plan->flags & LLVMFastMathAllowReassoc) ||
           (op->opcode == LLVMFAdd && assumes(rw, ASSUME_REASSOC));
}

bool has_exact_identity(Rewriter *rw, const Reduction *plan)
{
    const Operator *op = plan->op;
    LLVMTypeRef type = LLVMTypeOf(plan->input);
    if (!is_float_type(type))
        return true;
    return keeps_denormals(facts_of(rw), type) &&
           (op->rounds || !(plan->flags & LLVMFastMathNoInfs)) &&
           (!op->skips_nans || (plan->flags & LLVMFastMathNoNaNs));
}

typedef struct Planner {
    Rewriter *rw;
    LaneInputs wanted;
    Lanes idle; /* used lanes that combine in none of the given exchanges */
    Reduction *best;
    Cost limit; /* falls with each plan that is found */
    bool found;
} Planner;

static void try_plan(Planner *planner, Reduction plan, bool may_pad)
{
    if (!choose_all_moves(planner->rw, &plan, may_pad, planner->limit))
        return;
    restore_idle_lanes(&plan, planner->idle);
    if (!is_cheaper(plan.cost, planner->limit) || !computes_the_same(&plan, &planner->wanted))
        return;
    *planner->best = plan;
    planner->limit.total = plan.cost.total;
    planner->found = true;
}

static void try_layout(Planner *planner, const Reduction *plan)
{
    Lanes skipping = 0;
    for (unsigned i = 0; i < plan->count; i++)
        skipping |= plan->used & ~plan->exchanges[i].combining;
    try_plan(planner, *plan, false);
    if (skipping && has_exact_identity(planner->rw, plan))
        try_plan(planner, *plan, true);
}

bool plan_reduction(Rewriter *rw, Reduction *reduction, Cost limit)
{
    Planner planner = {rw, .idle = reduction->used, .best = reduction, .limit = limit};
    trace_inputs(reduction, &planner.wanted);
    for (unsigned i = 0; i < reduction->count; i++)
        planner.idle &= ~reduction->exchanges[i].combining;
    Reduction plan = *reduction;
    plan.request.repeats = (uint8_t)registers_for(LLVMTypeOf(plan.input));
    plan.request.if_inactive = plan.keeps_zeros ? GETS_ZERO : GETS_ANYTHING;
    choose_flags(rw, &plan, &planner.wanted);
    choose_fill(&plan);
    try_layout(&planner, &plan);
    if (!may_reorder(rw, &plan))
        return planner.found;

    plan.reorders = true;
    /* Another order may overflow where this one does not. */
    if (plan.op->rounds)
        plan.flags &= ~(LLVMFastMathFlags)(LLVMFastMathNoNaNs | LLVMFastMathNoInfs);
    unsigned lane_bits = differing_lane_bits(&planner.wanted, plan.used);
    for (Layout layout = 0; lane_bits && layout < LAYOUT_COUNT; layout++)
        if (lay_out(&plan, layout, lane_bits) && computes_the_same(&plan, &planner.wanted))
            try_layout(&planner, &plan);
    return planner.found;
}
