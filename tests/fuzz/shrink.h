/* Makes a failing program small. */
#ifndef WAVEFOLD_FUZZ_SHRINK_H
#define WAVEFOLD_FUZZ_SHRINK_H

#include <stdbool.h>

typedef bool (*FailureTest)(const char *program, void *context);

/* A program with fewer instructions and flags for which `fails` still holds, to be freed by the
 * caller. `program` must be valid and start with its line of flags. */
char *shrink(const char *program, FailureTest fails, void *context);

#endif
