/* The IR interpreter as an Executor. */
#include "check/running/executor.h"

#include <inttypes.h>

static void reset(const Executor *executor, Run *run, Trial *trial)
{
    sim_run_reset(run, trial, executor->closure);
}

static void run_group(const Executor *executor, Run *run)
{
    sim_run_group(run, executor->closure->at[0]);
}

static void print_counts(const Executor *executor, const Run *run, FILE *out)
{
    static const char *const names[COUNTER_KINDS] = {
        "image reads", "image writes",      "buffer reads", "buffer writes",
        "MCS loads",   "multisample loads", "LDS shuffles", "register shuffles",
    };
    (void)executor;
    for (unsigned i = 0; i < COUNTER_KINDS; i++)
        if (run->wave_counts[i])
            (void)fprintf(out, "  %s: %" PRIu64 " by waves, %" PRIu64 " by lanes\n", names[i],
                          run->wave_counts[i], run->lane_counts[i]);
}

Executor sim_interpreter(const Closure *closure)
{
    return (Executor){reset, run_group, print_counts, closure, NULL};
}
