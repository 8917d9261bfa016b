/* `wavefold run`: executes a function on simulated waves. */
#include "check/running/run.h"
#include "check_command.h"
#include "messages.h"
#include "module.h"
#include "output.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <llvm-c/Core.h>
#include <stdlib.h>

static bool flag_lanes(const Arguments *arguments, uint64_t *lanes)
{
    const char *text = flag_value(arguments, "lanes");
    if (!text)
        return true;
    char *end;
    errno = 0;
    *lanes = strtoull(text, &end, 16);
    return (isxdigit((unsigned char)*text) && *lanes && !*end && !errno) ||
           print_error("--lanes takes a nonzero hexadecimal mask such as 0xff, not '%s'", text);
}

static bool flag_favourites(const Arguments *arguments, Favourites *favourites)
{
    const char *text = flag_value(arguments, "favour");
    if (!text)
        return true;
    const char *at = text;
    errno = 0;
    for (unsigned i = 0; i < 2 && isxdigit((unsigned char)*at); i++) {
        char *end;
        favourites->at[i] = strtoull(at, &end, 16);
        if (errno || !favourites->at[i] || (*end && *end != ','))
            break;
        if (!*end)
            return true;
        at = end + 1;
    }
    return print_error("--favour takes one or two nonzero hexadecimal values, not '%s'", text);
}

static bool read_request(const Arguments *arguments, RunRequest *request)
{
    uint64_t trial = 0;
    request->traces = flag_value(arguments, "trace") != NULL;
    request->replays = flag_value(arguments, "trial") != NULL;
    if (arguments->input_count != 1)
        return print_error("expected one input; see 'wavefold run --help'");
    bool valid = flag_number(arguments, "trial", 0, UINT_MAX, &trial) &&
                 flag_shape(arguments, "grid", request->grid) &&
                 flag_favourites(arguments, &request->favourites) &&
                 flag_number(arguments, "vary", 1, UINT64_MAX, &request->favourites.variation) &&
                 flag_lanes(arguments, &request->lanes);
    request->trial = (unsigned)trial;
    if (valid && request->replays && request->grid[0])
        return print_error("a trial has its own launch, so --trial excludes --grid");
    return valid;
}

static ExitStatus run_module(const Arguments *arguments, RunRequest *request, LLVMModuleRef module)
{
    const char **values = must_have(calloc(arguments->setting_count + 1, sizeof *values));
    while (flag_value_at(arguments, "arg", request->argument_count)) {
        values[request->argument_count] = flag_value_at(arguments, "arg", request->argument_count);
        request->argument_count++;
    }
    request->arguments = values;
    char *error;
    RunStatus status = check_run(module, request, stdout, &error);
    if (status == RUN_REFUSED)
        print_error("%s", error);
    free(error);
    free(values);
    if (status == RUN_REFUSED || !flush_stdout())
        return STATUS_ERROR;
    return status == RUN_FINISHED ? STATUS_SUCCESS : STATUS_UNDECIDED;
}

static ExitStatus run_run(const Arguments *arguments)
{
    RunRequest request = {0};
    if (!read_request(arguments, &request) || !read_check_settings(arguments, &request.settings))
        return STATUS_ERROR;
    const char *inputs_from = flag_value(arguments, "inputs-from");
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = load_module(context, arguments->inputs[0], arguments);
    if (module && inputs_from)
        request.inputs_from = load_module(context, inputs_from, arguments);
    bool is_loaded = module && (!inputs_from || request.inputs_from);
    ExitStatus status = is_loaded ? run_module(arguments, &request, module) : STATUS_ERROR;
    LLVMContextDispose(context);
    free_toolchain(request.settings.toolchain);
    return status;
}

static const Flag flags[] = {
    {"function", "NAME", "Run this function (default: the only one, or the only kernel)", false},
    {"arg", "VALUE", "The next argument: 7, 1,2,3, iota, <1,2>, f32[64]=random, or _ to invent it",
     false},
    {"block", "X,Y,Z", "Threads in a workgroup (default: one wave)", false},
    {"grid", "X,Y,Z", "Workgroups in the launch (default: 1)", false},
    {"lanes", "MASK", "The lanes that start active, in hexadecimal (default: all)", false},
    {"trace", NULL, "Show each instruction's value, lane by lane", false},
    {"trial", "N", "Replay this trial of 'wavefold check'", false},
    {"favour", "A,B", "Give many invented inputs these bits, in hexadecimal", false},
    {"vary", "N", "Replay this variation of the trial", false},
    {"inputs-from", "BEFORE", "Use the inputs that are invented for this module", false},
    SEED_FLAG,
    MAX_STEPS_FLAG,
    {"machine", NULL, "Compile the kernel, and execute its machine code", false},
    TOOLCHAIN_FLAGS,
    TRIPLE_FLAG,
    {0},
};

const Command simulate_command = {
    .name = "run",
    .operands = "INPUT",
    .summary = "Execute a function on simulated waves",
    .flags = flags,
    .run = run_run,
};
