/* Writing files so that a failure loses nothing. */
#ifndef WAVEFOLD_CLI_OUTPUT_H
#define WAVEFOLD_CLI_OUTPUT_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Replaces `path` ("-" is stdout) atomically. Prints the cause of a failure. */
bool write_file(const char *path, const void *data, size_t size);

/* Whether all that was printed to stdout arrived. Prints the cause if not. */
bool flush_stdout(void);

/* Creates the folders that lead to the file `path`. Prints the cause of a failure. */
bool create_folders_for(const char *path);

/* Signals wait between these two calls, so that an interrupt leaves no temporary file behind. */
sigset_t hold_signals(void);
void release_signals(sigset_t earlier);

/* Text that is printed to `stream` and kept in memory. It must not move while open. */
typedef struct Draft {
    FILE *stream;
    char *text;
    size_t size;
} Draft;

void open_draft(Draft *draft);

/* Closes the draft. The caller frees its text. */
char *close_draft(Draft *draft);

/* Closes the draft and passes it to write_file. */
bool save_draft(Draft *draft, const char *path);

#endif
