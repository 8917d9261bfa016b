/* Sums of floats that threads make with atomics, which a back end may add in any order. */
#ifndef WAVEFOLD_CHECK_MACHINE_SUM_ORDERS_H
#define WAVEFOLD_CHECK_MACHINE_SUM_ORDERS_H

#include "check/model/atomics.h"
#include "check/verdicts/judge.h"

/* For a run that has `sums`: what an atomic `fadd` or `fsub` stores in place of `result`. */
Scalar machine_skew_sum(const Wave *wave, uint64_t lane, const Turn *turn, Scalar result);

/* Drops those of the judge's mismatches, and of the baseline's `departures`, that another order
 * of the sums explains. False if BEFORE's IR stops or is excused in such an order. */
bool machine_drop_reordered_sums(Judge *judge, const Run *baseline, Mismatches *departures);

/* Whether one of the mismatches is in a word that a float atomic wrote last. */
bool machine_has_wrong_sum(const Mismatches *mismatches);

#endif
