/* What the hook and the program agree on. */
#ifndef WAVEFOLD_CLI_CC_HOOK_H
#define WAVEFOLD_CLI_CC_HOOK_H

/* Names the workspace of the running `wavefold cc`. Without it the hook does nothing. */
#define WORKSPACE_VARIABLE "WAVEFOLD_CC_WORKSPACE"

/* In the workspace, a link to the wavefold program. */
#define WORKSPACE_PROGRAM "wavefold"

#endif
