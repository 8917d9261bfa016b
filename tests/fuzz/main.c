/* wavefold-fuzz: generates programs, examines them in batches, and shrinks those that fail. */
#include "generator/program.h"
#include "process.h"
#include "shrink.h"
#include "support/memory.h"
#include "support/text.h"
#include "tally.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    BATCH_SIZE = 500
};

static const char usage[] =
    "usage: wavefold-fuzz [OPTION...]\n"
    "  --programs=N       how many to generate (default 1000)\n"
    "  --seed=N           of the first; each next program takes the next seed (default 1)\n"
    "  --shape=NAME       build every program around this shape\n"
    "  --trials=N         of the checker for each program (default 8)\n"
    "  --compile-every=N  compile one program in N with llc, or none for 0 (default 100)\n"
    "  --faults=N         stop after N faults (default 5)\n"
    "  --failures=FOLDER  where shrunk failures go (default .)\n"
    "  --require-coverage fail if a rule never fires or too many verdicts are undecided\n"
    "  --print            only print the first program\n"
    "Exit status: 0 clean, 1 a fault or too little coverage, 2 bad usage.\n";

typedef struct Plan {
    uint64_t programs;
    uint64_t seed;
    uint64_t trials;
    uint64_t compile_every;
    uint64_t faults;
    const char *shape;
    const char *failures;
    bool require_coverage;
    bool print;
} Plan;

/* Lives in shared memory, so that it outlasts a child that crashes. */
typedef struct Run {
    Plan plan;
    uint64_t seed; /* of the program under examination */
    Finding finding;
    Tally tally;
} Run;

/* How a program failed. A smaller one must fail in the same way. */
typedef struct Failure {
    Run *run;
    Step step;
    const char *ending; /* of the child; NULL if it was orderly */
    const char *candidate;
} Failure;

static Rigour rigour_of(const Run *run)
{
    uint64_t period = run->plan.compile_every;
    return (Rigour){(unsigned)run->plan.trials, run->seed, period != 0 && run->seed % period == 0};
}

static bool has_programs_left(const Run *run)
{
    return run->seed - run->plan.seed < run->plan.programs;
}

/* Stops at the first fault. */
static void run_batch(void *context)
{
    Run *run = context;
    for (unsigned i = 0; i < BATCH_SIZE && has_programs_left(run); i++, run->seed++) {
        restart_time_limit();
        run->finding.step = STEP_READ;
        char *program = generate_program(run->seed, run->plan.shape);
        examine(program, rigour_of(run), &run->finding);
        free(program);
        if (run->finding.step != STEP_DONE)
            return;
        count_finding(&run->tally, &run->finding, run->seed);
    }
}

static void examine_candidate(void *context)
{
    Failure *failure = context;
    Rigour rigour = rigour_of(failure->run);
    rigour.trials = failure->step == STEP_CHECK ? rigour.trials : 0;
    rigour.compile = failure->step == STEP_COMPILE;
    examine(failure->candidate, rigour, &failure->run->finding);
}

static bool fails_alike(const char *program, void *context)
{
    Failure *failure = context;
    failure->candidate = program;
    const char *ending = run_isolated(examine_candidate, failure, true);
    return ending == failure->ending && failure->run->finding.step == failure->step;
}

static void print_finding(FILE *file, const char *margin, const Failure *failure)
{
    const Finding *finding = &failure->run->finding;
    (void)fprintf(file, "%sseed %" PRIu64 ": %s%s%s\n%srules:", margin, failure->run->seed,
                  fault_name(failure->step), failure->ending ? ": " : "",
                  failure->ending ? failure->ending : "", margin);
    for (size_t i = 0; i < MOST_RULES; i++)
        if (finding->fired[i])
            (void)fprintf(file, " %s", wavefold_rule_at(i)->name);
    (void)fputs("\n", file);
    for (const char *line = finding->detail; *line; line += strspn(line, "\n")) {
        int length = (int)strcspn(line, "\n");
        (void)fprintf(file, "%s%.*s\n", margin, length, line);
        line += length;
    }
}

/* Writes the program as a lit test that fails until the fault is mended. */
static void save_failure(const Failure *failure, const char *program)
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/fuzz-%" PRIu64 ".ll", failure->run->plan.failures,
                   failure->run->seed);
    FILE *file = must_have(fopen(path, "w"));
    const char *flags = program + strlen(FLAGS_PREFIX);
    int length = (int)strcspn(flags, "\n");
    (void)fprintf(file, "; RUN: %%fold%.*s %%s\n", length, flags);
    print_finding(file, "; ", failure);
    (void)fputs(flags + length, file);
    printf(fclose(file) == 0 ? "saved as %s\n\n" : "could not write %s\n\n", path);
}

static void shrink_and_save(void *context)
{
    Failure *failure = context;
    char *program = generate_program(failure->run->seed, failure->run->plan.shape);
    /* Each try of a program that runs out of time would take the whole limit. */
    if (failure->step != STEP_READ && failure->ending != out_of_time) {
        cancel_time_limit();
        char *small = shrink(program, fails_alike, failure);
        free(program);
        program = small;
        fails_alike(program, failure);
    }
    print_finding(stdout, "", failure);
    save_failure(failure, program);
    free(program);
}

static void run_all(Run *run)
{
    while (has_programs_left(run) && run->tally.faults < run->plan.faults) {
        const char *ending = run_isolated(run_batch, run, false);
        Failure failure = {.run = run, .step = run->finding.step, .ending = ending};
        if (failure.step == STEP_DONE && !ending)
            continue;
        run->tally.faults++;
        if (failure.step == STEP_DONE) {
            printf("the batch before seed %" PRIu64 " %s\n\n", run->seed, ending);
            continue;
        }
        if (run_isolated(shrink_and_save, &failure, false))
            printf("seed %" PRIu64 ": %s, and it could not be saved\n\n", run->seed,
                   fault_name(failure.step));
        run->tally.programs++;
        run->seed++;
    }
}

static bool is_shape(const char *name)
{
    for (size_t i = 0; shape_name_at(i); i++)
        if (strcmp(name, shape_name_at(i)) == 0)
            return true;
    return false;
}

static bool read_option(Plan *plan, Text option)
{
    const struct {
        const char *name;
        uint64_t *value;
    } numbers[] = {{"--programs=", &plan->programs},
                   {"--seed=", &plan->seed},
                   {"--trials=", &plan->trials},
                   {"--compile-every=", &plan->compile_every},
                   {"--faults=", &plan->faults}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (text_skip(&option, numbers[i].name))
            return text_take_number(&option, numbers[i].value) && option.length == 0;
    if (text_skip(&option, "--shape=")) {
        plan->shape = option.start;
        return is_shape(plan->shape);
    }
    if (text_skip(&option, "--failures="))
        plan->failures = option.start;
    else if (text_is(option, "--require-coverage"))
        plan->require_coverage = true;
    else if (text_is(option, "--print"))
        plan->print = true;
    else
        return false;
    return true;
}

static void print_usage(FILE *file)
{
    (void)fprintf(file, "%sShapes:", usage);
    for (size_t i = 0; shape_name_at(i); i++)
        (void)fprintf(file, "%s%s", i % 6 ? " " : "\n  ", shape_name_at(i));
    (void)fputs("\n", file);
}

int main(int argc, char **argv)
{
    Plan plan = {.programs = 1000,
                 .seed = 1,
                 .trials = 8,
                 .compile_every = 100,
                 .faults = 5,
                 .failures = "."};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            print_usage(stdout);
            return 0;
        }
        if (!read_option(&plan, text_of(argv[i]))) {
            (void)fprintf(stderr, "wavefold-fuzz: cannot use '%s'\n", argv[i]);
            print_usage(stderr);
            return 2;
        }
    }
    if (plan.print) {
        char *program = generate_program(plan.seed, plan.shape);
        (void)fputs(program, stdout);
        free(program);
        return 0;
    }

    Run *run = shared_memory(sizeof *run);
    *run = (Run){.plan = plan, .seed = plan.seed};
    run_all(run);
    print_tally(&run->tally);
    bool covered = !plan.require_coverage || covers_enough(&run->tally, plan.compile_every != 0);
    return run->tally.faults == 0 && covered ? 0 : 1;
}
