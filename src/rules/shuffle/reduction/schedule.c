/* Each layout gets its moves from the last round back, since the moves of a round decide which
 * lanes the round before must serve. It is then run on sets of inputs, and counts only if every
 * used lane gets the same inputs as before and touches no other lane that may be inactive. Those
 * whose inputs it gets are active, or its result was never defined. A chain that must keep the
 * zeros of inactive lanes has only the layout that it was written in. */
#include "rules/shuffle/reduction/schedule.h"

#include "analysis/float_class.h"
#include "analysis/lanes/usage.h"
#include "rules/shuffle/reduction/layouts.h"
#include "rules/shuffle/selection/build.h"
#include "rules/shuffle/selection/request.h"
#include "rules/shuffle/selection/search.h"

enum {
    /* Without nnan, a minimum or maximum quiets the moved value first, and so does not fuse. */
    QUIETING_SIZE = 2 * INSTRUCTION,
    NAN_GUARD_SIZE = 5 * INSTRUCTION,
    SPLIT_SIZE = 2 * INSTRUCTION,
    CONDITION_SIZE = INSTRUCTION,
    /* For termination: a schedule never raises the sum of these. */
    SWIZZLE_RANK = 1,
    BPERMUTE_RANK = 2 * MAX_STEPS
};

/* Whose inputs each lane's value is made of. */
typedef struct Ancestry {
    Lanes inputs[MAX_LANES];
    Lanes touched[MAX_LANES];
    Lanes repeating; /* these have some input twice */
} Ancestry;

typedef struct Planner {
    Rewriter *rw;
    const Chain *chain;
    Request blank;
    Lanes used;
    unsigned words;
    Ancestry written;
    Cost present[MAX_LINKS]; /* of each link's shuffle, for one word */
    bool can_fill;           /* a lane may take the identity instead of skipping a stage */
} Planner;

static void start_ancestry(Ancestry *ancestry, unsigned wave_size)
{
    for (unsigned lane = 0; lane < wave_size; lane++)
        ancestry->inputs[lane] = ancestry->touched[lane] = bit(lane);
    ancestry->repeating = 0;
}

static void run_round(Ancestry *ancestry, const Round *round, Lanes lanes)
{
    const Ancestry before = *ancestry;
    FOR_EACH_LANE(lane, lanes & round->takers) {
        if (round->source[lane] < 0)
            continue;
        unsigned source = (unsigned)round->source[lane];
        Lanes own = round->only_moves ? 0 : before.inputs[lane];
        if ((own & before.inputs[source]) || has_bit(before.repeating, source))
            ancestry->repeating |= (Lanes)1 << lane;
        ancestry->inputs[lane] = own | before.inputs[source];
        ancestry->touched[lane] |= before.touched[source];
    }
}

static void run_layout(Ancestry *ancestry, const Layout *layout, unsigned wave_size)
{
    start_ancestry(ancestry, wave_size);
    for (unsigned i = 0; i < layout->count; i++)
        run_round(ancestry, &layout->rounds[i], low_bits(wave_size));
}

static bool computes_the_same(const Planner *planner, const Layout *layout, bool reorders)
{
    Ancestry got;
    run_layout(&got, layout, planner->blank.wave_size);
    FOR_EACH_LANE(lane, planner->used)
        if (got.inputs[lane] != planner->written.inputs[lane] ||
            (got.touched[lane] & ~planner->written.touched[lane] & ~planner->blank.active))
            return false;
    return !reorders || planner->chain->op->is_idempotent ||
           !((got.repeating | planner->written.repeating) & planner->used);
}

static Cost times(Cost cost, unsigned count)
{
    return (Cost){cost.size * count, cost.total * count};
}

static Cost cost_of_select(const Planner *planner, Lanes takers)
{
    Move select = plain_move(MOVE_SELECT, takers);
    return times(cost_of_move(&planner->blank, &select), planner->words);
}

typedef struct StageChoice {
    Stage *stage;
    Cost cost;
    bool found;
} StageChoice;

static void offer(StageChoice *choice, Stage stage, Cost cost)
{
    if (choice->found && cost.total >= choice->cost.total)
        return;
    *choice->stage = stage;
    choice->cost = cost;
    choice->found = true;
}

static void offer_moves(const Planner *planner, StageChoice *choice, const Request *request,
                        Stage stage, Cost extra)
{
    const Sequence *moves = find_sequence(facts_of(planner->rw), request);
    if (!moves)
        return;
    stage.moves = *moves;
    offer(choice, stage, add_costs(times(cost_when_fused(request, moves), planner->words), extra));
}

/* A swap gives both lanes of a pair both values, and the operation does not care which is which. */
static void offer_swap(const Planner *planner, StageChoice *choice, const Round *round, Lanes lanes)
{
    unsigned distance = xor_distance(round, lanes);
    Move swap = plain_move(MOVE_SWAP, swap_control(distance, true));
    Target target = {.features = planner->blank.features};
    if ((distance != 16 && distance != 32) || !has_move(&target, &swap))
        return;
    Stage stage = {STAGE_COMBINE_PAIR, lanes, .moves = {.count = 1, .result = FROM_STEP}};
    stage.moves.steps[0] = (Step){swap, FROM_SOURCE, FROM_NOWHERE};
    offer(choice, stage, times(cost_of_move(&planner->blank, &swap), planner->words));
}

/* `link` is the link that the round stands for, or MAX_LINKS. */
static void choose_stage(const Planner *planner, StageChoice *choice, const Round *round,
                         Lanes lanes, unsigned link)
{
    const Call *call = link < MAX_LINKS ? &planner->chain->links[link].calls[1] : NULL;
    Lanes resting = lanes & ~round->takers;
    Request request = planner->blank;
    FOR_EACH_LANE(lane, lanes & round->takers)
        request.source[lane] = round->source[lane];

    Stage stage = {round->only_moves ? STAGE_MOVE : STAGE_COMBINE, .takers = lanes & round->takers};
    Cost select = {0};
    if (resting) {
        stage.form = STAGE_COMBINE_TAKERS;
        select = cost_of_select(planner, stage.takers);
    }
    if (call && in_families(call->intrinsic, INDEXED_SHUFFLES)) {
        Stage keeping = stage;
        keeping.kept = call;
        offer(choice, keeping, add_costs(times(planner->present[link], planner->words), select));
        request.max_size = size_limit(planner->present[link]);
    }
    /* A twin is read only if that is cheaper: at the end of a partial wave it may be missing. */
    offer_moves(planner, choice, &request, stage, select);
    request.twins = planner->chain->keeps_zeros ? 1 : round->twins;
    if (request.twins != 1)
        offer_moves(planner, choice, &request, stage, select);
    if (!round->only_moves && !planner->chain->keeps_zeros)
        offer_swap(planner, choice, round, lanes);
    if (!resting || !planner->can_fill)
        return;
    FOR_EACH_LANE(lane, resting)
        request.source[lane] = request.fill == FILL_ZERO ? GETS_ZERO : GETS_FILL;
    request.max_size = MAX_SIZE;
    stage.form = STAGE_COMBINE;
    stage.is_padded = true;
    offer_moves(planner, choice, &request, stage, (Cost){0});
}

/* Puts the lanes that the stage really reads into the round, and returns them. */
static Lanes settle_sources(const Planner *planner, const Stage *stage, Round *round)
{
    bool may_read_twins = !stage->kept && stage->form != STAGE_COMBINE_PAIR && round->twins != 1;
    Lanes read = 0;
    round->takers = stage->takers;
    FOR_EACH_LANE(lane, stage->takers) {
        if (may_read_twins && round->source[lane] >= 0)
            round->source[lane] =
                (signed char)trace_delivery(&planner->blank, &stage->moves, (unsigned)lane).source;
        read |= round->source[lane] >= 0 ? bit((unsigned)round->source[lane]) : 0;
    }
    return read;
}

static Cost cost_of_operation(const Planner *planner, LLVMFastMathFlags flags)
{
    bool quiets = planner->chain->op->skips_nans && !(flags & LLVMFastMathNoNaNs);
    return cost_of_size(INSTRUCTION + (quiets ? QUIETING_SIZE : 0));
}

/* A lane that takes nothing keeps its input bit for bit, and the identity would quiet a NaN. */
static void restore_untouched_lanes(const Planner *planner, Schedule *schedule)
{
    bool is_padded = false;
    Lanes takers = 0;
    for (unsigned i = 0; i < schedule->count; i++)
        is_padded |= schedule->stages[i].is_padded;
    for (unsigned i = 0; i < planner->chain->count; i++)
        takers |= planner->chain->links[i].takers;
    if (!is_padded || !is_float_type(LLVMTypeOf(planner->chain->result)) ||
        (schedule->flags & LLVMFastMathNoNaNs) || !(planner->used & ~takers))
        return;
    schedule->restored = planner->used & ~takers;
    schedule->cost = add_costs(schedule->cost, cost_of_select(planner, schedule->restored));
}

static bool fill_schedule(const Planner *planner, Layout *layout, Schedule *schedule)
{
    Lanes lanes = planner->used;
    schedule->count = layout->count;
    for (unsigned i = layout->count; i-- > 0;) {
        Round *round = &layout->rounds[i];
        StageChoice choice = {.stage = &schedule->stages[i]};
        choose_stage(planner, &choice, round, lanes, schedule->reorders ? MAX_LINKS : i);
        if (!choice.found)
            return false;
        schedule->cost = add_costs(schedule->cost, choice.cost);
        if (!round->only_moves)
            schedule->cost = add_costs(schedule->cost, cost_of_operation(planner, schedule->flags));
        lanes = (round->only_moves ? 0 : lanes) | settle_sources(planner, choice.stage, round);
    }
    restore_untouched_lanes(planner, schedule);
    return computes_the_same(planner, layout, schedule->reorders);
}

/* The chain as it stands, and with each shuffle selected by itself. */
typedef struct Baseline {
    Cost present;
    Cost selected;
} Baseline;

static Baseline measure_chain(Planner *planner)
{
    Rewriter *rw = planner->rw;
    Baseline baseline = {0};
    for (unsigned i = 0; i < planner->chain->count; i++) {
        const Link *link = &planner->chain->links[i];
        const Call *call = &link->calls[1];
        Sharing sharing = sharing_of(rw, call);
        Request request = request_at(rw, call);
        request.repeats = sharing.repeats;
        request.if_inactive = planner->blank.if_inactive;
        request.user_fuses = planner->blank.user_fuses;
        request.guard_size = planner->blank.guard_size;
        request_map(&request, &link->map, used_lanes(facts_of(rw), call->value));
        Cost present = planner->present[i] = cost_of_call(rw, call, &request, sharing);
        Sequence better;
        Cost selected = find_better_sequence(rw, call, &request, present, &better)
                            ? cost_when_fused(&request, &better)
                            : present;

        unsigned select = link->has_select ? CONDITION_SIZE + INSTRUCTION * planner->words : 0;
        Cost rest = add_costs(cost_of_operation(planner, link->flags),
                              cost_of_size(select + (link->is_split ? SPLIT_SIZE : 0)));
        baseline.present =
            add_costs(baseline.present, add_costs(times(present, planner->words), rest));
        baseline.selected =
            add_costs(baseline.selected, add_costs(times(selected, planner->words), rest));
    }
    return baseline;
}

static unsigned rank_of_call(const Call *call)
{
    if (in_families(call->intrinsic, INDEXED_SHUFFLES))
        return BPERMUTE_RANK;
    return call->intrinsic->family == FAMILY_SWIZZLE ? SWIZZLE_RANK : 0;
}

/* Whether the schedule removes something that no schedule brings back. */
static bool makes_progress(const Chain *chain, const Schedule *schedule)
{
    int saved_rank = 0;
    bool tidies = false;
    for (const Link *link = chain->links; link < chain->links + chain->count; link++) {
        saved_rank += (int)rank_of_call(&link->calls[1]);
        tidies |= link->has_select || link->is_split || (schedule->flags & ~link->flags);
    }
    for (const Stage *stage = schedule->stages; stage < schedule->stages + schedule->count;
         stage++) {
        saved_rank -= stage->kept ? BPERMUTE_RANK : 0;
        for (unsigned i = 0; i < stage->moves.count; i++)
            saved_rank -= stage->moves.steps[i].move.kind == MOVE_SWIZZLE ? SWIZZLE_RANK : 0;
    }
    return saved_rank > 0 || (saved_rank == 0 && tidies);
}

/* The bits in which a used lane differs from the lanes whose inputs it gets. */
static unsigned spread_of(const Planner *planner)
{
    static const Lanes with_bit[] = {0xAAAAAAAAAAAAAAAAu, 0xCCCCCCCCCCCCCCCCu, 0xF0F0F0F0F0F0F0F0u,
                                     0xFF00FF00FF00FF00u, 0xFFFF0000FFFF0000u, 0xFFFFFFFF00000000u};
    unsigned spread = 0;
    for (unsigned place = 0; place < COUNT_OF(with_bit); place++) {
        FOR_EACH_LANE(lane, planner->used) {
            Lanes unlike = has_bit(lane, place) ? ~with_bit[place] : with_bit[place];
            spread |= planner->written.inputs[lane] & unlike ? 1u << place : 0;
        }
    }
    return spread;
}

static bool reduces_whole_wave(const Planner *planner)
{
    FOR_EACH_LANE(lane, planner->used)
        if (planner->written.inputs[lane] != low_bits(planner->blank.wave_size))
            return false;
    return true;
}

/* The flags that the new operations may have, and whether that takes a guard against NaNs. */
static Schedule choose_flags(const Planner *planner)
{
    const Chain *chain = planner->chain;
    Schedule schedule = {.flags = LLVMFastMathAll};
    for (unsigned i = 0; i < chain->count; i++)
        schedule.flags &= chain->links[i].flags;
    if (!chain->op->skips_nans || (schedule.flags & LLVMFastMathNoNaNs))
        return schedule;
    bool may_be_nan = float_classes(facts_of(planner->rw), chain->links[0].input) & CLASS_NAN;
    schedule.sets_nans_aside = may_be_nan && reduces_whole_wave(planner);
    if (schedule.sets_nans_aside) {
        schedule.cost = cost_of_size(NAN_GUARD_SIZE);
        schedule.flags &= ~(LLVMFastMathFlags)LLVMFastMathNoInfs;
    }
    if (!may_be_nan || schedule.sets_nans_aside)
        schedule.flags |= LLVMFastMathNoNaNs;
    return schedule;
}

static bool may_reorder(Rewriter *rw, const Operator *op, LLVMFastMathFlags flags)
{
    if (op->skips_nans)
        return flags & LLVMFastMathNoNaNs;
    return !op->rounds || (flags & LLVMFastMathAllowReassoc) ||
           (op->opcode == LLVMFAdd && assumes(rw, ASSUME_REASSOC));
}

static void choose_fill(Planner *planner, Schedule *schedule)
{
    const Operator *op = planner->chain->op;
    LLVMTypeRef type = LLVMTypeOf(planner->chain->result);
    bool is_zero = op->identity == IDENTITY_ZERO ||
                   (op->opcode == LLVMFAdd && (schedule->flags & LLVMFastMathNoSignedZeros));
    schedule->fill = is_zero ? NULL : identity_of(op, type);
    planner->blank.fill = is_zero ? FILL_ZERO : FILL_CONSTANT;
    planner->blank.fill_fuses =
        !is_float_type(type) && element_bits(type) == 32 && op->opcode != LLVMMul;
}

/* Whether the operation on its identity gives every number back. */
static bool has_exact_identity(const Planner *planner, LLVMFastMathFlags flags)
{
    const Operator *op = planner->chain->op;
    LLVMTypeRef type = LLVMTypeOf(planner->chain->result);
    if (!is_float_type(type))
        return true;
    return keeps_denormals(facts_of(planner->rw), type) &&
           (op->rounds || !(flags & LLVMFastMathNoInfs)) &&
           (!op->skips_nans || (flags & LLVMFastMathNoNaNs));
}

/* The best schedule so far, or with no stages the cost to beat. */
typedef struct Contest {
    Schedule best;
    unsigned max_size;
} Contest;

static void enter(Contest *contest, const Planner *planner, Layout layout, Schedule schedule)
{
    /* Another order may overflow where this one does not. */
    if (schedule.reorders && planner->chain->op->rounds)
        schedule.flags &= ~(LLVMFastMathFlags)(LLVMFastMathNoNaNs | LLVMFastMathNoInfs);
    if (fill_schedule(planner, &layout, &schedule) &&
        schedule.cost.total < contest->best.cost.total && schedule.cost.size <= contest->max_size &&
        makes_progress(planner->chain, &schedule))
        contest->best = schedule;
}

static void try_layout(Contest *contest, Planner *planner, const Layout *layout,
                       const Schedule *start)
{
    if (start->reorders && !computes_the_same(planner, layout, true))
        return;
    Lanes resting = 0;
    for (unsigned i = 0; i < layout->count; i++)
        resting |= planner->used & ~layout->rounds[i].takers;
    planner->can_fill = false;
    enter(contest, planner, *layout, *start);
    planner->can_fill = resting && has_exact_identity(planner, start->flags);
    if (planner->can_fill)
        enter(contest, planner, *layout, *start);
}

bool plan_schedule(Rewriter *rw, const Chain *chain, Schedule *schedule)
{
    /* Whether the steps fuse shows best at one that neither starts nor ends the chain. */
    const Link *typical = &chain->links[chain->count > 2];
    Planner planner = {.rw = rw,
                       .chain = chain,
                       .blank = request_at(rw, &typical->calls[1]),
                       .used = used_lanes(facts_of(rw), chain->result),
                       .words = registers_for(LLVMTypeOf(chain->result))};
    unsigned wave_size = planner.blank.wave_size;
    planner.blank.repeats = (uint8_t)planner.words;
    planner.blank.if_inactive = chain->keeps_zeros ? GETS_ZERO : GETS_ANYTHING;
    if (!planner.used)
        return false;
    Layout layout;
    lay_out(LAYOUT_AS_WRITTEN, chain, 0, wave_size, &layout);
    run_layout(&planner.written, &layout, wave_size);
    Baseline baseline = measure_chain(&planner);
    Schedule start = choose_flags(&planner);
    choose_fill(&planner, &start);

    Contest contest = {.best.cost = baseline.selected, .max_size = baseline.present.size};
    try_layout(&contest, &planner, &layout, &start);
    start.reorders =
        chain->count > 1 && !chain->keeps_zeros && may_reorder(rw, chain->op, start.flags);
    unsigned spread = start.reorders ? spread_of(&planner) : 0;
    for (LayoutKind kind = LAYOUT_BUTTERFLY; spread && kind < LAYOUT_COUNT; kind++)
        if (lay_out(kind, chain, spread, wave_size, &layout))
            try_layout(&contest, &planner, &layout, &start);
    *schedule = contest.best;
    return schedule->count > 0;
}
