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

char *find_cache_obstacle(const Words *command)
{
    static const char *const others[] = {"sccache", "buildcache", "distcc", "icecc"};
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++)
        if (goes_through(command, others[i]))
            return format_text("%s would keep or compile the code where wavefold cannot follow",
                               others[i]);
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
    if (from_environment)
        return must_have(strdup(from_environment));
    char *ccache =
        resolve_program(resolves_to(command->at[0], "ccache") ? command->at[0] : "ccache");
    Words query = {0};
    ADD_WORDS(&query, "ccache", "--get-config", "extra_files_to_hash");
    char *files = ccache ? output_of(ccache, &query, NULL) : NULL;
    free_words(&query);
    free(ccache);
    if (!files)
        return must_have(strdup(""));
    files[strcspn(files, "\n")] = '\0';
    return files;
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
