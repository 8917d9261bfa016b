/* How much of the changed code the trials of one function have judged. */
#ifndef WAVEFOLD_CHECK_VERDICTS_COVERAGE_H
#define WAVEFOLD_CHECK_VERDICTS_COVERAGE_H

#include "check/check.h"
#include "check/running/program.h"

#include <stdio.h>

void sim_forget_coverage(const Closure *closure);

/* Gives `evidence` to the blocks that the last run reached. */
void sim_add_evidence(const Closure *closure, unsigned evidence);

/* A changed block that no trial has judged, or NULL. A callee that `other` has too gets a verdict
 * of its own, so it counts only `with_callees`. */
const Block *sim_unjudged_change(const Closure *closure, Program *other, bool with_callees);

/* Says that no trial reached that block. `side` names its module. */
void sim_print_unreached(FILE *out, const Block *block, const char *side);

/* The fewest trials that judged a changed block of the function, among the blocks that any did.
 * UINT_MAX if there is none. */
unsigned sim_fewest_agreements(const Function *function);

void sim_count_shuffles(const Closure *closure, CheckResult *result);

#endif
