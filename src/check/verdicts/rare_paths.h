/* A trial can run every block and still miss a change: in an arm that no `select` chose, or in a
 * loop that goes round only if another thread interferes. These mark such ways as changed, in both
 * versions of a function, so that a verdict needs a trial that took them. */
#ifndef WAVEFOLD_CHECK_VERDICTS_RARE_PATHS_H
#define WAVEFOLD_CHECK_VERDICTS_RARE_PATHS_H

#include "check/verdicts/instruction_hashes.h"

void sim_mark_changed_arms(const Listing listings[2]);
void sim_mark_changed_retries(const Listing listings[2]);

#endif
