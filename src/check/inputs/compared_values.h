/* A bound that is off by one shows only where an index meets it exactly. So this watches what the
 * changed code compares its inputs with, for trials in which an input has just that value. */
#ifndef WAVEFOLD_CHECK_INPUTS_COMPARED_VALUES_H
#define WAVEFOLD_CHECK_INPUTS_COMPARED_VALUES_H

#include "check/running/wave.h"

enum {
    KEPT_BOUNDS = 12
};

typedef struct Bound {
    unsigned trial;
    uint64_t input; /* its value in that trial */
    uint64_t met;   /* what it was last compared with */
} Bound;

/* A fair sample of those seen. */
typedef struct Bounds {
    Bound at[KEPT_BOUNDS];
    unsigned count;
    uint64_t seen;
} Bounds;

/* After a run of `function` in the plain trial `number`. */
void sim_note_bounds(Bounds *bounds, const Run *run, const Function *function, unsigned number);

#endif
