/* An argmax as a maximum, and a search among the lanes that hold it. See contest.h. */
#include "analysis/float_class.h"
#include "analysis/lanes/activity.h"
#include "analysis/lanes/usage.h"
#include "rules/catalogue.h"
#include "rules/lane/move_guard.h"
#include "rules/shuffle/argmax/contest.h"
#include "rules/shuffle/reduction/reduction.h"
#include "rules/shuffle/selection/build.h"
#include "rules/shuffle/selection/move_costs.h"
#include "rules/wave/ballots.h"

#include <string.h>

enum {
    MAX_LANE_BITS = 6,
    MAX_SPAN = 64 /* between the two shuffles of a round */
};

/* The lanes whose pairs a lane has seen, in the order in which it prefers them in a tie. */
typedef struct Ranking {
    Lanes seen;
    unsigned count;
    uint8_t lanes[MAX_LANES];
} Ranking;

/* Which of the tied lanes wins: for each bit of the lane number, from the weightiest on, those in
 * which it is as in `first`. */
typedef struct Preference {
    unsigned first;
    unsigned count;
    uint8_t bits[MAX_LANE_BITS];
} Preference;

typedef struct ArgmaxPlan {
    Contest contest;
    Pair input;
    LLVMValueRef place;
    Lanes used;
    bool index_is_lane;
    unsigned group_size;
    bool by_ballot;   /* otherwise by a reduction of the winners' indices */
    bool reads_value; /* from the winning lane, since the maximum may have other bits */
    Preference preference;
    Reduction of_values;
    Reduction of_indices;
} ArgmaxPlan;

static void append_ranking(Ranking *ranking, const Ranking *more)
{
    for (unsigned i = 0; i < more->count; i++)
        if (!has_bit(ranking->seen, more->lanes[i]))
            ranking->lanes[ranking->count++] = more->lanes[i];
    ranking->seen |= more->seen;
}

static void rank_lanes(const Contest *contest, unsigned wave_size, Ranking *rankings)
{
    for (unsigned lane = 0; lane < wave_size; lane++)
        rankings[lane] = (Ranking){bit(lane), 1, {(uint8_t)lane}};
    for (unsigned round = contest->count; round-- > 0;) {
        Ranking before[MAX_LANES];
        memcpy(before, rankings, wave_size * sizeof *before);
        for (unsigned lane = 0; lane < wave_size; lane++) {
            const Ranking *other = &before[contest->rounds[round].map.source[lane]];
            bool other_first = contest->terms.tie == TIE_OTHER;
            rankings[lane] = other_first ? *other : before[lane];
            append_ranking(&rankings[lane], other_first ? &before[lane] : other);
        }
    }
}

static Lanes group_of(unsigned lane, unsigned size)
{
    return low_bits(size) << (lane & ~(size - 1));
}

static const Ranking *first_used(const ArgmaxPlan *plan, const Ranking *rankings)
{
    return &rankings[trailing_zeros(plan->used) % MAX_LANES];
}

static bool find_group_size(ArgmaxPlan *plan, const Ranking *rankings)
{
    plan->group_size = first_used(plan, rankings)->count;
    if (plan->group_size < 4 || count_bits(plan->group_size) != 1)
        return false;
    FOR_EACH_LANE(lane, plan->used)
        if (rankings[lane].seen != group_of((unsigned)lane, plan->group_size))
            return false;
    return true;
}

/* Where a tie goes by place, every used lane must rank the whole wave alike, and bit by bit. */
static bool read_preference(ArgmaxPlan *plan, const Ranking *rankings)
{
    const Ranking *ranking = first_used(plan, rankings);
    FOR_EACH_LANE(lane, plan->used)
        if (memcmp(rankings[lane].lanes, ranking->lanes, ranking->count) != 0)
            return false;
    Preference *preference = &plan->preference;
    *preference = (Preference){.first = ranking->lanes[0]};
    for (unsigned half = ranking->count / 2; half > 0; half /= 2) {
        unsigned difference = ranking->lanes[half] ^ preference->first;
        for (unsigned i = 0; i < half; i++)
            if (count_bits(difference) != 1 ||
                ranking->lanes[half + i] != (ranking->lanes[i] ^ difference))
                return false;
        preference->bits[preference->count++] = (uint8_t)trailing_zeros(difference);
    }
    return true;
}

/* Whether every lane's index is above that of the lane before. */
static bool rises_with_lane(Facts *facts, LLVMValueRef index, bool *is_lane)
{
    LaneOperand values = lane_values(facts, index);
    bool is_thread_id =
        intrinsic_id_of(facts, index) == INTR_WORKITEM_ID_X && has_aligned_waves(facts);
    *is_lane = true;
    FOR_EACH_LANE(lane, all_lanes(facts)) {
        PartialNumber number = number_in_lane(&values, lane);
        if (number.known != UINT32_MAX || number.bits > INT32_MAX ||
            (lane > 0 && number.bits <= number_in_lane(&values, lane - 1).bits)) {
            *is_lane = false;
            return is_thread_id;
        }
        *is_lane &= number.bits == lane;
    }
    return true;
}

/* How many bits of the lane number must be tested one by one. For the rest, the lowest or the
 * highest lane wins, which one bit search finds. */
static unsigned count_filters(const Preference *preference)
{
    unsigned filters = preference->count ? preference->count - 1 : 0;
    for (const uint8_t *bits = preference->bits; filters > 0; filters--)
        if (bits[filters - 1] < bits[filters] || has_bit(preference->first, bits[filters - 1]) !=
                                                     has_bit(preference->first, bits[filters]))
            break;
    return filters;
}

static bool choose_search(Rewriter *rw, ArgmaxPlan *plan)
{
    unsigned wave_size = target_of(rw)->wave_size;
    Ranking rankings[MAX_LANES];
    rank_lanes(&plan->contest, wave_size, rankings);
    if (!find_group_size(plan, rankings))
        return false;
    Tie tie = plan->contest.terms.tie;
    bool rises = rises_with_lane(facts_of(rw), plan->input.index, &plan->index_is_lane);
    plan->by_ballot = plan->group_size == wave_size;
    if (tie == TIE_OWN || tie == TIE_OTHER)
        return plan->by_ballot && read_preference(plan, rankings);
    plan->by_ballot &= rises;
    plan->preference = (Preference){.first = tie == TIE_LOWER_INDEX ? 0 : 1, .count = 1};
    return true;
}

static const Operator *extremum(bool is_maximum, bool is_signed, LLVMValueRef value)
{
    static const IntrinsicId ids[][2] = {{INTR_LLVM_UMIN, INTR_LLVM_UMAX},
                                         {INTR_LLVM_SMIN, INTR_LLVM_SMAX},
                                         {INTR_LLVM_MINNUM, INTR_LLVM_MAXNUM}};
    return operator_with(LLVMCall,
                         ids[is_float_type(LLVMTypeOf(value)) ? 2 : is_signed][is_maximum]);
}

static Cost cost_of_rounds(Rewriter *rw, const Contest *contest)
{
    const CostTable *costs = costs_of(target_of(rw));
    Cost cost = cost_of_size(contest->operations * costs->operation);
    Request request = request_at(rw, contest->rounds[0].shuffles[0].value);
    request.repeats = 2;
    for (unsigned i = 0; i < 2 * contest->count; i++) {
        const Call *call = &contest->rounds[i / 2].shuffles[i % 2];
        cost = add_costs(cost, cost_of_call(rw, call, &request, (Sharing){.repeats = 2}));
    }
    return cost;
}

static bool plan_reductions(Rewriter *rw, ArgmaxPlan *plan)
{
    const Terms *terms = &plan->contest.terms;
    Cost limit = cost_of_rounds(rw, &plan->contest);
    /* The comparison, then a bit search and a lane read, or a select. */
    unsigned operations =
        plan->by_ballot ? 3 + 3 * count_filters(&plan->preference) + plan->reads_value : 2;
    Cost cost = cost_of_size(operations * costs_of(target_of(rw))->operation);
    plan->of_values = reduction_in_groups(
        rw, plan->place, extremum(terms->larger_wins, terms->value_is_signed, plan->input.value),
        plan->input.value, plan->group_size);
    plan->of_values.flags = is_float_type(LLVMTypeOf(plan->input.value)) ? LLVMFastMathNoNaNs : 0;
    plan->of_values.used = 0;
    FOR_EACH_LANE(lane, plan->used)
        plan->of_values.used |= group_of((unsigned)lane, plan->group_size);
    if (!plan_reduction(rw, &plan->of_values, limit))
        return false;
    cost = add_costs(cost, plan->of_values.cost);
    if (plan->by_ballot)
        return is_cheaper(cost, limit);
    plan->of_indices = reduction_in_groups(
        rw, plan->place,
        extremum(terms->tie == TIE_HIGHER_INDEX, terms->index_is_signed, plan->input.index),
        plan->input.index, plan->group_size);
    plan->of_indices.used = plan->used;
    return plan_reduction(rw, &plan->of_indices, limit) &&
           is_cheaper(add_costs(cost, plan->of_indices.cost), limit);
}

/* With a NaN the comparisons are no order, and the winner depends on the rounds. A maximum that is
 * flushed equals no lane's value, unless comparisons flush too. */
static bool are_values_ordered(Facts *facts, const ArgmaxPlan *plan)
{
    LLVMTypeRef type = LLVMTypeOf(plan->input.value);
    return !is_float_type(type) || (!function_has(facts, ATTRIBUTE_STRICTFP) &&
                                    (keeps_denormals(facts, type) ||
                                     denormal_mode(facts, type).inputs == DENORMALS_FLUSHED) &&
                                    (plan->contest.terms.excludes_nans ||
                                     !(float_classes(facts, plan->input.value) & CLASS_NAN)));
}

/* A maximum may differ from the winner's value in the sign of a zero, or by flushing. */
static bool can_maximum_stand_in(Facts *facts, const ArgmaxPlan *plan)
{
    LLVMValueRef result = plan->contest.result.value;
    LLVMTypeRef type = LLVMTypeOf(plan->input.value);
    return !is_float_type(type) || !result || is_unused(result) ||
           (keeps_denormals(facts, type) &&
            (!(float_classes(facts, plan->input.value) & CLASS_NEGATIVE_ZERO) ||
             (fast_math_flags(result) & LLVMFastMathNoSignedZeros)));
}

static Lanes lanes_with_bit(unsigned place, bool is_set)
{
    Lanes lanes = 0;
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        lanes |= (Lanes)(has_bit(lane, place) == is_set) << lane;
    return lanes;
}

static LLVMValueRef build_winning_lane(Rewriter *rw, Edit *edit, const Preference *preference,
                                       LLVMValueRef winners)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMTypeRef type = LLVMTypeOf(winners);
    unsigned filters = count_filters(preference);
    for (unsigned i = 0; i < filters; i++) {
        Lanes lanes =
            lanes_with_bit(preference->bits[i], has_bit(preference->first, preference->bits[i]));
        LLVMValueRef preferred = LLVMBuildAnd(
            builder, winners, LLVMConstInt(type, lanes & all_lanes(facts_of(rw)), false), "");
        winners = LLVMBuildSelect(builder, LLVMBuildIsNull(builder, preferred, ""), winners,
                                  preferred, "");
    }
    bool takes_highest = has_bit(preference->first, preference->bits[filters]);
    LLVMValueRef never_empty = LLVMConstInt(LLVMInt1TypeInContext(facts_of(rw)->context), 1, false);
    LLVMValueRef zeros = emit_intrinsic(edit, takes_highest ? INTR_LLVM_CTLZ : INTR_LLVM_CTTZ, type,
                                        (LLVMValueRef[]){winners, never_empty}, 2);
    LLVMValueRef last = constant_i32(rw, target_of(rw)->wave_size - 1);
    zeros = LLVMBuildTruncOrBitCast(builder, zeros, LLVMTypeOf(last), "");
    return takes_highest ? LLVMBuildXor(builder, zeros, last, "") : zeros;
}

static LLVMValueRef read_lane(Edit *edit, LLVMValueRef value, LLVMValueRef lane)
{
    return emit_intrinsic(edit, INTR_READLANE, LLVMTypeOf(value), (LLVMValueRef[]){value, lane}, 2);
}

static Pair build_winner(Rewriter *rw, Edit *edit, ArgmaxPlan *plan)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMValueRef index = plan->input.index;
    LLVMTypeRef type = LLVMTypeOf(plan->input.value);
    /* The round's own cast may come after the shuffles. The value is frozen because it is read
     * twice, and some lane must equal the best. */
    LLVMValueRef value = LLVMBuildFreeze(
        builder, LLVMBuildBitCast(builder, uncast(plan->input.value), type, ""), "");
    plan->of_values.input = value;
    LLVMValueRef best = build_reduction(rw, edit, &plan->of_values);
    LLVMValueRef wins = is_float_type(type) ? LLVMBuildFCmp(builder, LLVMRealOEQ, value, best, "")
                                            : LLVMBuildICmp(builder, LLVMIntEQ, value, best, "");
    if (!plan->by_ballot) {
        plan->of_indices.input = LLVMBuildSelect(
            builder, wins, index, identity_of(plan->of_indices.op, LLVMTypeOf(index)), "");
        return (Pair){best, build_reduction(rw, edit, &plan->of_indices)};
    }
    LLVMValueRef lane =
        build_winning_lane(rw, edit, &plan->preference, emit_ballot(rw, edit, wins));
    index = plan->index_is_lane ? lane : read_lane(edit, index, lane);
    return (Pair){plan->reads_value ? read_lane(edit, value, lane) : best, index};
}

static void replace_contest(Rewriter *rw, ArgmaxPlan *plan)
{
    Pair result = plan->contest.result;
    focus_on(rw, plan->place);
    describe(rw, "%u rounds of an arg%s become a reduction and %s", plan->contest.count,
             plan->contest.terms.larger_wins ? "max" : "min",
             plan->by_ballot ? "a ballot" : "another of the winners' indices");
    Edit *edit = begin_edit_of_lanes_of_two(rw, result.index, result.value);
    if (!edit)
        return;
    Pair winner = build_winner(rw, edit, plan);
    replace_move(rw, edit, result.index, winner.index);
    if (result.value) {
        LLVMValueRef value =
            LLVMBuildBitCast(builder_of(edit), winner.value, LLVMTypeOf(result.value), "");
        replace_move(rw, edit, result.value, value);
        erase_if_unused(edit, value);
    }
    for (unsigned i = 0; i < plan->contest.count; i++)
        disarm_fork(edit, &plan->contest.rounds[i].fork);
}

/* Where to build: at the later shuffle of the first round, where both inputs exist. NULL if the
 * value's result comes before that, as a maximum that ignores the indices may. */
static LLVMValueRef choose_place(const Contest *contest)
{
    const Call *first = contest->rounds[contest->count - 1].shuffles;
    if (LLVMGetInstructionParent(first[0].value) != LLVMGetInstructionParent(first[1].value))
        return NULL;
    for (unsigned side = 0; side < 2; side++) {
        LLVMValueRef at = first[side].value;
        for (unsigned span = 0; at && at != contest->result.value && span < MAX_SPAN; span++) {
            if (at == first[1 - side].value)
                return at;
            at = LLVMGetNextInstruction(at);
        }
    }
    return NULL;
}

static void rewrite_contest(Rewriter *rw, const Call *call)
{
    Facts *facts = facts_of(rw);
    ArgmaxPlan plan;
    Contest *contest = &plan.contest;
    if (active_lanes(facts, call->value) != all_lanes(facts) || !find_contest(rw, call, contest))
        return;
    plan.input = contest->rounds[contest->count - 1].input;
    plan.place = choose_place(contest);
    plan.used = used_lanes(facts, contest->result.index) |
                (contest->result.value ? used_lanes(facts, contest->result.value) : 0);
    if (!plan.used || !plan.place || !choose_search(rw, &plan))
        return;
    plan.reads_value = !can_maximum_stand_in(facts, &plan);
    if (!are_values_ordered(facts, &plan))
        decline(rw, "an argmax of floats needs comparisons with nnan, as under -ffinite-math-only");
    else if (plan.reads_value && !(plan.by_ballot && contest->terms.moves_pairs))
        decline(rw,
                "the value of this argmax needs nsz, as under -fno-signed-zeros, and no flushing");
    else if (!is_explaining(rw) && plan_reductions(rw, &plan))
        replace_contest(rw, &plan);
}

/* (v, i) = better((v, i), shuffle((v, i))), ...  =>  m = max(v);  i = cttz(ballot(v == m)) */
static void rewrite_contests(Rewriter *rw, const Call *calls, size_t count)
{
    /* Two rounds take four shuffles. */
    for (size_t i = count; i-- > 0 && count >= 4 && target_of(rw)->wave_size;)
        if (focus_on_entry(rw, i))
            rewrite_contest(rw, &calls[i]);
}

const Rule rule_lane_argmax = {
    .info = {"lane.argmax", "find an argmax by a maximum and a ballot",
             "Where every lane is active, rounds that keep the better of two pairs of a 32-bit "
             "value and an index become a plain maximum or minimum. The winner is then found in a "
             "ballot of the lanes that hold it, or by a second reduction of their indices. Ties "
             "go as they went: to the lower or higher index, or over a whole wave to the same "
             "lane. A round may choose by selects or by branches. Floats must not be NaN. If the "
             "value is used and no ballot finds its lane, they must not be -0, unless under nsz."},
    .phase = PHASE_IDIOMS,
    .families = SELECTED_SHUFFLES,
    .may_assume = ASSUME_WAVE_ALIGNED | ASSUME_FULL_WAVES,
    .apply_to_function = rewrite_contests,
};
