/* Finds and runs the user's llc and opt. */
#include "report/tools.h"

#include "jobs.h"
#include "messages.h"
#include "paths.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_QUOTED_LENGTH = 300
};

static bool is_program(const char *path)
{
    return access(path, X_OK) == 0 && !is_folder(path);
}

static char *find_program(const char *name)
{
    if (strchr(name, '/'))
        return is_program(name) ? must_have(strdup(name)) : NULL;
    const char *search_path = getenv("PATH");
    char *folders = must_have(strdup(search_path ? search_path : "")), *rest, *path = NULL;
    for (char *folder = strtok_r(folders, ":", &rest); folder;
         folder = strtok_r(NULL, ":", &rest)) {
        path = join_path(folder, name);
        if (is_program(path))
            break;
        free(path);
        path = NULL;
    }
    free(folders);
    return path;
}

char *find_tool(const char *name, const char *chosen)
{
    if (chosen && chosen[0]) {
        char *path = find_program(chosen);
        if (!path)
            print_error("--%s: there is no program '%s'", name, chosen);
        return path;
    }
    /* A plain llc is often older than the IR that this build writes, so it comes last. */
    char *versioned = format_text("%s-%u", name, wavefold_llvm_major());
    char *beside_llvm = join_path(LLVM_TOOLS_DIR, name);
    const char *candidates[] = {versioned, beside_llvm, name};
    char *path = NULL;
    for (size_t i = 0; !path && i < sizeof candidates / sizeof candidates[0]; i++)
        path = find_program(candidates[i]);
    if (!path)
        print_error("neither %s nor %s is on the PATH; install LLVM's tools or pass --%s=PROGRAM",
                    versioned, name, name);
    free(versioned);
    free(beside_llvm);
    return path;
}

static _Noreturn void become_tool(const char *const *words, FILE *const streams[3],
                                  unsigned seconds)
{
    for (int descriptor = 0; descriptor < 3; descriptor++)
        dup2(fileno(streams[descriptor]), descriptor);
    /* Naming the frames of a crash takes LLVM seconds, and nobody reads them here. */
    setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 0);
    signal(SIGPIPE, SIG_DFL);
    alarm(seconds);
    execv(words[0], (char *const *)words);
    fprintf(stderr, "%s\n", strerror(errno));
    _exit(STATUS_ERROR);
}

/* The first line that names an error, else the first line unless that only opens a stack dump. */
static const char *telling_line(const char *messages)
{
    const char *found = strstr(messages, "LLVM ERROR: ");
    if (!found)
        found = strstr(messages, "error: ");
    return found ? found : strncmp(messages, "PLEASE ", strlen("PLEASE ")) == 0 ? "" : messages;
}

static char *explain_failure(const char *tool, int status, FILE *errors, unsigned seconds)
{
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return format_text("%s did not finish in %u s; see --timeout", tool, seconds);
    Bytes messages = read_back(errors);
    const char *line = telling_line(messages.data);
    size_t length = strcspn(line, "\n");
    char *end = WIFSIGNALED(status) ? format_text("crashed (%s)", strsignal(WTERMSIG(status)))
                                    : format_text("exited with status %d", WEXITSTATUS(status));
    char *explanation =
        format_text("%s %s%s%.*s", tool, end, length ? ": " : "",
                    length < MAX_QUOTED_LENGTH ? (int)length : MAX_QUOTED_LENGTH, line);
    free(end);
    free(messages.data);
    return explanation;
}

static char *run_on_streams(const char *const *words, FILE *const streams[3], unsigned seconds)
{
    pid_t pid = fork_dependent();
    if (pid == 0)
        become_tool(words, streams, seconds);
    int status;
    if (waitpid(pid, &status, 0) < 0)
        return format_text("cannot wait for %s: %s", words[0], strerror(errno));
    return status ? explain_failure(last_component(words[0]), status, streams[2], seconds) : NULL;
}

char *run_tool(const char *const *words, const char *input, unsigned seconds, Bytes *output)
{
    FILE *streams[3] = {open_scratch_file(), open_scratch_file(), open_scratch_file()};
    bool prepared = fputs(input, streams[0]) >= 0 && fflush(streams[0]) == 0 &&
                    lseek(fileno(streams[0]), 0, SEEK_SET) == 0;
    char *failure = prepared ? run_on_streams(words, streams, seconds)
                             : format_text("cannot write a temporary file: %s", strerror(errno));
    *output = failure ? (Bytes){NULL, 0} : read_back(streams[1]);
    for (int i = 0; i < 3; i++)
        fclose(streams[i]);
    return failure;
}
