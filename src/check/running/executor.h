/* The two ways to execute a function, its IR and its machine code, behind one interface. Both
 * take their inputs from a Trial and leave their memory, outcome and troubles in a Run. */
#ifndef WAVEFOLD_CHECK_RUNNING_EXECUTOR_H
#define WAVEFOLD_CHECK_RUNNING_EXECUTOR_H

#include "check/running/wave.h"

typedef struct Executor Executor;

struct Executor {
    /* Forgets the last run and starts another on the trial's memory. */
    void (*reset)(const Executor *executor, Run *run, Trial *trial);
    /* Runs the trial's workgroup. Global memory carries over from the last call. */
    void (*run_group)(const Executor *executor, Run *run);
    /* What has been executed since the reset, by kind, a line each. */
    void (*print_counts)(const Executor *executor, const Run *run, FILE *out);
    const Closure *closure;
    struct MachineKernel *kernel; /* what a back end made of it; NULL for the interpreter */
};

Executor sim_interpreter(const Closure *closure);

#endif
