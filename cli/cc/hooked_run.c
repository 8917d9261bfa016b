/* Runs the user's command with the hook in place. */
#include "cc/hooked_run.h"

#include "cc/caches.h"
#include "cc/files.h"
#include "cc/hook/hook.h"
#include "cc/obstacle.h"
#include "cc/process.h"
#include "cc/user_command.h"
#include "cc/workspace.h"
#include "messages.h"
#include "paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HOOK_FILE "wavefold-hook.so"

typedef struct Launch {
    const Arguments *arguments;
    Words given;
    Words command; /* response files expanded */
    char *workspace;
    char *hook; /* a link in the workspace */
} Launch;

static bool takes_value(const Command *command, const char *name)
{
    Flag flag;
    for (size_t i = 0; command_flag_at(command, i, &flag); i++)
        if (strcmp(flag.name, name) == 0)
            return flag.value_name != NULL;
    return false;
}

static Words spell_options(const Arguments *arguments)
{
    Words words = {0};
    for (size_t i = 0; i < arguments->setting_count; i++) {
        const Setting *setting = &arguments->settings[i];
        bool has_value = takes_value(arguments->command, setting->name);
        give_word(&words,
                  format_text("--%s%s%s", setting->name, has_value ? "=" : "", setting->value));
    }
    return words;
}

/* Returns the obstacle, or NULL. */
static char *fill_workspace(Launch *launch)
{
    char *hook = find_own_file(HOOK_FILE);
    if (!hook)
        return format_text(HOOK_FILE " is missing from this installation");
    char *program = realpath("/proc/self/exe", NULL), *link = NULL;
    Words options = spell_options(launch->arguments);
    bool is_filled = (launch->workspace = create_workspace()) &&
                     (launch->hook = add_link(launch->workspace, HOOK_FILE, hook)) &&
                     (link = add_link(launch->workspace, WORKSPACE_PROGRAM, program)) &&
                     save_words(launch->workspace, WORKSPACE_OPTIONS, &options) &&
                     save_words(launch->workspace, WORKSPACE_COMMAND, &launch->command);
    char *obstacle =
        is_filled ? NULL : format_text("cannot write a temporary file: %s", strerror(errno));
    free_words(&options);
    free(link);
    free(program);
    free(hook);
    return obstacle;
}

static bool preload(const char *library)
{
    const char *earlier = getenv("LD_PRELOAD");
    char *list = format_text("%s %s", earlier ? earlier : "", library);
    bool is_set = setenv("LD_PRELOAD", list, 1) == 0;
    free(list);
    return is_set;
}

/* Clang runs a lone job inside the driver, unless it is to report on its processes.
 * -fno-integrated-cc1 would do too, but HIP makes symbol names from a hash of the flags. */
static bool ask_for_separate_jobs(const Launch *launch)
{
    if (getenv("CC_PRINT_PROC_STAT") || text_after(&launch->command, "-fproc-stat-report"))
        return true;
    char *report = join_path(launch->workspace, "processes.csv");
    bool is_set = setenv("CC_PRINT_PROC_STAT", "1", 1) == 0 &&
                  setenv("CC_PRINT_PROC_STAT_FILE", report, 1) == 0;
    free(report);
    return is_set;
}

static bool install_hook(const Launch *launch)
{
    if (getenv(WORKSPACE_VARIABLE))
        set_mark(getenv(WORKSPACE_VARIABLE), WORKSPACE_JOB_SEEN);
    bool saves_ir = flag_value(launch->arguments, "save-ir") != NULL;
    return join_ccache_key(launch->workspace, &launch->command, saves_ir) &&
           ask_for_separate_jobs(launch) && preload(launch->hook) &&
           setenv(WORKSPACE_VARIABLE, launch->workspace, 1) == 0;
}

static char *prepare(Launch *launch)
{
    char *obstacle = find_cache_obstacle(&launch->command);
    if (!obstacle)
        obstacle = fill_workspace(launch);
    if (!obstacle && !install_hook(launch))
        obstacle = format_text("cannot set the environment: %s", strerror(errno));
    return obstacle;
}

/* Code that no job got to optimize has no job to say so. */
static char *explain_missed_code(const Launch *launch)
{
    if (has_mark(launch->workspace, WORKSPACE_DEFERRED) &&
        !has_mark(launch->workspace, WORKSPACE_JOB_TAKEN))
        return format_text("the device code was left to its link, and '%s' ran no lld for it",
                           launch->given.at[0]);
    if (has_mark(launch->workspace, WORKSPACE_JOB_SEEN) ||
        !surely_compiles_for_device(&launch->command) || goes_through_ccache(&launch->command))
        return NULL;
    return format_text("'%s' started no job that wavefold could see; it must run a clang on this "
                       "machine that is linked to the shared C library",
                       launch->given.at[0]);
}

/* make would take the file for a success the next time. */
static void remove_output(const Words *command)
{
    const char *output = named_output(command);
    if (output && !is_standard_stream(output) && is_ordinary_file(output))
        unlink(output);
}

/* Returns the status that waitpid gave, and in `is_refused` whether --require overrules it. */
static int run_command(Launch *launch, bool *is_refused)
{
    char *obstacle = prepare(launch);
    int status = run_process(launch->given.at[0], &launch->given, (Streams){0});
    if (!obstacle)
        obstacle = explain_missed_code(launch);
    if (obstacle && status == 0) {
        report_obstacle(launch->arguments, NULL, obstacle);
        *is_refused = is_required(launch->arguments);
    }
    free(obstacle);
    return status;
}

static int launch_with(const Arguments *arguments)
{
    Launch launch = {.arguments = arguments};
    add_words(&launch.given, arguments->inputs, arguments->input_count);
    launch.command = expand_response_files(&launch.given);
    if (launch.command.count == 0 || !may_involve_device(&launch.command))
        become(launch.given.at[0], &launch.given);

    bool is_refused = false;
    int status = run_command(&launch, &is_refused);
    if (is_refused)
        remove_output(&launch.command);
    if (launch.workspace)
        remove_workspace(launch.workspace);
    free(launch.workspace);
    free(launch.hook);
    free_words(&launch.command);
    free_words(&launch.given);
    return is_refused ? STATUS_ERROR : end_like(status);
}

/* Under another `wavefold cc`, as when a CMake target and its project both name one, this one takes
 * over. The other's options come last, and so prevail. */
int launch(const Arguments *arguments)
{
    const char *outer = getenv(WORKSPACE_VARIABLE);
    if (!outer)
        return launch_with(arguments);
    Words words = spell_options(arguments), inherited = load_words(outer, WORKSPACE_OPTIONS);
    add_all_words(&words, &inherited);
    add_word(&words, "--");
    add_words(&words, arguments->inputs, arguments->input_count);
    Arguments joined;
    int status = parse_arguments(&joined, arguments->command, words.at, words.count)
                     ? launch_with(&joined)
                     : STATUS_ERROR;
    free_arguments(&joined);
    free_words(&inherited);
    free_words(&words);
    return status;
}
