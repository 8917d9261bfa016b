/* Keeps compiler caches from giving an object that another wavefold, or none, made. */
#include "cc/caches.h"

#include "cc/files.h"
#include "cc/hook/hook.h"
#include "cc/process.h"
#include "cc/workspace.h"
#include "messages.h"
#include "paths.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A link may give a cache the compiler's name. */
static bool resolves_to(const char *program, const char *name)
{
    char *path = program ? resolve_program(program) : NULL;
    bool is_named = path && strcmp(last_component(path), name) == 0;
    free(path);
    return is_named;
}

/* hipcc puts this variable in front of clang. */
static bool goes_through(const Words *command, const char *name)
{
    return resolves_to(command->at[0], name) || resolves_to(getenv("HIP_CLANG_LAUNCHER"), name);
}

static bool runs_under_ccache(void)
{
    bool is_found = false;
    for (pid_t process = getppid(); process > 0 && !is_found; process = parent_of(process)) {
        char *program = program_of(process);
        is_found = program && strcmp(last_component(program), "ccache") == 0;
        free(program);
    }
    return is_found;
}

/* Empty if there is no ccache. The caller frees it. */
static char *ccache_setting(const Words *command, const char *name)
{
    char *ccache =
        resolve_program(resolves_to(command->at[0], "ccache") ? command->at[0] : "ccache");
    Words query = {0};
    ADD_WORDS(&query, "ccache", "--get-config", name);
    char *value = ccache ? output_of(ccache, &query, NULL) : NULL;
    free_words(&query);
    free(ccache);
    if (!value)
        return must_have(strdup(""));
    value[strcspn(value, "\n")] = '\0';
    return value;
}

/* The programs that ccache runs on the way to the compiler. */
static Words programs_behind_ccache(const Words *command)
{
    Words programs = {0};
    if (!goes_through_ccache(command))
        return programs;
    if (command->count > 1)
        add_word(&programs, command->at[1]);
    char *prefix = ccache_setting(command, "prefix_command"), *rest;
    for (char *word = strtok_r(prefix, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        add_word(&programs, word);
    free(prefix);
    return programs;
}

/* The name of one that the command goes through, or NULL. */
static const char *find_other_launcher(const Words *command)
{
    static const char *const others[] = {"sccache", "buildcache", "distcc", "icecc"};
    Words behind = programs_behind_ccache(command);
    const char *found = NULL;
    for (size_t i = 0; !found && i < sizeof others / sizeof others[0]; i++) {
        bool is_used = goes_through(command, others[i]);
        for (size_t j = 0; j < behind.count; j++)
            is_used |= resolves_to(behind.at[j], others[i]);
        found = is_used ? others[i] : NULL;
    }
    free_words(&behind);
    return found;
}

char *find_cache_obstacle(const Words *command)
{
    const char *other = find_other_launcher(command);
    if (other)
        return format_text("%s would keep or compile the code where wavefold cannot follow", other);
    /* It sets this for a compiler whose result it is going to store. */
    if (getenv("CCACHE_DISABLE") && runs_under_ccache())
        return format_text("ccache would store the object under a key that leaves out wavefold or "
                           "the compiler; write 'wavefold cc ccache COMPILER'");
    return NULL;
}

bool goes_through_ccache(const Words *command)
{
    return goes_through(command, "ccache");
}

/* The variable that we set hides ccache's configuration files, so their list is carried over. */
static char *files_that_ccache_hashes(const Words *command)
{
    const char *from_environment = getenv("CCACHE_EXTRAFILES");
    return from_environment ? must_have(strdup(from_environment))
                            : ccache_setting(command, "extra_files_to_hash");
}

bool join_ccache_key(const char *workspace, const Words *command, bool must_compile)
{
    char *rules = find_own_file("wavefold-program.so");
    char *link = add_link(workspace, "program.so", rules);
    char *earlier = files_that_ccache_hashes(command);
    char *files = format_text("%s/" WORKSPACE_PROGRAM ":%s/" WORKSPACE_OPTIONS ":%s:%s", workspace,
                              workspace, link ? link : "", earlier);
    bool is_joined = setenv("CCACHE_EXTRAFILES", files, 1) == 0 &&
                     (!must_compile || setenv("CCACHE_RECACHE", "1", 1) == 0);
    free(files);
    free(earlier);
    free(link);
    free(rules);
    return is_joined;
}
