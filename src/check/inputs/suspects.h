/* Finds the inputs that changed code singles out, which chance would hardly ever invent. */
#ifndef WAVEFOLD_CHECK_INPUTS_SUSPECTS_H
#define WAVEFOLD_CHECK_INPUTS_SUSPECTS_H

#include "check/running/program.h"

enum {
    MAX_SUSPECTS = 64
};

/* The bits of integers or floats. Those that only one version tests for come first. */
typedef struct Suspects {
    uint64_t at[MAX_SUSPECTS];
    unsigned count;
} Suspects;

/* The closures' changed blocks must have been marked. */
Suspects sim_find_suspects(const Closure *before, const Closure *after);

#endif
