/* Judges one trial of machine code.
 *
 * Two machine programs cannot simply be compared: they may differ wherever the IR leaves a result
 * open, and registers do not show where that is. So the IR of BEFORE says what is allowed, and the
 * machine code of AFTER is held against it. Where that fails, the machine code of BEFORE is heard:
 * if it gives the same, the change is not the cause; if it keeps to its IR, the change is. */
#include "check/machine/back_end_freedom.h"
#include "check/machine/contraction.h"
#include "check/machine/machine.h"
#include "check/machine/state.h"
#include "check/machine/sum_orders.h"
#include "check/running/describe.h"

#include <stdlib.h>

enum {
    MACHINE_STEPS_PER_STEP = 16,
    MAX_INEXACT_INSPECTIONS = 4 /* each takes many runs with other roundings */
};

typedef struct Comparison {
    Judge *judge;
    MachinePair *pair;
    Words atomic_words;
    Run *baseline;         /* the machine code of BEFORE */
    Mismatches departures; /* of that from its IR */
} Comparison;

static const Instruction *instruction_of(const Op *op)
{
    return op && op->listing ? (const Instruction *)op : NULL;
}

/* In the IR, only an atomic both writes and has a result. */
static bool is_atomic(const Op *writer)
{
    return instruction_of(writer) ? instruction_of(writer)->is_atomic : writer->out_count > 0;
}

static void find_atomic_words(Comparison *comparison, const Run *run)
{
    for (const Word *word = run->outcome.items; word < run->outcome.items + run->outcome.count;
         word++)
        if (is_atomic(word->writer))
            sim_word_at(&comparison->atomic_words, word->place, 0);
}

/* Leaves what both kinds of execution have: each thread's last writes to global memory. A back
 * end may have one lane do an atomic for its wave, so of those only the final value counts. */
static void keep_comparable(const Comparison *comparison, Run *run)
{
    Words kept = {0};
    for (size_t i = 0; i < run->outcome.count; i++) {
        const Word *word = &run->outcome.items[i];
        if (space_of(word->place) != SPACE_GLOBAL)
            continue;
        if (sim_word_find(&comparison->atomic_words, word->place, 0))
            word = sim_word_find(&run->memory, word->place, 0);
        Word *copy = sim_word_at(&kept, word->place, word->thread);
        uint32_t slot = copy->slot;
        *copy = *word;
        copy->slot = slot;
    }
    sim_words_free(&run->outcome);
    run->outcome = kept;
}

static bool baseline_gives(const Comparison *comparison, const Mismatch *mismatch)
{
    const Word *after = &mismatch->after;
    const Word *own = sim_word_find(&comparison->baseline->outcome, after->place, after->thread);
    if (!own || !after->writer)
        return !own && !after->writer;
    uint32_t fixed = ~(mismatch->before.unknown | mismatch->before.poison);
    return !((own->set ^ after->set) & fixed) && !((own->bits ^ after->bits) & own->set & fixed);
}

static void drop_shared_with_baseline(const Comparison *comparison, Mismatches *mismatches)
{
    size_t kept = 0;
    for (size_t i = 0; i < mismatches->count; i++)
        if (!baseline_gives(comparison, &mismatches->items[i]))
            mismatches->items[kept++] = mismatches->items[i];
    mismatches->count = kept;
}

/* A store that only the machine code of BEFORE makes, which the other comparisons cannot see. */
static const Op *lost_store(const Comparison *comparison)
{
    const Words *stores = &comparison->baseline->outcome;
    for (const Word *word = stores->items; word < stores->items + stores->count; word++)
        if (!sim_word_find(&comparison->judge->before_run->outcome, word->place, word->thread) &&
            !sim_word_find(&comparison->judge->after_run->outcome, word->place, word->thread))
            return word->writer;
    return NULL;
}

static void drop_contractions(Comparison *comparison)
{
    Judge *judge = comparison->judge;
    Run *run = sim_spare_run(judge);
    Executor interpreter = sim_interpreter(&judge->before);
    for (unsigned i = 0; i < CONTRACTING_RUNS && judge->mismatches.count; i++) {
        run->perturbation = FIRST_CONTRACTING_RUN + i;
        sim_execute(judge, run, &interpreter, SLOWDOWN_ALLOWED * judge->before_run->step_limit);
        if (run->stop.what)
            continue;
        keep_comparable(comparison, run);
        sim_drop_allowed(run, judge->after_run, &judge->mismatches);
        sim_drop_allowed(run, comparison->baseline, &comparison->departures);
    }
}

/* False if BEFORE's IR stopped or was excused under other roundings. */
static bool drop_rounding_errors(Comparison *comparison)
{
    Judge *judge = comparison->judge;
    Run *run = sim_spare_run(judge);
    Executor interpreter = sim_interpreter(&judge->before);
    machine_drop_approximations(&judge->before, judge->after_run, &judge->mismatches);
    machine_drop_approximations(&judge->before, comparison->baseline, &comparison->departures);
    if (machine_may_contract(&judge->before))
        drop_contractions(comparison);
    for (run->perturbation = 1; run->perturbation <= PERTURBED_RUNS && judge->mismatches.count;
         run->perturbation++) {
        sim_execute(judge, run, &interpreter, SLOWDOWN_ALLOWED * judge->before_run->step_limit);
        if (run->stop.what) {
            sim_because(judge, FINDING_NOTHING, "with other rounding, in BEFORE ", run->stop);
            return false;
        }
        keep_comparable(comparison, run);
        sim_drop_rounding_errors(run, judge->after_run, &judge->mismatches);
        sim_drop_rounding_errors(run, comparison->baseline, &comparison->departures);
        if (judge->mismatches.count && sim_is_excused(judge, run))
            return false;
    }
    return true;
}

static Finding undecided(Judge *judge, const char *why, const Op *op)
{
    return sim_because(judge, FINDING_UNMODELLED, "", (Incident){why, op, 0});
}

/* The instruction to name for a mismatch. */
static const Op *blame(const Mismatch *mismatch)
{
    const Instruction *store = instruction_of(mismatch->after.writer);
    if (!store)
        return mismatch->before.writer;
    return store->suspect ? &store->suspect->op : &store->op;
}

/* A back end may reorder racing accesses, so they never make a difference. But if BEFORE's code
 * keeps the order of its IR, a wrong value is as likely a cause as another order. So it is
 * for a float sum that no order of its terms explains. */
static Finding judge_race(const Comparison *comparison)
{
    Judge *judge = comparison->judge;
    bool has_witness = comparison->pair->before.kernel && !comparison->departures.count;
    if (judge->trial.shares_pointers || !(has_witness || machine_has_wrong_sum(&judge->mismatches)))
        return FINDING_NOTHING;
    return undecided(judge, "their machine code differs, but the threads race", judge->reason.op);
}

static bool is_racy(Judge *judge)
{
    Run *run = sim_spare_run(judge);
    Executor interpreter = sim_interpreter(&judge->before);
    run->finds_races = true;
    sim_execute(judge, run, &interpreter, judge->before_run->step_limit);
    return sim_is_excused(judge, run);
}

static Finding judge_mismatches(Comparison *comparison)
{
    Judge *judge = comparison->judge;
    const Run *ir = judge->before_run;
    if (sim_is_excused(judge, ir))
        return FINDING_NOTHING;
    if (judge->after_run->excuse.what)
        return sim_because(judge, FINDING_NOTHING, "", judge->after_run->excuse);
    if (machine_may_break_aliasing(&judge->before, &judge->trial))
        return sim_because(judge, FINDING_NOTHING, "",
                           (Incident){.what = "pointers alias that its metadata may keep apart"});
    if (ir->opaque_calls)
        return undecided(judge,
                         !comparison->pair->before.kernel
                             ? "its machine code cannot be held against an intrinsic that is not "
                               "modelled"
                             : "their machine code differs after an intrinsic that is not modelled",
                         ir->opaque_call);
    if (ir->is_inexact && !drop_rounding_errors(comparison))
        return FINDING_NOTHING;
    if (!machine_drop_reordered_sums(judge, comparison->baseline, &comparison->departures))
        return FINDING_NOTHING;
    if (!judge->mismatches.count)
        return FINDING_AGREES;
    if (is_racy(judge))
        return judge_race(comparison);
    if (comparison->departures.count)
        return undecided(judge, "their machine code differs, and neither computes what the IR does",
                         blame(&judge->mismatches.items[0]));
    if (comparison->pair->before_failure)
        return undecided(judge,
                         sim_pool_format(&ir->program->pool,
                                         "the back end fails on BEFORE (%s), and the machine code "
                                         "of AFTER departs from the IR",
                                         comparison->pair->before_failure),
                         blame(&judge->mismatches.items[0]));
    return FINDING_DIFFERS;
}

/* Both programs gave the same, which the IR does not. Unless that is a matter of rounding or the
 * like, the user should hear of it. */
static void inspect_agreement(Comparison *comparison)
{
    Judge *judge = comparison->judge;
    MachinePair *pair = comparison->pair;
    if (pair->shared_fault ||
        (judge->before_run->is_inexact && pair->inexact_inspections++ >= MAX_INEXACT_INSPECTIONS))
        return;
    sim_find_mismatches(judge->before_run, judge->after_run, &judge->mismatches);
    if (judge->mismatches.count && judge_mismatches(comparison) == FINDING_DIFFERS)
        pair->shared_fault = blame(&judge->mismatches.items[0]);
}

static Finding judge_stop(Judge *judge, const Run *run, const char *prefix)
{
    if (sim_is_excused(judge, judge->before_run))
        return FINDING_NOTHING;
    return sim_because(judge, run->hit_limit ? FINDING_AFTER_LIMIT : FINDING_UNMODELLED, prefix,
                       run->stop);
}

static Finding compare(Comparison *comparison, uint64_t step_limit)
{
    Judge *judge = comparison->judge;
    Run *ir = judge->before_run;
    Run *after = judge->after_run;
    sim_execute(judge, after, &comparison->pair->after, step_limit);
    if (after->stop.what)
        return judge_stop(judge, after, "in the machine code of AFTER, ");
    find_atomic_words(comparison, ir);
    find_atomic_words(comparison, after);
    keep_comparable(comparison, ir);
    keep_comparable(comparison, after);
    sim_find_mismatches(ir, after, &judge->mismatches);
    if (!judge->mismatches.count && !ir->opaque_calls)
        return FINDING_AGREES;
    if (!comparison->pair->before.kernel)
        return judge->mismatches.count ? judge_mismatches(comparison) : FINDING_AGREES;

    Run *baseline = comparison->baseline;
    sim_execute(judge, baseline, &comparison->pair->before, step_limit);
    if (baseline->stop.what)
        return judge_stop(judge, baseline, "in the machine code of BEFORE, ");
    keep_comparable(comparison, baseline);
    drop_shared_with_baseline(comparison, &judge->mismatches);
    if (!judge->mismatches.count && lost_store(comparison) && !sim_is_excused(judge, ir))
        return undecided(judge, "only the machine code of BEFORE stores", lost_store(comparison));
    if (!judge->mismatches.count) {
        inspect_agreement(comparison);
        return FINDING_AGREES;
    }
    sim_find_mismatches(ir, baseline, &comparison->departures);
    return judge_mismatches(comparison);
}

/* A witness calls a word poison if any of it is, and would hide the element that is wrong. */
static void show_poison_as_open(Word *word)
{
    if (word->set & ~word->poison) {
        word->unknown |= word->poison;
        word->bits &= ~word->poison;
        word->poison = 0;
    }
}

Finding machine_judge(Judge *judge, MachinePair *pair)
{
    const Run *ir = judge->before_run;
    Comparison comparison = {.judge = judge, .pair = pair, .baseline = sim_run_create()};
    /* An instruction of the IR may become dozens. Undefined behaviour often ends in a long loop. */
    uint64_t step_limit = MACHINE_STEPS_PER_STEP * ir->steps;
    if (!ir->fault.what && !ir->excuse.what && step_limit < judge->max_steps)
        step_limit = judge->max_steps;
    Finding finding = compare(&comparison, step_limit);
    if (finding == FINDING_DIFFERS)
        show_poison_as_open(&judge->mismatches.items[0].before);
    sim_run_destroy(comparison.baseline);
    sim_words_free(&comparison.atomic_words);
    free(comparison.departures.items);
    return finding;
}

void machine_print_side(FILE *out, const Run *after, const Mismatch *mismatch)
{
    const Instruction *store = instruction_of(mismatch->after.writer);
    Word word = mismatch->after;
    /* Machine code has no types, so the value is shown in that of the IR's store. */
    word.writer = mismatch->before.writer;
    (void)fputs("  after:  ", out);
    sim_print_word(out, after, &word);
    if (store)
        (void)fprintf(out, ", from %s", store->op.listing);
    if (store && store->suspect)
        (void)fprintf(out, "\n  through: %s", store->suspect->op.listing);
    (void)fputc('\n', out);
}
