/* Reading and writing modules, for every command. */
#ifndef WAVEFOLD_CLI_MODULE_H
#define WAVEFOLD_CLI_MODULE_H

#include "arguments.h"

#include <llvm-c/Types.h>

/* Reads text or bitcode from `path` ("-" is stdin), verifies it, and applies -mtriple,
 * -mcpu and -mattr. Prints the cause and returns NULL on failure. Input that crashes
 * LLVM's reader ends the process with a message and STATUS_ERROR. */
LLVMModuleRef load_module(LLVMContextRef context, const char *path, const Arguments *arguments);

/* Replaces `path` ("-" is stdout) atomically. Prints the cause of a failure. */
bool write_module(LLVMModuleRef module, const char *path, bool as_bitcode);

#endif
