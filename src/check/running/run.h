/* Runs one function on simulated waves and prints what it did. */
#ifndef WAVEFOLD_CHECK_RUNNING_RUN_H
#define WAVEFOLD_CHECK_RUNNING_RUN_H

#include "check/check.h"

#include <stdio.h>

/* All zero runs the module's only function on one wave, with invented arguments. */
typedef struct RunRequest {
    CheckSettings settings;       /* options, function, seed, max_steps, block and toolchain */
    const char *const *arguments; /* see given.h */
    size_t argument_count;
    unsigned grid[3];
    uint64_t lanes;
    bool replays; /* the checker's trial of this number */
    unsigned trial;
    Favourites favourites;
    LLVMModuleRef inputs_from; /* the module that the trial is invented for, if it is another */
    bool traces;
} RunRequest;

typedef enum RunStatus {
    RUN_FINISHED,
    RUN_UNDECIDED, /* it stopped early or had undefined behaviour, as the output says */
    RUN_REFUSED    /* the request is wrong */
} RunStatus;

/* After RUN_REFUSED `*error` is the cause, which the caller frees. */
RunStatus check_run(LLVMModuleRef module, const RunRequest *request, FILE *out, char **error);

#endif
