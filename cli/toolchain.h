/* For --machine: the user's llc or clang, and a disassembler, as child processes. */
#ifndef WAVEFOLD_CLI_TOOLCHAIN_H
#define WAVEFOLD_CLI_TOOLCHAIN_H

#include "arguments.h"
#include "check/machine/toolchain.h"

/* For the flag table of a command that has --machine. */
#define TOOLCHAIN_FLAGS                                                                            \
    {"llc", "PROGRAM", "The back end for --machine (default: this build's llc)", false},           \
        {"clang", "PROGRAM", "Compile with this clang instead", false},                            \
        {"back-end-arg", "WORD", "Pass WORD to the back end, after -O3; may be repeated", false},  \
        {"llvm-objdump", "PROGRAM", "The disassembler (default: the back end's)", false},          \
    {                                                                                              \
        "timeout", "SECONDS", "Give up on one run of these tools (default: 60)", false             \
    }

/* --machine, or one of TOOLCHAIN_FLAGS. */
bool is_toolchain_flag(const char *name);

/* Gives NULL without --machine. Prints the cause of a failure. */
bool read_toolchain(const Arguments *arguments, const Toolchain **toolchain);
void free_toolchain(const Toolchain *toolchain);

#endif
