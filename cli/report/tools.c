/* Finds and runs the user's llc, llvm-mc and opt. */
#define _GNU_SOURCE /* NOLINT: for dladdr */
#include "report/tools.h"

#include "jobs.h"
#include "messages.h"
#include "paths.h"
#include "retarget.h"

#include <dlfcn.h>
#include <errno.h>
#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>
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

char *find_program(const char *name)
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

/* Where the installation that holds the libLLVM in use would have a tool, or NULL if LLVM is linked
 * in. The caller frees it. */
static char *tool_beside_library(const char *name)
{
    void *symbol = dlsym(RTLD_DEFAULT, "LLVMGetVersion");
    Dl_info library;
    char *path = symbol && dladdr(symbol, &library) ? realpath(library.dli_fname, NULL) : NULL;
    char *relative = join_path("../bin", name);
    char *tool = path && strstr(last_component(path), ".so") ? sibling_path(path, relative) : NULL;
    free(relative);
    free(path);
    return tool;
}

char *find_tool(const char *name, const char *chosen)
{
    if (chosen && chosen[0]) {
        char *path = find_program(chosen);
        if (!path)
            print_error("--%s: there is no program '%s'", name, chosen);
        return path;
    }
    char *beside_library = tool_beside_library(name);
    char *versioned = format_text("%s-%u", name, wavefold_llvm_major());
    /* Another version's compiler may not read the IR, but its disassembler reads the code. */
    bool is_own_fit =
        wavefold_llvm_major() == LLVM_VERSION_MAJOR || strcmp(name, "llvm-objdump") == 0;
    char *own = is_own_fit ? join_path(LLVM_TOOLS_DIR, name) : NULL;
    /* A plain llc is often older than the IR that this build writes, so it comes last. */
    const char *candidates[] = {beside_library, versioned, own, name};
    char *path = NULL;
    for (size_t i = 0; !path && i < sizeof candidates / sizeof candidates[0]; i++)
        path = candidates[i] ? find_program(candidates[i]) : NULL;
    if (!path)
        print_error("neither %s nor %s is on the PATH; install LLVM's tools or pass --%s=PROGRAM",
                    versioned, name, name);
    free(beside_library);
    free(versioned);
    free(own);
    return path;
}

char *find_tool_beside(const char *llc, const char *name)
{
    /* Distributions install llc-N and llvm-mc-N, or link them to a folder of that version. */
    const char *file = last_component(llc);
    bool has_plain_name = strncmp(file, "llc", strlen("llc")) == 0;
    char *versioned = format_text("%s%s", name, has_plain_name ? file + strlen("llc") : "");
    char *target = realpath(llc, NULL);
    char *candidates[] = {sibling_path(llc, versioned), sibling_path(target ? target : llc, name)};
    char *path = NULL;
    for (size_t i = 0; i < sizeof candidates / sizeof candidates[0]; i++) {
        if (!path && is_program(candidates[i]))
            path = candidates[i];
        else
            free(candidates[i]);
    }
    free(target);
    free(versioned);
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

/* The first line that names an error, else the first line unless that only opens a dump. */
static const char *telling_line(const char *messages)
{
    const char *found = strstr(messages, "LLVM ERROR: ");
    if (!found)
        found = strstr(messages, "error: ");
    if (found)
        return found;
    bool is_dump = strncmp(messages, "PLEASE ", strlen("PLEASE ")) == 0 ||
                   strncmp(messages, "*** ", strlen("*** ")) == 0;
    return is_dump ? "" : messages;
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

ToolRun run_tool(const char *const *words, const char *input, unsigned seconds)
{
    FILE *streams[3] = {open_scratch_file(), open_scratch_file(), open_scratch_file()};
    bool prepared = fputs(input, streams[0]) >= 0 && fflush(streams[0]) == 0 &&
                    lseek(fileno(streams[0]), 0, SEEK_SET) == 0;
    char *failure = prepared ? run_on_streams(words, streams, seconds)
                             : format_text("cannot write a temporary file: %s", strerror(errno));
    ToolRun run = {failure, read_back(streams[1]), read_back(streams[2])};
    for (int i = 0; i < 3; i++)
        fclose(streams[i]);
    return run;
}

/* The back end takes some settings from its own -mcpu rather than from each function. */
static char *processor_of(LLVMModuleRef module)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        char *processor = function_attribute(function, "target-cpu");
        if (processor[0] && !LLVMIsDeclaration(function))
            return processor;
        free(processor);
    }
    return must_have(strdup(""));
}

ToolRun run_tool_on_module(const char *const *words, LLVMModuleRef module, unsigned seconds)
{
    size_t count = 1;
    while (words[count])
        count++;
    char *processor = processor_of(module), *flag = format_text("-mcpu=%s", processor);
    const char **all_words = must_have(calloc(count + 2, sizeof *all_words));
    memcpy(all_words, words, count * sizeof *all_words);
    all_words[count] = processor[0] ? flag : NULL;
    char *text = LLVMPrintModuleToString(module);
    ToolRun run = run_tool(all_words, text, seconds);
    if (run.failure && !processor[0]) {
        char *bare = run.failure;
        run.failure = format_text("%s (the module names no processor; pass -mcpu)", bare);
        free(bare);
    }
    LLVMDisposeMessage(text);
    free(all_words);
    free(flag);
    free(processor);
    return run;
}

void free_tool_run(ToolRun *run)
{
    free(run->failure);
    free(run->output.data);
    free(run->messages.data);
}
