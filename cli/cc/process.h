/* Running the compiler and its jobs, and ending as they did. */
#ifndef WAVEFOLD_CLI_CC_PROCESS_H
#define WAVEFOLD_CLI_CC_PROCESS_H

#include "cc/word_list.h"

#include <sys/types.h>

/* Files for a child's streams, or NULL for ours. Output and errors are appended. */
typedef struct Streams {
    const char *input;
    const char *output;
    const char *errors;
} Streams;

/* Replaces this process. `words` starts with the name that the program is called by. */
_Noreturn void become(const char *program, const Words *words);

/* Returns the status that waitpid gives. A signal that asks this process to end goes to the child.
 */
int run_process(const char *program, const Words *words, Streams streams);

/* What the program printed, with `variable` (or NULL) set to 1, or NULL if it failed. The caller
 * frees it. */
char *output_of(const char *program, const Words *words, const char *variable);

/* The path of the program that a process runs, or NULL. The caller frees it. */
char *program_of(pid_t process);

/* 0 if it has none. */
pid_t parent_of(pid_t process);

/* Whether a child was ended from outside, so that no other should be started in its place. */
bool was_interrupted(int status);

bool exited_with(int status, int code);

/* The exit status of a child. If a signal ended the child, it ends this process too. */
int end_like(int status);

#endif
