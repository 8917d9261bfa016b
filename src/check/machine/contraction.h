/* Runs of the IR in which products are fused into sums, as a back end may do under `contract`. */
#ifndef WAVEFOLD_CHECK_MACHINE_CONTRACTION_H
#define WAVEFOLD_CHECK_MACHINE_CONTRACTION_H

#include "check/running/wave.h"

/* Values of a run's `perturbation` that choose what to fuse, and change no other rounding. */
enum {
    FIRST_CONTRACTING_RUN = 1 << 16,
    CONTRACTING_RUNS = 8
};

static inline bool is_contracting(const Run *run)
{
    return run->perturbation >= FIRST_CONTRACTING_RUN;
}

/* Executes an `fadd` or `fsub` that has `contract`. */
void machine_run_contractible_sum(Wave *wave, const Op *sum);

#endif
