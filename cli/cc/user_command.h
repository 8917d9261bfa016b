/* What the user's command asks for. It starts with the compiler, and has no response files. */
#ifndef WAVEFOLD_CLI_CC_USER_COMMAND_H
#define WAVEFOLD_CLI_CC_USER_COMMAND_H

#include "cc/word_list.h"

/* Errs towards yes, which costs only the time of one more process. */
bool may_involve_device(const Words *command);

/* Errs towards no. If so, the compiler is sure to start a job that the hook sees. */
bool surely_compiles_for_device(const Words *command);

bool asks_for_ir(const Words *command);
bool links(const Words *command);

/* The file that -o names, in any spelling, or NULL. */
const char *named_output(const Words *command);

#endif
