/* How much of the changed code the trials of one function have judged. */
#ifndef WAVEFOLD_CHECK_VERDICTS_COVERAGE_H
#define WAVEFOLD_CHECK_VERDICTS_COVERAGE_H

#include "check/check.h"
#include "check/running/program.h"

#include <stdio.h>

void sim_forget_coverage(const Closure *closure);

/* Gives `evidence` to the ways that the last run reached. */
void sim_add_evidence(const Closure *closure, unsigned evidence);

typedef enum GapKind {
    GAP_NONE,
    GAP_BLOCK,
    GAP_RETRY,
    GAP_TRUE_ARM,
    GAP_FALSE_ARM
} GapKind;

/* Changed code that no trial has judged. */
typedef struct Gap {
    GapKind kind;
    LLVMValueRef instruction;
    bool was_reached; /* but only by trials that said nothing */
} Gap;

/* The first, blocks before arms. A callee that `other` has too gets a verdict of its own, so it
 * counts only `with_callees`. */
Gap sim_unjudged_change(const Closure *closure, Program *other, bool with_callees);

/* Says that no trial reached it. `side` names its module. */
void sim_print_gap(FILE *out, Gap gap, const char *side);

/* The fewest trials that judged a changed block of the function, among the blocks that any did.
 * UINT_MAX if there is none. */
unsigned sim_fewest_agreements(const Function *function);

void sim_count_shuffles(const Closure *closure, CheckResult *result);

#endif
