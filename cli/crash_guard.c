/* Turns a crash, a fatal error or a runaway of LLVM into a message and STATUS_ERROR. */
#include "crash_guard.h"

#include "command.h"

#include <llvm-c/ErrorHandling.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef WAVEFOLD_SANITIZED
static const bool is_sanitized = true;
#else
static const bool is_sanitized = false;
#endif

enum {
    /* Sound bitcode needs under a tenth of each allowance. */
    BASE_SECONDS = 10,
    BYTES_PER_SECOND = 100 * 1000,
    BASE_MEMORY = 1 << 30,
    MEMORY_PER_BYTE = 1000,
    FATAL_SIGNAL_COUNT = 7
};

static const int fatal_signals[FATAL_SIGNAL_COUNT] = {SIGSEGV, SIGBUS,  SIGILL,   SIGFPE,
                                                      SIGABRT, SIGTRAP, SIGVTALRM};
static struct sigaction earlier_actions[FATAL_SIGNAL_COUNT];
static struct rlimit earlier_memory_limit;
static char input_name[1024];
static const char *volatile diagnosis = "";

static void write_text(const char *text)
{
    if (write(STDERR_FILENO, text, strlen(text)) < 0)
        _exit(STATUS_ERROR);
}

/* Safe in a signal handler, and on a corrupted heap. */
static void give_up(const char *reason)
{
    const char *pieces[] = {"wavefold: error: ", input_name, ": ", diagnosis, " (", reason, ")\n"};
    for (size_t i = 0; i < sizeof pieces / sizeof pieces[0]; i++)
        write_text(pieces[i]);
    _exit(STATUS_ERROR);
}

static void on_fatal_signal(int number)
{
    give_up(number == SIGVTALRM ? "LLVM's reader does not finish"
            : number == SIGABRT ? "aborted"
                                : "crashed");
}

static void catch_fatal_signals(void)
{
    /* Deeply nested input overflows the ordinary stack. */
    static char handler_stack[1 << 16];
    if (!is_sanitized)
        sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = SA_ONSTACK};
    for (int i = 0; i < FATAL_SIGNAL_COUNT; i++)
        sigaction(fatal_signals[i], &action, &earlier_actions[i]);
    LLVMResetFatalErrorHandler();
    LLVMInstallFatalErrorHandler(give_up);
}

static void limit_time(size_t seconds)
{
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = (time_t)seconds}, NULL);
}

static void limit_memory(rlim_t bytes)
{
    struct rlimit limit = earlier_memory_limit;
    if (!is_sanitized && bytes < limit.rlim_cur) {
        limit.rlim_cur = bytes;
        setrlimit(RLIMIT_DATA, &limit);
    }
}

void begin_reading(const char *name, size_t size, bool is_bitcode)
{
    static size_t bytes_so_far; /* earlier modules may still be in memory */
    bytes_so_far += size;
    snprintf(input_name, sizeof input_name, "%s", name);
    diagnosis = is_bitcode ? "damaged bitcode, which LLVM cannot read"
                           : "invalid or too deeply nested IR, which LLVM cannot read";
    catch_fatal_signals();
    getrlimit(RLIMIT_DATA, &earlier_memory_limit);
    if (is_bitcode) {
        limit_time(BASE_SECONDS + size / BYTES_PER_SECOND);
        limit_memory(BASE_MEMORY + (rlim_t)bytes_so_far * MEMORY_PER_BYTE);
    }
}

void end_reading(void)
{
    limit_time(0);
    setrlimit(RLIMIT_DATA, &earlier_memory_limit);
    diagnosis = "cannot go on: the input is damaged, memory ran out, or wavefold has a bug";
    /* A sanitizer's own report says more. */
    for (int i = 0; is_sanitized && i < FATAL_SIGNAL_COUNT; i++)
        sigaction(fatal_signals[i], &earlier_actions[i], NULL);
}
