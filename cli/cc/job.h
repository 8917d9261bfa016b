/* One job that the compiler's driver started, and that the hook handed over. */
#ifndef WAVEFOLD_CLI_CC_JOB_H
#define WAVEFOLD_CLI_CC_JOB_H

#include "arguments.h"
#include "cc/process.h"
#include "messages.h"

typedef struct Job {
    const char *program;
    Words given; /* as the driver wrote them */
    Words words; /* response files expanded */

    char *workspace;
    Words command; /* the user's */
    Words flags;   /* wavefold's */
    Arguments options;

    char *folder;      /* for this job's files */
    Words paths;       /* owns what job_file returns */
    const char *input; /* a copy of stdin, if the job reads that */
    int status;        /* of the last step */
    char *obstacle;    /* why the output is not optimized, or NULL */
} Job;

/* A path in the job's folder, which lives as long as the job. */
const char *job_file(Job *job, const char *name);

/* Keeps the first obstacle. Returns false, for `return give_up(...)`. */
bool give_up(Job *job, const char *format, ...) PRINTF_LIKE(2);

/* Runs `program` on the file `input` (or NULL) as its stdin, and holds back what it prints, which
 * must not show twice if the job runs again as it was given. */
bool run_held_back(Job *job, const char *program, const Words *words, const char *input);
size_t held_back_size(Job *job); /* of stderr */
bool release_held_back(Job *job);

/* Gives up with the line of the file `errors` that tells most, after `what_failed` (or ""). */
bool give_up_quoting(Job *job, const char *what_failed, const char *errors);

/* The same for what run_held_back ran. */
bool give_up_after_step(Job *job, const char *what_failed);

#endif
