/* Plain trials come first, with a search for the changed code that they miss. Then come trials that
 * are aimed at rare values. */
#include "check/verdicts/inquiry.h"

#include "check/inputs/aims.h"
#include "check/inputs/launches.h"
#include "check/running/describe.h"
#include "check/verdicts/coverage.h"

#include <inttypes.h>

/* Work is steps times lanes. Ten million take about a tenth of a second. */
enum {
    WORK_PER_TRIAL = 200000, /* a costly function gets fewer trials than were asked for */
    MIN_TRIALS = 4,          /* but no fewer than this */
    CHEAP_WORK = 400000,     /* by default, a cheap one gets more, up to this much work */
    MAX_CHEAP_TRIALS = 512,
    SEARCH_TRIALS_FACTOR = 40, /* how much longer to look for changed code not yet reached */
    SEARCH_WORK_FACTOR = 8,
    AMPLE_AGREEMENTS = 12, /* a block that fewer trials reached is worth a shorter search */
    SHORT_SEARCH_FACTOR = 2,
    ATOMIC_TRIALS_FACTOR = 4, /* a maximum or an `and` hides most of its operands */
    TRIALS_OF_DEEP_CALLS = 8, /* if all of these nest too deeply, so would the others */
    FEW_TRIALS = 8,           /* a verdict that rests on fewer says so */
    FIRST_STEP_LIMIT = 20000, /* most long runs come from an unlucky loop bound */
    LONG_RUNS = 2,
    AIMED_SHARE = 4 /* for so many trials asked for, one more is aimed at rare values */
};

typedef struct Inquiry {
    Judge *judge;
    Report *report;
    CheckResult *result; /* the report's */
    unsigned trials_asked;
    bool adapts_trials;  /* since the user named no number */
    bool judges_callees; /* they get no verdicts of their own */
    Aimer aimer;
    uint64_t step_limit;
    unsigned long_runs;
    unsigned deep_runs;         /* in which BEFORE's calls nested too deeply */
    unsigned races;             /* trials that a race excused, although no pointers were shared */
    unsigned shared_agreements; /* trials of several threads that agreed */
    bool regroups_atomics;      /* other lanes do them in AFTER */
    bool saw_defined_output;
    bool is_blocked; /* nothing can make the verdict "same" any more */
    Incident doubt;  /* why trials were discarded */
    const char *doubt_prefix;
} Inquiry;

static Gap unjudged_in(const Inquiry *inquiry, const Closure *own, const Closure *other)
{
    return sim_unjudged_change(own, other->at[0]->program, inquiry->judges_callees);
}

static Gap unjudged_change(const Inquiry *inquiry)
{
    const Judge *judge = inquiry->judge;
    Gap gap = unjudged_in(inquiry, &judge->after, &judge->before);
    return gap.kind ? gap : unjudged_in(inquiry, &judge->before, &judge->after);
}

static uint64_t trials_wanted(const Inquiry *inquiry)
{
    uint64_t factor =
        inquiry->adapts_trials && inquiry->regroups_atomics ? ATOMIC_TRIALS_FACTOR : 1;
    return factor * inquiry->trials_asked;
}

static bool wants_another_trial(Inquiry *inquiry, unsigned made)
{
    CheckResult *result = inquiry->result;
    uint64_t asked = trials_wanted(inquiry);
    uint64_t work = inquiry->judge->work;
    uint64_t budget = asked * WORK_PER_TRIAL;
    if (made < asked && (made < MIN_TRIALS || work < budget))
        return true;
    if (inquiry->adapts_trials && made < MAX_CHEAP_TRIALS && work < CHEAP_WORK)
        return true;
    if (made >= asked * SEARCH_TRIALS_FACTOR || work >= budget * SEARCH_WORK_FACTOR)
        return false;
    if (inquiry->adapts_trials && work < budget * SHORT_SEARCH_FACTOR &&
        sim_fewest_agreements(inquiry->judge->after.at[0]) < AMPLE_AGREEMENTS)
        return true;
    sim_count_shuffles(&inquiry->judge->before, result);
    return 2 * (uint64_t)result->trials < (made < asked ? made : asked) ||
           unjudged_change(inquiry).kind ||
           (result->unchanged && result->shuffles_reached < result->shuffles);
}

static Finding run_trial(Inquiry *inquiry, unsigned number)
{
    Judge *judge = inquiry->judge;
    uint64_t limit =
        judge->max_steps < inquiry->step_limit ? judge->max_steps : inquiry->step_limit;
    Finding finding = sim_judge_trial(judge, number, 0, limit);
    /* Shorter runs get their chance first. */
    bool is_stuck = number >= 8 &&
                    (!inquiry->result->trials || (number >= 32 && unjudged_change(inquiry).kind));
    if (finding == FINDING_BEFORE_LIMIT && is_stuck && inquiry->long_runs < LONG_RUNS) {
        inquiry->long_runs++;
        finding = sim_judge_trial(judge, number, 0, judge->max_steps);
        if (finding != FINDING_BEFORE_LIMIT)
            inquiry->step_limit = 2 * judge->before_run->steps;
    }
    /* A lane on its own races with nobody. */
    if (finding == FINDING_NOTHING && judge->saw_race && judge->trial.allows_any_lanes) {
        LaneMask lanes = sim_trial_lanes(&judge->trial, judge->trial.first_wave);
        finding = sim_judge_trial(judge, number, bit_at(lowest_bit(lanes)), limit);
    }
    return finding;
}

static void report_difference(Inquiry *inquiry, unsigned number)
{
    Judge *judge = inquiry->judge;
    LaneMask lanes = sim_print_witness(judge, number, inquiry->report->detail);
    char mask[32] = "";
    char favour[48] = "";
    char vary[32] = "";
    if (lanes)
        (void)snprintf(mask, sizeof mask, " --lanes=0x%" PRIx64, lanes);
    if (judge->favourites.at[0])
        (void)snprintf(favour, sizeof favour, " --favour=0x%" PRIx64 ",0x%" PRIx64,
                       judge->favourites.at[0], judge->favourites.at[1]);
    if (judge->favourites.variation)
        (void)snprintf(vary, sizeof vary, " --vary=%" PRIu64, judge->favourites.variation);
    (void)snprintf(inquiry->report->replay, sizeof inquiry->report->replay,
                   "--seed=%" PRIu64 " --trial=%u%s%s%s", judge->seed, number, vary, favour, mask);
}

/* Finds how many trials back the least tested change, and whether that is few. */
static void weigh_evidence(Inquiry *inquiry)
{
    const Closure *after = &inquiry->judge->after;
    unsigned fewest = inquiry->result->trials;
    for (size_t i = 0; i < after->count; i++) {
        unsigned agreements = sim_fewest_agreements(after->at[i]);
        fewest = agreements < fewest ? agreements : fewest;
    }
    if (fewest < FEW_TRIALS && fewest < inquiry->trials_asked)
        inquiry->result->few_trials = fewest;
}

static CheckVerdict conclude(Inquiry *inquiry)
{
    bool is_blocked = inquiry->is_blocked;
    Gap gap = unjudged_change(inquiry);
    if (!is_blocked && inquiry->races > inquiry->shared_agreements) {
        (void)fputs("they differ in most trials of several threads, but those threads race",
                    inquiry->report->detail);
        return CHECK_UNDECIDED;
    }
    if (!is_blocked && inquiry->result->trials && !gap.kind) {
        weigh_evidence(inquiry);
        return CHECK_SAME;
    }
    if (is_blocked || !inquiry->result->trials || gap.was_reached) {
        (void)fprintf(inquiry->report->detail, "%s%s",
                      is_blocked ? "" : "no trial of the changed code could be judged; ",
                      inquiry->doubt_prefix);
        sim_print_incident(inquiry->report->detail, &inquiry->doubt);
        const Function *entry = inquiry->judge->before.at[0];
        if (!is_blocked && entry->uses_workgroup && !entry->program->block[0])
            (void)fputs("; if it needs a certain launch, give --block", inquiry->report->detail);
        return CHECK_UNDECIDED;
    }
    bool is_after = unjudged_in(inquiry, &inquiry->judge->after, &inquiry->judge->before).kind;
    sim_print_gap(inquiry->report->detail, gap, is_after ? "AFTER" : "BEFORE");
    return CHECK_UNDECIDED;
}

static void note_agreement(Inquiry *inquiry, const Words *outcome)
{
    for (size_t i = 0; i < outcome->count && !inquiry->saw_defined_output; i++) {
        const Word *word = &outcome->items[i];
        inquiry->saw_defined_output = word->set & ~word->poison & ~word->unknown;
        inquiry->result->is_vacuous = !inquiry->saw_defined_output;
    }
    inquiry->result->trials++;
}

/* Runs a trial and records what it found. True if that is a difference. */
static bool finds_difference(Inquiry *inquiry, Aim aim)
{
    Judge *judge = inquiry->judge;
    judge->favourites = aim.favourites;
    Finding finding = run_trial(inquiry, aim.number);
    if (finding == FINDING_AGREES && !judge->before_run->fault.what)
        sim_note_trial(&inquiry->aimer, aim, judge->before_run->steps);
    if (finding == FINDING_AGREES && !judge->before_run->fault.what && !judge->machine &&
        is_plain(aim))
        sim_note_bounds(&inquiry->aimer.bounds, judge->after_run, judge->after.at[0], aim.number);
    if (finding == FINDING_DIFFERS) {
        report_difference(inquiry, aim.number);
        return true;
    }
    inquiry->regroups_atomics |= finding == FINDING_AGREES && !judge->machine &&
                                 judge->before_run->totals.count &&
                                 judge->before_run->access_order != judge->after_run->access_order;
    inquiry->deep_runs += finding == FINDING_BEFORE_LIMIT && judge->reason.op->run == sim_run_call;
    inquiry->races +=
        finding == FINDING_NOTHING && judge->saw_race && !judge->trial.shares_pointers;
    inquiry->shared_agreements += finding == FINDING_AGREES && threads_of(&judge->trial) > 1;
    if (finding == FINDING_AGREES)
        note_agreement(inquiry, &judge->before_run->outcome);
    inquiry->result->discarded += finding != FINDING_AGREES;
    bool blocks = finding == FINDING_UNMODELLED || finding == FINDING_AFTER_LIMIT;
    if (finding != FINDING_AGREES && !inquiry->is_blocked &&
        (blocks || finding == FINDING_NOTHING || !inquiry->doubt.what)) {
        inquiry->doubt = judge->reason;
        inquiry->doubt_prefix = judge->reason_prefix;
    }
    inquiry->is_blocked |= blocks;
    return false;
}

static bool rare_value_makes_difference(Inquiry *inquiry)
{
    Judge *judge = inquiry->judge;
    unsigned most = inquiry->adapts_trials ? MAX_CHEAP_TRIALS : inquiry->trials_asked / AIMED_SHARE;
    uint64_t share = (uint64_t)inquiry->trials_asked * WORK_PER_TRIAL / AIMED_SHARE;
    uint64_t work_limit = judge->work + (judge->work < share ? judge->work : share) + CHEAP_WORK;
    for (unsigned made = 0; made < most && judge->work < work_limit; made++)
        if (finds_difference(inquiry, sim_aim_at_rare_values(&inquiry->aimer)))
            return true;
    return false;
}

static bool variation_makes_difference(Inquiry *inquiry, VariationKind kind, unsigned count)
{
    uint64_t work_limit = inquiry->judge->work + ((uint64_t)count * WORK_PER_TRIAL);
    for (unsigned made = 0; made < count && inquiry->judge->work < work_limit; made++)
        if (finds_difference(inquiry, kind == VARY_TO_BOUND
                                          ? sim_aim_at_bound(&inquiry->aimer, made)
                                          : sim_aim_with(&inquiry->aimer, kind)))
            return true;
    return false;
}

/* Overlapping pointers may be misaligned, which only the IR's runs notice. */
static bool addressing_makes_difference(Inquiry *inquiry)
{
    const Function *entry = inquiry->judge->before.at[0];
    if (inquiry->judge->machine)
        return false;
    return variation_makes_difference(inquiry, VARY_TO_BOUND, inquiry->aimer.bounds.count) ||
           variation_makes_difference(inquiry, VARY_WORKGROUP,
                                      entry->uses_workgroup ? WORKGROUP_MOVES : 0) ||
           variation_makes_difference(inquiry, VARY_TO_OVERLAP,
                                      sim_may_share_pointers(entry) ? OVERLAPS : 0);
}

/* Sizes and flags lead to blocks, and rare data to the arms of selects. */
static Aim aim_at_gap(Inquiry *inquiry, GapKind gap)
{
    return gap >= GAP_TRUE_ARM ? sim_aim_at_rare_values(&inquiry->aimer)
                               : sim_aim_at_unreached_code(&inquiry->aimer);
}

/* Once the trials asked for are made, every other one looks for changed code not yet reached. */
static bool trial_makes_difference(Inquiry *inquiry)
{
    unsigned asked = inquiry->trials_asked;
    for (unsigned made = 0, number = 0; wants_another_trial(inquiry, made); made++) {
        GapKind gap = made >= asked && made % 2 ? unjudged_change(inquiry).kind : GAP_NONE;
        if (finds_difference(inquiry, gap ? aim_at_gap(inquiry, gap) : (Aim){.number = number++}))
            return true;
        if (made + 1 == TRIALS_OF_DEEP_CALLS && inquiry->deep_runs == TRIALS_OF_DEEP_CALLS)
            return false;
        if (inquiry->is_blocked && made + 1 >= trials_wanted(inquiry))
            break;
    }
    bool has_two_versions = !inquiry->result->unchanged || inquiry->judge->machine;
    return has_two_versions &&
           (rare_value_makes_difference(inquiry) || addressing_makes_difference(inquiry));
}

CheckVerdict sim_inquire(Judge *judge, const CheckSettings *settings, Report *report)
{
    const char *conflict = sim_block_conflict(&judge->before);
    if (conflict) {
        (void)fputs(conflict, report->detail);
        return CHECK_UNDECIDED;
    }
    Inquiry inquiry = {.judge = judge,
                       .report = report,
                       .result = &report->result,
                       .trials_asked = settings->trials ? settings->trials : CHECK_DEFAULT_TRIALS,
                       .adapts_trials = !settings->trials,
                       .judges_callees = settings->function || judge->machine,
                       .step_limit = FIRST_STEP_LIMIT};
    sim_forget_coverage(&judge->before);
    sim_forget_coverage(&judge->after);
    judge->work = 0;
    sim_aimer_init(&inquiry.aimer, &judge->before, &judge->after, judge->seed);
    bool differs = trial_makes_difference(&inquiry);
    sim_aimer_free(&inquiry.aimer);
    if (differs)
        return CHECK_DIFFERS;
    sim_count_shuffles(&judge->before, &report->result);
    return conclude(&inquiry);
}
