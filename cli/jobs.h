/* Runs one job for each input, in parallel. Each job is a fork of this process: it pays no
 * start-up, and input that crashes LLVM takes no other input with it. */
#ifndef WAVEFOLD_CLI_JOBS_H
#define WAVEFOLD_CLI_JOBS_H

#include "arguments.h"
#include "input.h"

#include <jansson.h>
#include <sys/types.h>

#define JOBS_FLAG {"j", "N", "Work on N inputs at a time (default: one for each core)", false}

/* Returns the result, or prints the cause of a failure and returns NULL. */
typedef json_t *(*Job)(const InputFile *file, const void *context);

/* Reads -j. Prints the cause of a failure. */
bool parallelism_from(const Arguments *arguments, unsigned *parallelism);

/* Returns an array in the order of `inputs`: {"result": ...} for a job that succeeded and
 * {"error": MESSAGES} for one that did not. Passes on what jobs print to stderr, and shows
 * progress there if it is a terminal. */
json_t *run_jobs(const InputList *inputs, unsigned parallelism, Job job, const void *context);

/* fork, with a child that ends when its parent does. Exits with a message on failure. */
pid_t fork_dependent(void);

/* A nameless file, which no interrupt can leave behind. Exits with a message on failure. */
FILE *open_scratch_file(void);

#endif
