/* One trial. AFTER runs once, making an arbitrary choice wherever it has one. BEFORE runs with
 * its unknown bits tracked, and again with other roundings if they could explain a mismatch.
 * So a difference is always a real execution of AFTER that BEFORE does not allow. */
#include "check/verdicts/judge.h"

#include "check/inputs/variations.h"
#include "check/machine/back_end_freedom.h"
#include "check/machine/machine.h"
#include "check/running/describe.h"
#include "check/verdicts/coverage.h"

#include <stdlib.h>

enum {
    STEP_OVERHEAD_IN_LANES = 4,
    WORK_PER_WORD = 16,
    MAX_PERMUTED_LANES = 4,
    MAX_SHRINKING_WORK = 50000000
};

void sim_judge_init(Judge *judge, uint64_t seed, uint64_t max_steps)
{
    *judge = (Judge){.seed = seed,
                     .max_steps = max_steps,
                     .before_run = sim_run_create(),
                     .after_run = sim_run_create()};
}

void sim_judge_free(Judge *judge)
{
    sim_run_destroy(judge->before_run);
    sim_run_destroy(judge->after_run);
    if (judge->spare_run)
        sim_run_destroy(judge->spare_run);
    sim_trial_free(&judge->trial);
    sim_table_free(&judge->coordinates);
    free(judge->mismatches.items);
}

void sim_execute(Judge *judge, Run *run, const Executor *executor, uint64_t step_limit)
{
    Trial *trial = &judge->trial;
    run->step_limit = step_limit;
    executor->reset(executor, run, trial);
    executor->run_group(executor, run);
    judge->work += (run->steps + 16) *
                   (count_bits(sim_trial_lanes(trial, trial->first_wave)) + STEP_OVERHEAD_IN_LANES);
    /* A runaway loop that fills memory costs far more than its steps say. */
    if (run->hit_limit)
        judge->work += WORK_PER_WORD * (run->outcome.count + run->memory.count);
}

static void interpret(Judge *judge, Run *run, const Closure *closure, uint64_t step_limit)
{
    Executor interpreter = sim_interpreter(closure);
    sim_execute(judge, run, &interpreter, step_limit);
}

Finding sim_because(Judge *judge, Finding finding, const char *prefix, Incident reason)
{
    judge->reason_prefix = prefix;
    judge->reason = reason;
    return finding;
}

bool sim_is_excused(Judge *judge, const Run *run)
{
    if (run->fault.what)
        sim_because(judge, FINDING_NOTHING, "BEFORE has undefined behaviour: ", run->fault);
    else if (run->excuse.what)
        sim_because(judge, FINDING_NOTHING, "BEFORE allows any result: ", run->excuse);
    return run->fault.what || run->excuse.what;
}

Run *sim_spare_run(Judge *judge)
{
    if (!judge->spare_run)
        judge->spare_run = sim_run_create();
    judge->spare_run->perturbation = 0;
    judge->spare_run->finds_races = judge->spare_run->blurs_atomic_results = false;
    judge->spare_run->lane_order = 0;
    judge->spare_run->coordinates = NULL;
    return judge->spare_run;
}

/* A race excuses a mismatch only if AFTER has changed the order of accesses. */
static bool is_racy(Judge *judge, Contention *contention)
{
    if (judge->before_run->access_order == judge->after_run->access_order)
        return false;
    Run *run = sim_spare_run(judge);
    run->finds_races = true;
    interpret(judge, run, &judge->before, judge->before_run->step_limit);
    *contention = run->contention;
    judge->saw_race = sim_is_excused(judge, run);
    return judge->saw_race;
}

static Finding try_other_roundings(Judge *judge)
{
    Run *run = sim_spare_run(judge);
    Run *after = judge->after_run;
    if (after->wave_counts[COUNT_IMAGE_READS]) {
        sim_table_free(&judge->coordinates);
        run->coordinates = after->coordinates = &judge->coordinates;
        interpret(judge, after, &judge->after, after->step_limit);
        after->coordinates = NULL;
    }
    for (run->perturbation = 1; run->perturbation <= PERTURBED_RUNS; run->perturbation++) {
        interpret(judge, run, &judge->before, SLOWDOWN_ALLOWED * judge->before_run->step_limit);
        if (run->stop.what)
            return sim_because(judge, FINDING_NOTHING, "with other rounding, in BEFORE ",
                               run->stop);
        sim_drop_rounding_errors(run, judge->after_run, &judge->mismatches);
        if (!judge->mismatches.count && !judge->after_run->fault.what)
            return FINDING_AGREES;
        if (sim_is_excused(judge, run))
            return FINDING_NOTHING;
    }
    return FINDING_DIFFERS;
}

/* Whether a mismatch stays when BEFORE's atomics may return anything. */
static bool differs_in_any_order(Judge *judge)
{
    Run *run = sim_spare_run(judge);
    run->blurs_atomic_results = true;
    interpret(judge, run, &judge->before, judge->before_run->step_limit);
    if (run->stop.what || run->fault.what || run->excuse.what)
        return false;
    sim_drop_allowed(run, judge->after_run, &judge->mismatches);
    return judge->mismatches.count || judge->after_run->fault.what;
}

/* The threads of BEFORE may do their atomics in another order. If there is just one atomic, of a
 * few lanes, every order is tried. Otherwise only the reverse is, and a mismatch proves nothing. */
static Finding try_other_orders(Judge *judge, Contention contention)
{
    if (!contention.decides_memory && differs_in_any_order(judge))
        return FINDING_DIFFERS;
    const Run *after = judge->after_run;
    bool tries_all = contention.steps == 1 && contention.lanes <= MAX_PERMUTED_LANES;
    bool is_conclusive = tries_all && !judge->before_run->is_inexact;
    uint64_t orders = 1;
    for (unsigned lanes = 2; tries_all && lanes <= contention.lanes; lanes++)
        orders *= lanes;
    Run *run = sim_spare_run(judge);
    for (uint64_t order = 0; order < orders; order++) {
        run->lane_order = tries_all ? order : LANES_DESCENDING;
        interpret(judge, run, &judge->before, judge->before_run->step_limit);
        sim_find_mismatches(run, after, &judge->mismatches);
        if (!run->stop.what && !judge->mismatches.count && !after->fault.what)
            return FINDING_AGREES;
        is_conclusive &=
            !run->stop.what && !run->fault.what && !run->excuse.what && run->contention.steps == 1;
    }
    sim_find_mismatches(judge->before_run, after, &judge->mismatches);
    Incident doubt = {"they differ, but the order in which threads do an atomic may be the cause",
                      contention.op, 0};
    return is_conclusive ? FINDING_DIFFERS : sim_because(judge, FINDING_UNMODELLED, "", doubt);
}

/* Replaces `finding` if the runs differ in fences or atomics, whose effect no trial can show. */
static Finding unless_reordered(Judge *judge, Finding finding)
{
    const Run *before = judge->before_run;
    const Run *after = judge->after_run;
    if (before->orderings == after->orderings && before->relaxed_scopes == after->relaxed_scopes)
        return finding;
    if (sim_is_excused(judge, before))
        return FINDING_NOTHING;
    Incident change = {"they differ in memory ordering, which is not modelled",
                       before->ordering_op ? before->ordering_op : after->ordering_op, 0};
    return sim_because(judge, FINDING_UNMODELLED, "", change);
}

/* The runs agree, but may have done what no value shows. */
static Finding unless_unproven(Judge *judge)
{
    const Run *before = judge->before_run;
    Incident doubt =
        judge->mismatches.unseen.what ? judge->mismatches.unseen : judge->after_run->unproven;
    Finding finding = unless_reordered(judge, FINDING_AGREES);
    if (finding != FINDING_AGREES || !doubt.what)
        return finding;
    return sim_is_excused(judge, before) ? FINDING_NOTHING
                                         : sim_because(judge, FINDING_UNMODELLED, "", doubt);
}

static bool differ_in_opaque_calls(const Run *before, const Run *after)
{
    bool is_commuted = before->opaque_operands == after->opaque_operands &&
                       before->opaque_order != after->opaque_order;
    return is_commuted || before->opaque_calls != after->opaque_calls;
}

/* A difference that needs pointers to overlap counts only if BEFORE lets them. */
static Finding unless_kept_apart(Judge *judge)
{
    if (judge->trial.pointer_distance && judge->before_run->footprint.is_misaligned)
        return sim_because(judge, FINDING_NOTHING, "",
                           (Incident){.what = "BEFORE has a misaligned access"});
    if (!machine_may_break_aliasing(&judge->before, &judge->trial))
        return FINDING_DIFFERS;
    Incident doubt = {.what = "they differ where pointers overlap, which BEFORE's metadata may "
                              "rule out"};
    return sim_because(judge, FINDING_UNMODELLED, "", doubt);
}

static Finding judge_runs(Judge *judge)
{
    const Run *before = judge->before_run;
    const Run *after = judge->after_run;
    if (after->stop.what && !after->hit_limit)
        return sim_because(judge, FINDING_UNMODELLED, "in AFTER, ", after->stop);
    if (after->stop.what)
        return sim_is_excused(judge, before)
                   ? FINDING_NOTHING
                   : sim_because(judge, FINDING_AFTER_LIMIT, "in AFTER, ", after->stop);
    sim_find_mismatches(before, after, &judge->mismatches);
    if (!judge->mismatches.count && (!after->fault.what || before->fault.what))
        return unless_unproven(judge);
    if (before->intrusions != after->intrusions)
        return sim_because(
            judge, FINDING_NOTHING, "",
            (Incident){.what = "other workgroups met their compare-and-swaps differently"});
    Contention contention = {0};
    if (sim_is_excused(judge, before) || is_racy(judge, &contention))
        return unless_reordered(judge, FINDING_NOTHING);
    Finding finding = before->is_inexact ? try_other_roundings(judge) : FINDING_DIFFERS;
    if (finding == FINDING_DIFFERS && contention.op)
        finding = try_other_orders(judge, contention);
    if (finding == FINDING_AGREES)
        return unless_reordered(judge, finding);
    if (finding == FINDING_DIFFERS && judge->trial.shares_pointers &&
        sim_may_share_pointers(judge->before.at[0]))
        finding = unless_kept_apart(judge);
    if (finding == FINDING_DIFFERS && differ_in_opaque_calls(before, after)) {
        Incident call = {"they differ in their use of an intrinsic that is not modelled",
                         before->opaque_call ? before->opaque_call : after->opaque_call, 0};
        return sim_because(judge, FINDING_UNMODELLED, "", call);
    }
    /* A load may move down past an acquire but not up, and the trial cannot tell which it did. */
    if (finding == FINDING_DIFFERS && (before->read_acquired || after->read_acquired)) {
        Incident race = {
            "they differ if others write meanwhile, and memory ordering is not modelled",
            before->ordering_op ? before->ordering_op : after->ordering_op, 0};
        return sim_because(judge, FINDING_UNMODELLED, "", race);
    }
    return finding;
}

static bool has_policies(const Closure *closure)
{
    for (size_t i = 0; i < closure->count; i++)
        if (closure->at[i]->has_policies)
            return true;
    return false;
}

/* Neither caches nor helper lanes are modelled. But a change to a load's policy, or to what runs in
 * whole quads, shows if the trial is repeated with values that depend on them. */
static Finding unless_policy_changed(Judge *judge)
{
    Run *before = judge->before_run;
    Run *after = judge->after_run;
    if (!has_policies(&judge->before) && !has_policies(&judge->after))
        return FINDING_AGREES;
    judge->trial.separates_policies = true;
    interpret(judge, before, &judge->before, before->step_limit);
    if (before->stop.what)
        return FINDING_AGREES;
    interpret(judge, after, &judge->after, after->step_limit);
    if (judge_runs(judge) != FINDING_DIFFERS)
        return FINDING_AGREES;
    Incident change = {"they differ in a load's cache policy or memory ordering, or in whole-quad "
                       "mode, which are not modelled",
                       NULL, 0};
    return sim_because(judge, FINDING_UNMODELLED, "", change);
}

Finding sim_judge_trial(Judge *judge, unsigned number, LaneMask lanes, uint64_t step_limit)
{
    Run *before = judge->before_run;
    sim_trial_init(&judge->trial, &judge->before, judge->seed, number);
    sim_vary_trial(&judge->trial, judge->favourites);
    judge->saw_race = false;
    if (lanes)
        judge->trial.lanes = lanes;
    interpret(judge, before, &judge->before, step_limit);
    if (before->stop.what)
        return sim_because(judge, before->hit_limit ? FINDING_BEFORE_LIMIT : FINDING_UNMODELLED,
                           "in BEFORE, ", before->stop);
    judge->after_run->known = &before->footprint;
    judge->after_run->waives_noundef = before->waived_noundef;
    uint64_t slower = SLOWDOWN_ALLOWED * before->steps;
    uint64_t limit = before->fault.what || before->excuse.what ? step_limit : judge->max_steps;
    interpret(judge, judge->after_run, &judge->after, slower > limit ? slower : limit);
    /* Under machine code, AFTER's IR has run only to show which of its blocks are reached. */
    Finding finding = judge->machine ? machine_judge(judge, judge->machine) : judge_runs(judge);
    unsigned evidence =
        before->fault.what || before->excuse.what ? EVIDENCE_AGREED_ANYWAY : EVIDENCE_AGREED;
    sim_add_evidence(&judge->before, finding == FINDING_AGREES ? evidence : EVIDENCE_EXCUSED);
    sim_add_evidence(&judge->after, finding == FINDING_AGREES ? evidence : EVIDENCE_EXCUSED);
    return finding == FINDING_AGREES && !judge->machine ? unless_policy_changed(judge) : finding;
}

/* Takes away ever smaller groups of lanes while the difference stays. */
static LaneMask shrink_lanes(Judge *judge, unsigned number)
{
    LaneMask all = sim_trial_lanes(&judge->trial, judge->trial.first_wave);
    LaneMask lanes = all;
    uint64_t work_limit = judge->work + MAX_SHRINKING_WORK;
    for (unsigned size = MAX_LANES / 2; size; size /= 2) {
        for (unsigned end = MAX_LANES; end && judge->work < work_limit; end -= size) {
            LaneMask fewer = lanes & ~(ones(size) << (end - size));
            if (fewer && fewer != lanes &&
                sim_judge_trial(judge, number, fewer, judge->max_steps) == FINDING_DIFFERS)
                lanes = fewer;
        }
    }
    sim_judge_trial(judge, number, lanes, judge->max_steps);
    return lanes == all && count_bits(lanes) > 1 ? 0 : lanes;
}

static void print_side(FILE *out, const char *name, const Run *run, const Word *word)
{
    (void)fprintf(out, "  %s", name);
    sim_print_word(out, run, word);
    if (word->writer) {
        (void)fputs(", from ", out);
        sim_print_op(out, word->writer);
    }
    (void)fputc('\n', out);
}

LaneMask sim_print_witness(Judge *judge, unsigned number, FILE *out)
{
    const Trial *trial = &judge->trial;
    LaneMask lanes = trial->is_launched ? 0 : shrink_lanes(judge, number);
    const Incident *fault = &judge->after_run->fault;
    const Mismatch *mismatch = fault->what ? NULL : &judge->mismatches.items[0];
    unsigned thread = mismatch ? mismatch->after.thread : fault->thread;
    unsigned size = trial->processor.wave_size;
    (void)fprintf(out, "  trial %u: ", number);
    sim_print_launch(out, trial);
    (void)fprintf(out, "\n  lane %u of wave %u\n", thread % size, thread / size);
    sim_print_arguments(out, trial, thread);
    if (!mismatch) {
        (void)fputs("  AFTER has undefined behaviour: ", out);
        sim_print_incident(out, fault);
        (void)fputc('\n', out);
        return lanes;
    }
    (void)fputs("  place:  ", out);
    sim_print_place(out, judge->before_run,
                    mismatch->before.writer ? &mismatch->before : &mismatch->after);
    (void)fputc('\n', out);
    print_side(out, "before: ", judge->before_run, &mismatch->before);
    if (judge->machine)
        machine_print_side(out, judge->after_run, mismatch);
    else
        print_side(out, "after:  ", judge->after_run, &mismatch->after);
    return lanes;
}
