/* Runs one trial on both versions of a function and judges it. */
#ifndef WAVEFOLD_CHECK_VERDICTS_JUDGE_H
#define WAVEFOLD_CHECK_VERDICTS_JUDGE_H

#include "check/running/executor.h"
#include "check/verdicts/outcome.h"

enum {
    PERTURBED_RUNS = 32,
    SLOWDOWN_ALLOWED = 4
};

typedef enum Finding {
    FINDING_AGREES,
    FINDING_DIFFERS,
    FINDING_NOTHING,      /* they disagree, but BEFORE allowed anything */
    FINDING_BEFORE_LIMIT, /* BEFORE ran out of steps or memory */
    FINDING_AFTER_LIMIT,  /* only AFTER did */
    FINDING_UNMODELLED
} Finding;

typedef struct Judge {
    Closure before;
    Closure after;
    struct MachinePair *machine; /* if set, it is the machine code that is judged */
    uint64_t seed;
    uint64_t max_steps;
    Favourites favourites; /* of the trials to come */
    Trial trial;
    Run *before_run;
    Run *after_run;
    Run *spare_run; /* for further runs of BEFORE */
    Mismatches mismatches;
    Table coordinates;
    Incident reason; /* for the last finding, unless it agrees or differs */
    const char *reason_prefix;
    bool saw_race; /* which excused the last trial */
    uint64_t work; /* steps times lanes, of all trials so far */
} Judge;

void sim_judge_init(Judge *judge, uint64_t seed, uint64_t max_steps);
void sim_judge_free(Judge *judge);

/* `lanes` replaces the trial's active lanes unless it is 0. The blocks that the runs reach
 * keep the finding as their evidence. */
Finding sim_judge_trial(Judge *judge, unsigned number, LaneMask lanes, uint64_t step_limit);

/* After FINDING_DIFFERS: repeats the trial with as few lanes as still show a difference, and
 * prints it. Returns those lanes, or 0 if the trial's own are needed. */
LaneMask sim_print_witness(Judge *judge, unsigned number, FILE *out);

/* The steps of judging, for both the IR and machine code. */

/* Runs the current trial, and adds the cost to `judge->work`. */
void sim_execute(Judge *judge, Run *run, const Executor *executor, uint64_t step_limit);

/* Returns `finding`, and notes the reason for it. */
Finding sim_because(Judge *judge, Finding finding, const char *prefix, Incident reason);

/* Whether this run of BEFORE allows any result. If so, that is noted as the reason. */
bool sim_is_excused(Judge *judge, const Run *run);

/* A run with default settings, for another look at BEFORE. */
Run *sim_spare_run(Judge *judge);

#endif
