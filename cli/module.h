/* Reading, optimizing and writing modules, for every command. */
#ifndef WAVEFOLD_CLI_MODULE_H
#define WAVEFOLD_CLI_MODULE_H

#include "arguments.h"
#include "input.h"

#include <llvm-c/Types.h>

/* Reads text or bitcode from `path` ("-" is stdin), verifies it, and applies -mtriple,
 * -mcpu and -mattr. Prints the cause and returns NULL on failure. Input that crashes
 * LLVM's reader ends the process with a message and STATUS_ERROR. Of a bundle it reads the
 * one device module, or that for -mcpu. */
LLVMModuleRef load_module(LLVMContextRef context, const char *path, const Arguments *arguments);

/* Its two halves, bundles aside. The first gives bitcode or UTF-8, which the caller frees. */
bool read_ir(const char *path, Bytes *bytes);
LLVMModuleRef parse_module(LLVMContextRef context, Bytes bytes, const char *name,
                           const Arguments *arguments);

/* wavefold_optimize, with a message if it fails. */
bool optimize_module(LLVMModuleRef module, const wavefold_options *options, size_t *rewrites);

/* Replaces `path` ("-" is stdout) atomically. Prints the cause of a failure. */
bool write_module(LLVMModuleRef module, const char *path, bool as_bitcode);

#endif
