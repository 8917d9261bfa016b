/* Preloaded into the user's compiler. Clang's driver and linker wrapper start every job with
 * posix_spawn, and this hands the jobs that may generate device code to `wavefold cc --step=job`.
 * So the real driver still does all the rest, however deep under scripts and caches it runs. */
#include "hook.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The third and the fourth are the file actions and the attributes, which only pass through. */
typedef int Spawn(pid_t *, const char *, const void *, const void *, char *const[], char *const[]);

__attribute__((visibility("default"))) Spawn posix_spawn;

/* A long job comes as one response file. A missing program is the driver's to report. */
static bool may_generate_code(const char *path, char *const words[])
{
    const char *name = strrchr(path, '/');
    if (!name || !words[0] || !words[1])
        return false;
    bool is_clang_job = strncmp(words[1], "-cc1", strlen("-cc1")) == 0 || words[1][0] == '@';
    return (is_clang_job || strstr(name, "lld")) && access(path, X_OK) == 0;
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

int posix_spawn(pid_t *child, const char *path, const void *actions, const void *attributes,
                char *const words[], char *const environment[])
{
    void *symbol = dlsym(RTLD_NEXT, "posix_spawn");
    if (!symbol)
        return ENOSYS;
    Spawn *spawn;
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
