/* Runs the user's command with the hook in place. */
#ifndef WAVEFOLD_CLI_CC_HOOKED_RUN_H
#define WAVEFOLD_CLI_CC_HOOKED_RUN_H

#include "arguments.h"

/* The command is in `arguments->inputs`. Returns its exit status. */
int launch(const Arguments *arguments);

#endif
