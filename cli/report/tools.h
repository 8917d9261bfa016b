/* Finds and runs the user's llc, llvm-mc and opt. */
#ifndef WAVEFOLD_CLI_REPORT_TOOLS_H
#define WAVEFOLD_CLI_REPORT_TOOLS_H

#include "input.h"

#include <llvm-c/Types.h>

/* Where a shell would find the program `name`, or NULL. The caller frees the result. */
char *find_program(const char *name);

/* The path of the program `chosen`, or if that is NULL or "", of the tool `name` for this
 * build's LLVM. Prints the cause and returns NULL on failure. The caller frees the result. */
char *find_tool(const char *name, const char *chosen);

/* The tool `name` of the same installation as the program `llc`, or NULL. The caller frees it. */
char *find_tool_beside(const char *llc, const char *name);

typedef struct ToolRun {
    char *failure; /* NULL, or what went wrong */
    Bytes output;
    Bytes messages; /* its stderr */
} ToolRun;

/* Runs `words`, which ends with NULL, on `input` as its stdin, without a shell. */
ToolRun run_tool(const char *const *words, const char *input, unsigned seconds);

/* The same for llc or opt, which also get the module's processor as -mcpu. */
ToolRun run_tool_on_module(const char *const *words, LLVMModuleRef module, unsigned seconds);

void free_tool_run(ToolRun *run);

#endif
