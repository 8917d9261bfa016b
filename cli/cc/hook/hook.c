/* Preloaded into the user's compiler. Clang's driver and linker wrapper start every job with
 * posix_spawn, and this hands the jobs that may generate device code to `wavefold cc --step=job`.
 * So the real driver still does all the rest, however deep under scripts and caches it runs. */
#include "hook.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int (*Spawn)(pid_t *, const char *, const posix_spawn_file_actions_t *,
                     const posix_spawnattr_t *, char *const[], char *const[]);

/* A long job comes as one response file. */
static bool may_generate_code(const char *path, char *const words[])
{
    if (!words[0] || !words[1])
        return false;
    const char *slash = strrchr(path, '/');
    return strncmp(words[1], "-cc1", strlen("-cc1")) == 0 || words[1][0] == '@' ||
           strstr(slash ? slash : path, "lld");
}

/* The caller frees the result. NULL when out of memory. */
static char **divert(char *program, const char *path, char *const words[])
{
    char *prefix[] = {program, "cc", "--step=job", "--", (char *)path};
    size_t prefix_count = sizeof prefix / sizeof prefix[0], count = 0;
    while (words[count])
        count++;
    char **diverted = calloc(prefix_count + count + 1, sizeof *diverted);
    if (diverted) {
        memcpy(diverted, prefix, sizeof prefix);
        memcpy(diverted + prefix_count, words, count * sizeof *words);
    }
    return diverted;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
__attribute__((visibility("default"))) int
posix_spawn(pid_t *child, const char *path, const posix_spawn_file_actions_t *actions,
            const posix_spawnattr_t *attributes, char *const words[], char *const environment[])
{
    void *symbol = dlsym(RTLD_NEXT, "posix_spawn");
    if (!symbol)
        return ENOSYS;
    Spawn spawn;
    memcpy(&spawn, &symbol, sizeof symbol);

    const char *workspace = getenv(WORKSPACE_VARIABLE);
    if (workspace && may_generate_code(path, words)) {
        char program[PATH_MAX];
        (void)snprintf(program, sizeof program, "%s/" WORKSPACE_PROGRAM, workspace);
        char **diverted = divert(program, path, words);
        bool is_started =
            diverted && spawn(child, program, actions, attributes, diverted, environment) == 0;
        free(diverted);
        if (is_started)
            return 0;
    }
    return spawn(child, path, actions, attributes, words, environment);
}
