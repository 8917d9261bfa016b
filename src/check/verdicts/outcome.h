/* Decides whether what one run left behind refines what another did. */
#ifndef WAVEFOLD_CHECK_VERDICTS_OUTCOME_H
#define WAVEFOLD_CHECK_VERDICTS_OUTCOME_H

#include "check/running/wave.h"

/* A word of AFTER's outcome that BEFORE's does not allow. A side that has no value for it has
 * no bytes set. */
typedef struct Mismatch {
    Word before;
    Word after;
    struct Stray {
        int64_t lowest;
        int64_t highest;
    } strays[4]; /* by element: how far other runs of BEFORE have strayed from the first */
} Mismatch;

typedef struct Mismatches {
    Mismatch *items;
    size_t count;
    size_t capacity;
    Incident unseen; /* a difference between their stores that changes no value */
} Mismatches;

void sim_find_mismatches(const Run *before, const Run *after, Mismatches *found);

/* Keeps only those that `other`, another run of BEFORE, does not allow either. */
void sim_drop_allowed(const Run *other, const Run *after, Mismatches *found);

/* Drops those that are within the rounding error shown by `perturbed`, another run of BEFORE,
 * and by the runs given before. */
void sim_drop_rounding_errors(const Run *perturbed, const Run *after, Mismatches *found);

#endif
