/* Writing files so that a failure loses nothing. */
#ifndef WAVEFOLD_CLI_OUTPUT_H
#define WAVEFOLD_CLI_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

/* Replaces `path` ("-" is stdout) atomically. Prints the cause of a failure. */
bool write_file(const char *path, const void *data, size_t size);

/* Whether all that was printed to stdout arrived. Prints the cause if not. */
bool flush_stdout(void);

#endif
