/* `--step=job`: decides what becomes of a job that the hook handed over. Whatever goes wrong, the
 * job then runs as it was given, so that the diagnostics and the exit status are the compiler's. */
#include "cc/dispatch.h"

#include "cc/hook/hook.h"
#include "cc/link.h"
#include "cc/obstacle.h"
#include "cc/split_job.h"
#include "cc/workspace.h"
#include "paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Clang's driver takes any other failure of a job for a crash. */
enum {
    STATUS_JOB_FAILED = 1
};

static bool read_workspace(Job *job, const Command *command)
{
    set_mark(job->workspace, WORKSPACE_JOB_SEEN);
    job->command = load_words(job->workspace, WORKSPACE_COMMAND);
    job->flags = load_words(job->workspace, WORKSPACE_OPTIONS);
    return parse_arguments(&job->options, command, job->flags.at, job->flags.count) &&
           job->command.count > 0;
}

static bool create_folder(Job *job)
{
    job->folder = join_path(job->workspace, "job-XXXXXX");
    return mkdtemp(job->folder) ||
           give_up(job, "cannot write a temporary file: %s", strerror(errno));
}

static void free_job(Job *job)
{
    free_arguments(&job->options);
    Words *lists[] = {&job->given, &job->words, &job->command, &job->flags, &job->paths};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++)
        free_words(lists[i]);
    free(job->workspace);
    free(job->folder);
    free(job->obstacle);
}

static int take_over(Job *job, bool (*run_in_halves)(Job *))
{
    /* The compilers that this job starts are not to come back here. */
    unsetenv(WORKSPACE_VARIABLE);
    set_mark(job->workspace, WORKSPACE_JOB_TAKEN);
    bool is_done = create_folder(job) && run_in_halves(job);
    if (is_done && !release_held_back(job)) {
        print_error("cannot write to stdout: %s", strerror(errno));
        return STATUS_JOB_FAILED;
    }
    if (!is_done && !was_interrupted(job->status))
        job->status = run_process(job->program, &job->given, (Streams){.input = job->input});
    /* If the job fails by itself too, the fault is not ours to explain. */
    if (job->status != 0 || !job->obstacle)
        return end_like(job->status);
    report_obstacle(&job->options, job->workspace, job->obstacle);
    return is_required(&job->options) ? STATUS_JOB_FAILED : STATUS_SUCCESS;
}

int dispatch_job(const Arguments *arguments)
{
    const char *workspace = getenv(WORKSPACE_VARIABLE);
    if (arguments->input_count < 2 || !workspace) {
        print_error("--step is for the processes that 'wavefold cc' starts");
        return STATUS_ERROR;
    }
    Job job = {.program = arguments->inputs[0], .workspace = must_have(strdup(workspace))};
    add_words(&job.given, arguments->inputs + 1, arguments->input_count - 1);
    job.words = expand_response_files(&job.given);
    if (!read_workspace(&job, arguments->command))
        become(job.program, &job.given);

    bool is_compile = is_device_compile(&job);
    if (is_compile && is_at_level_0(&job)) {
        report_level_0(&job.options, job.workspace);
        become(job.program, &job.given);
    }
    if (is_compile && is_left_to_link(&job))
        defer_to_link(&job);
    if (is_compile ? writes_unoptimized_ir(&job) : !is_device_link(&job))
        become(job.program, &job.given);
    int status = take_over(&job, is_compile ? compile_in_halves : link_in_halves);
    free_job(&job);
    return status;
}
