/* What `wavefold check`, `wavefold run` and `--check` share. */
#ifndef WAVEFOLD_CLI_CHECK_COMMAND_H
#define WAVEFOLD_CLI_CHECK_COMMAND_H

#include "arguments.h"
#include "check/check.h"
#include "toolchain.h"

#define SEED_FLAG {"seed", "N", "Invent other inputs (default: 0)", false}
#define MAX_STEPS_FLAG                                                                             \
    {"max-steps", "N", "Give up on a run after N wave instructions (default: 1000000)", false}

ExitStatus status_of_verdict(CheckVerdict verdict);

/* Reads X, X,Y or X,Y,Z, if the flag is there. Prints the cause of a failure. */
bool flag_shape(const Arguments *arguments, const char *name, unsigned shape[3]);

/* Reads those of the checker's flags that the command has. Prints the cause of a failure. After
 * success the caller frees `settings->toolchain` with free_toolchain. */
bool read_check_settings(const Arguments *arguments, CheckSettings *settings);

/* For --check: says on stderr which functions of `path` are not the same once optimized, and
 * which rewrite makes them differ. */
CheckVerdict check_rewrites(const char *path, LLVMModuleRef original, LLVMModuleRef optimized,
                            const CheckSettings *settings);

#endif
