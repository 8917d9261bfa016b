/* Finds and runs the user's llc and opt. */
#ifndef WAVEFOLD_CLI_REPORT_TOOLS_H
#define WAVEFOLD_CLI_REPORT_TOOLS_H

#include "input.h"

/* The path of the program `chosen`, or if that is NULL or "", of the tool `name` for this
 * build's LLVM. Prints the cause and returns NULL on failure. The caller frees the result. */
char *find_tool(const char *name, const char *chosen);

/* Runs `words`, which ends with NULL, on `input` as its stdin, without a shell. Returns NULL
 * and fills `output`, or returns what went wrong. The caller frees both. */
char *run_tool(const char *const *words, const char *input, unsigned seconds, Bytes *output);

#endif
