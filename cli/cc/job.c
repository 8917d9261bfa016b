/* One job that the compiler's driver started: its files, its steps and their failures. */
#include "cc/job.h"

#include "cc/files.h"
#include "output.h"
#include "paths.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum {
    MAX_QUOTED_LENGTH = 400
};

const char *job_file(Job *job, const char *name)
{
    give_word(&job->paths, join_path(job->folder, name));
    return job->paths.at[job->paths.count - 1];
}

bool give_up(Job *job, const char *format, ...)
{
    if (job->obstacle)
        return false;
    Draft draft;
    open_draft(&draft);
    va_list values;
    va_start(values, format);
    vfprintf(draft.stream, format, values);
    va_end(values);
    job->obstacle = close_draft(&draft);
    return false;
}

/* If such a name led to an ordinary file, the compiler would rename its output over the name. */
static bool names_a_stream(const char *output)
{
    return output && (has_prefix(output, "/dev/std") || has_prefix(output, "/dev/fd/") ||
                      has_prefix(output, "/proc/"));
}

bool run_held_back(Job *job, const char *program, const Words *words, const char *input)
{
    Streams streams = {input, job_file(job, "stdout"), job_file(job, "stderr")};
    if (names_a_stream(word_after(words, "-o")))
        streams.output = streams.errors = NULL;
    if (!was_interrupted(job->status))
        job->status = run_process(program, words, streams);
    return job->status == 0;
}

size_t held_back_size(Job *job)
{
    struct stat status;
    return stat(job_file(job, "stderr"), &status) == 0 ? (size_t)status.st_size : 0;
}

bool release_held_back(Job *job)
{
    print_file(job_file(job, "stderr"), stderr);
    return print_file(job_file(job, "stdout"), stdout);
}

static const char *cause_in(const char *messages)
{
    static const char *const labels[] = {"LLVM ERROR: ", "error: "};
    for (size_t i = 0; i < sizeof labels / sizeof labels[0]; i++) {
        const char *found = strstr(messages, labels[i]);
        if (found)
            return found + strlen(labels[i]);
    }
    return NULL;
}

bool give_up_quoting(Job *job, const char *what_failed, const char *errors)
{
    Bytes messages = load_file(errors);
    const char *cause = messages.data ? cause_in(messages.data) : NULL;
    if (cause) {
        /* The job's folder is gone when the user reads this, and would make each message a new one.
         */
        if (has_prefix(cause, job->folder))
            cause += strlen(job->folder) + 1;
        size_t length = strcspn(cause, "\n");
        give_up(job, "%s%s%.*s", what_failed, what_failed[0] ? ": " : "",
                length < MAX_QUOTED_LENGTH ? (int)length : MAX_QUOTED_LENGTH, cause);
    } else if (WIFSIGNALED(job->status)) {
        give_up(job, "%s: %s", what_failed, strsignal(WTERMSIG(job->status)));
    } else {
        give_up(job, "%s", what_failed[0] ? what_failed : "a step failed without a message");
    }
    free(messages.data);
    return false;
}

bool give_up_after_step(Job *job, const char *what_failed)
{
    return give_up_quoting(job, what_failed, job_file(job, "stderr"));
}
