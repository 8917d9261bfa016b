/* Running the compiler and its jobs, and ending as they did. */
#include "cc/process.h"

#include "cc/files.h"
#include "jobs.h"
#include "messages.h"
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    INTERRUPT_COUNT = 4,
    SHELL_SIGNAL_BASE = 128
};

static const int interrupts[INTERRUPT_COUNT] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
static volatile sig_atomic_t awaited_child;

_Noreturn void become(const char *program, const Words *words)
{
    /* The program ignores these two, and the compiler would inherit that. */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    execvp(program, words->at);
    print_error("cannot run '%s': %s", program, strerror(errno));
    _exit(STATUS_ERROR);
}

static void redirect(int descriptor, const char *path, int mode)
{
    if (!path)
        return;
    int opened = open(path, mode, S_IRUSR | S_IWUSR);
    if (opened < 0 || dup2(opened, descriptor) < 0)
        _exit(STATUS_ERROR);
    if (opened != descriptor)
        close(opened);
}

static void forward_signal(int number)
{
    kill(awaited_child, number);
}

static int await(pid_t child)
{
    awaited_child = child;
    struct sigaction forwarding = {.sa_handler = forward_signal, .sa_flags = SA_RESTART};
    struct sigaction earlier[INTERRUPT_COUNT];
    for (size_t i = 0; i < INTERRUPT_COUNT; i++)
        sigaction(interrupts[i], &forwarding, &earlier[i]);
    int status;
    if (waitpid(child, &status, 0) < 0)
        status = SIGKILL;
    for (size_t i = 0; i < INTERRUPT_COUNT; i++)
        sigaction(interrupts[i], &earlier[i], NULL);
    return status;
}

int run_process(const char *program, const Words *words, Streams streams)
{
    pid_t child = fork_dependent();
    if (child != 0)
        return await(child);
    redirect(STDIN_FILENO, streams.input, O_RDONLY);
    redirect(STDOUT_FILENO, streams.output, O_WRONLY | O_CREAT | O_APPEND);
    redirect(STDERR_FILENO, streams.errors, O_WRONLY | O_CREAT | O_APPEND);
    become(program, words);
}

char *output_of(const char *program, const Words *words, const char *variable)
{
    int ends[2];
    if (pipe(ends) != 0)
        return NULL;
    pid_t child = fork_dependent();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
        redirect(STDERR_FILENO, "/dev/null", O_WRONLY);
        if (variable)
            setenv(variable, "1", 1);
        become(program, words);
    }
    close(ends[1]);
    Draft draft;
    open_draft(&draft);
    char buffer[BUFSIZ];
    for (ssize_t size; (size = read(ends[0], buffer, sizeof buffer)) > 0;)
        fwrite(buffer, 1, (size_t)size, draft.stream);
    close(ends[0]);
    char *text = close_draft(&draft);
    if (await(child) == 0)
        return text;
    free(text);
    return NULL;
}

char *program_of(pid_t process)
{
    char *link = format_text("/proc/%ld/exe", (long)process), *program = realpath(link, NULL);
    free(link);
    return program;
}

pid_t parent_of(pid_t process)
{
    static const char label[] = "\nPPid:";
    char *path = format_text("/proc/%ld/status", (long)process);
    Bytes status = load_file(path);
    const char *line = status.data ? strstr(status.data, label) : NULL;
    pid_t parent = line ? (pid_t)strtol(line + strlen(label), NULL, 10) : 0;
    free(status.data);
    free(path);
    return parent;
}

bool was_interrupted(int status)
{
    for (size_t i = 0; WIFSIGNALED(status) && i < INTERRUPT_COUNT; i++)
        if (WTERMSIG(status) == interrupts[i])
            return true;
    return false;
}

bool exited_with(int status, int code)
{
    return WIFEXITED(status) && WEXITSTATUS(status) == code;
}

int end_like(int status)
{
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status);
    /* The child's core file is the one that tells something. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(WTERMSIG(status), SIG_DFL);
    raise(WTERMSIG(status));
    return SHELL_SIGNAL_BASE + WTERMSIG(status);
}
