/* Turns a crash, a fatal error or a runaway of LLVM into a message and STATUS_ERROR.
 * LLVM's readers trust their input, and there is no way to resume after they fail. */
#ifndef WAVEFOLD_CLI_CRASH_GUARD_H
#define WAVEFOLD_CLI_CRASH_GUARD_H

#include <stdbool.h>
#include <stddef.h>

/* From here on a crash is blamed on the input called `name`. For bitcode, where one
 * damaged length can ask for all memory, time and memory are capped in proportion to `size`. */
void begin_reading(const char *name, size_t size, bool is_bitcode);

/* Lifts the caps. A later crash still names the input, but no longer blames it alone. */
void end_reading(void);

#endif
