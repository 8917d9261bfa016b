/* Child processes and their time limits. */
#include "process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* Of processor time, so that a busy machine causes no false alarm. */
enum {
    TIME_LIMIT_SECONDS = 10
};

const char out_of_time[] = "ran out of time";

static void insist(bool succeeded)
{
    if (succeeded)
        return;
    perror("wavefold-fuzz");
    exit(2);
}

void *shared_memory(size_t size)
{
    int zeros = open("/dev/zero", O_RDWR);
    insist(zeros >= 0);
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, zeros, 0);
    insist(memory != MAP_FAILED);
    close(zeros);
    return memory;
}

void restart_time_limit(void)
{
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = TIME_LIMIT_SECONDS}, NULL);
}

void cancel_time_limit(void)
{
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
}

static pid_t start_child(void)
{
    (void)fflush(NULL);
    pid_t child = fork();
    insist(child >= 0);
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        restart_time_limit();
    }
    return child;
}

static const char *wait_for(pid_t child)
{
    int status = 0;
    insist(waitpid(child, &status, 0) == child);
    if (WIFSIGNALED(status))
        return WTERMSIG(status) == SIGPROF ? out_of_time : "crashed";
    return WEXITSTATUS(status) == 0 ? NULL : "exited with an error";
}

const char *run_isolated(void (*work)(void *context), void *context, bool quiet)
{
    pid_t child = start_child();
    if (child != 0)
        return wait_for(child);
    if (quiet)
        must_have(freopen("/dev/null", "w", stderr));
    work(context);
    /* A sanitizer looks for leaks in exit, which is too slow for the many quiet runs. */
    (quiet ? _exit : exit)(0);
}
