/* What `wavefold check`, `wavefold run` and `--check` share. */
#ifndef WAVEFOLD_CLI_CHECK_H
#define WAVEFOLD_CLI_CHECK_H

#include "arguments.h"
#include "check/check.h"

#include <stdio.h>

#define SEED_FLAG {"seed", "N", "Invent other inputs (default: 0)", false}
#define MAX_STEPS_FLAG                                                                             \
    {"max-steps", "N", "Give up on a run after N wave instructions (default: 1000000)", false}

ExitStatus status_of_verdict(CheckVerdict verdict);

/* "@f: same (48 trials)", or the reason, or the witness. */
void print_verdict(FILE *out, const CheckResult *result);

#endif
