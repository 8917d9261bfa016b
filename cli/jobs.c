/* Runs one job for each input, in parallel. */
#include "jobs.h"

#include "documents.h"
#include "messages.h"
#include "output.h"
#include "paths.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    MAX_PARALLELISM = 256
};

typedef struct Worker {
    pid_t pid;
    size_t input;
    FILE *result; /* NULL while idle */
    FILE *messages;
} Worker;

typedef struct Pool {
    const InputList *inputs;
    Job job;
    const void *context;
    Worker workers[MAX_PARALLELISM];
    size_t started;
    size_t finished;
    json_t *outcomes;
} Pool;

bool parallelism_from(const Arguments *arguments, unsigned *parallelism)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    uint64_t count = cores < 1 ? 1 : cores > MAX_PARALLELISM ? MAX_PARALLELISM : (uint64_t)cores;
    bool valid = flag_number(arguments, "j", 1, MAX_PARALLELISM, &count);
    *parallelism = (unsigned)count;
    return valid;
}

static _Noreturn void stop(const char *action)
{
    print_error("cannot %s: %s", action, strerror(errno));
    _exit(STATUS_ERROR);
}

pid_t fork_dependent(void)
{
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL); /* if it was ignored, exit statuses would be lost */
    pid_t parent = getpid(), child = fork();
    if (child < 0)
        stop("start a process");
#ifdef __linux__
    if (child == 0)
        prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    if (child == 0 && getppid() != parent)
        _exit(STATUS_ERROR);
    return child;
}

FILE *open_scratch_file(void)
{
    /* tmpfile would ignore TMPDIR. */
    const char *folder = getenv("TMPDIR");
    char *path = join_path(folder && is_folder(folder) ? folder : "/tmp", "wavefold-XXXXXX");
    sigset_t earlier = hold_signals();
    int descriptor = mkstemp(path);
    FILE *file = descriptor >= 0 && unlink(path) == 0 ? fdopen(descriptor, "w+") : NULL;
    if (!file)
        stop("create a temporary file");
    release_signals(earlier);
    free(path);
    return file;
}

static _Noreturn void work(const Pool *pool, const Worker *worker)
{
    dup2(fileno(worker->messages), STDERR_FILENO);
    json_t *result = pool->job(&pool->inputs->files[worker->input], pool->context);
    if (result && (json_dumpf(result, worker->result, JSON_COMPACT) || fflush(worker->result)))
        stop("write a temporary file");
    _exit(result ? STATUS_SUCCESS : STATUS_ERROR);
}

static void start_job(Pool *pool)
{
    Worker *worker = pool->workers;
    while (worker->result)
        worker++;
    *worker = (Worker){0, pool->started++, open_scratch_file(), open_scratch_file()};
    worker->pid = fork_dependent();
    if (worker->pid == 0)
        work(pool, worker);
}

static json_t *outcome_of(const Worker *worker, int status, const char *path)
{
    static const char prefix[] = "wavefold: error: ";
    Bytes messages = read_back(worker->messages);
    fputs(messages.data, stderr);
    json_t *result = status == 0 && fseek(worker->result, 0, SEEK_SET) == 0
                         ? json_loadf(worker->result, 0, NULL)
                         : NULL;
    json_t *outcome;
    if (result) {
        outcome = json_pack("{s:o}", "result", result);
    } else if (WIFEXITED(status) && messages.size) {
        size_t skipped = strncmp(messages.data, prefix, strlen(prefix)) == 0 ? strlen(prefix) : 0;
        size_t length = messages.size - skipped - has_suffix(messages.data + skipped, "\n");
        outcome = json_pack("{s:o}", "error", json_from_bytes(messages.data + skipped, length));
    } else {
        const char *cause = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "no result";
        print_error("%s: its process ended: %s", path, cause);
        outcome = json_pack("{s:s}", "error", cause);
    }
    free(messages.data);
    return outcome;
}

static void finish_a_job(Pool *pool)
{
    bool shows_progress = pool->inputs->count > 1 && isatty(STDERR_FILENO);
    if (shows_progress)
        fprintf(stderr, "%zu of %zu inputs done", pool->finished, pool->inputs->count);
    int status;
    pid_t pid = wait(&status);
    if (pid < 0)
        stop("wait for a process");
    if (shows_progress)
        fputs("\r\033[K", stderr);

    for (Worker *worker = pool->workers; worker < pool->workers + MAX_PARALLELISM; worker++) {
        if (!worker->result || worker->pid != pid)
            continue;
        json_array_set_new(pool->outcomes, worker->input,
                           outcome_of(worker, status, pool->inputs->files[worker->input].path));
        fclose(worker->result);
        fclose(worker->messages);
        worker->result = NULL;
        pool->finished++;
    }
}

json_t *run_jobs(const InputList *inputs, unsigned parallelism, Job job, const void *context)
{
    Pool pool = {.inputs = inputs, .job = job, .context = context, .outcomes = json_array()};
    for (size_t i = 0; i < inputs->count; i++)
        json_array_append_new(pool.outcomes, json_null());
    while (pool.finished < inputs->count) {
        if (pool.started < inputs->count && pool.started - pool.finished < parallelism)
            start_job(&pool);
        else
            finish_a_job(&pool);
    }
    return pool.outcomes;
}
