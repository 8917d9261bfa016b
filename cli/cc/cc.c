/* `wavefold cc`: runs the user's compiler, with wavefold between its optimizer and its back end.
 *
 * hooked_run.c runs the command with hook/ preloaded. The hook starts this command again for each
 * of the compiler's jobs (dispatch.c), which is split in two (split_job.c, link.c). Between the
 * halves, handover.c starts the command a third time, on the compiler's libLLVM (rewrite.c). */
#include "cc/dispatch.h"
#include "cc/hooked_run.h"
#include "cc/rewrite.h"
#include "check_command.h"
#include "messages.h"

typedef enum Step {
    STEP_JOB,
    STEP_REWRITE,
    STEP_COPY,
    STEP_LAUNCH
} Step;

enum {
    MAX_SECONDS = 86400
};

static bool has_usable_flags(const Arguments *arguments)
{
    static const char *const of_checker[] = {"block", "llvm-objdump", "timeout"};
    for (size_t i = 0; i < sizeof of_checker / sizeof of_checker[0]; i++)
        if (flag_value(arguments, of_checker[i]) && !flag_value(arguments, "check"))
            return print_error("--%s needs --check", of_checker[i]);
    if (flag_value(arguments, "mcpu") || flag_value(arguments, "mattr"))
        return print_error("'cc' takes the processor and its features from the compiler's command");
    if (flag_value(arguments, "save-ir") && !flag_value(arguments, "save-ir")[0])
        return print_error("--save-ir needs a folder");
    if (arguments->input_count == 0)
        return print_error("no compiler: write 'wavefold cc [options] COMPILER ARGS...'");
    unsigned block[3];
    uint64_t seconds;
    return flag_shape(arguments, "block", block) &&
           flag_number(arguments, "timeout", 1, MAX_SECONDS, &seconds);
}

static ExitStatus run_cc(const Arguments *arguments)
{
    unsigned step = STEP_LAUNCH;
    if (!flag_choice(arguments, "step", (const char *[]){"job", "rewrite", "copy", NULL}, &step))
        return STATUS_ERROR;
    switch (step) {
    case STEP_JOB:
        return (ExitStatus)dispatch_job(arguments);
    case STEP_REWRITE:
        return rewrite_module(arguments);
    case STEP_COPY:
        return copy_module(arguments);
    default:
        return has_usable_flags(arguments) ? (ExitStatus)launch(arguments) : STATUS_ERROR;
    }
}

static const Flag flags[] = {
    {"require", NULL, "Fail where the code would be compiled without wavefold", false},
    {"remarks", NULL, "Say on stderr what was rewritten or declined", false},
    {"stats", NULL, "Count the rewrites by rule, on stderr", false},
    {"save-ir", "FOLDER", "Keep the device IR as it was before wavefold, for 'wavefold report'",
     false},
    {"check", NULL, "Check the IR, and the compiler's machine code for it, on simulated waves",
     false},
    {"block", "X,Y,Z", "With --check, launch only workgroups of this shape", false},
    {"llvm-objdump", "PROGRAM", "With --check, the disassembler (default: the compiler's)", false},
    {"timeout", "SECONDS", "With --check, give up on one run of a tool (default: 60)", false},
    {"step", "NAME", "Internal: marks the processes that this command starts", false},
    {0},
};

const Command cc_command = {
    .name = "cc",
    .operands = "COMPILER ARGS...",
    .summary = "Run a clang, amdclang or hipcc command, and optimize its device code",
    .flags = flags,
    .ends_flags_at_operand = true,
    .run = run_cc,
};
