/* The default command: optimizes a module. */
#include "messages.h"
#include "module.h"

#include <llvm-c/Core.h>
#include <stdio.h>
#include <string.h>

static void print_remark(const wavefold_remark *remark, void *context)
{
    (void)context;
    fprintf(stderr, "%s: %s: %s\n",
            remark->kind == WAVEFOLD_REMARK_APPLIED ? "applied" : "declined", remark->rule,
            remark->message);
}

static ExitStatus run_optimize(const Arguments *arguments)
{
    if (arguments->input_count != 1) {
        print_error("expected one input; see 'wavefold --help'");
        return STATUS_ERROR;
    }
    const char *output = flag_value(arguments, "o") ? flag_value(arguments, "o") : "-";
    const char *extension = strrchr(output, '.');
    if (flag_value(arguments, "remarks"))
        wavefold_options_set_remark_handler(arguments->options,
                                            WAVEFOLD_REMARK_APPLIED | WAVEFOLD_REMARK_DECLINED,
                                            print_remark, NULL);

    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = load_module(context, arguments->inputs[0], arguments);
    bool succeeded = module && wavefold_optimize(module, arguments->options, NULL) == WAVEFOLD_OK &&
                     write_module(module, output, extension && strcmp(extension, ".bc") == 0);
    LLVMContextDispose(context);
    return succeeded ? STATUS_SUCCESS : STATUS_ERROR;
}

static const Flag flags[] = {
    {"o", "OUTPUT", "Write to OUTPUT instead of stdout", false},
    {"S", NULL, "Write text", false},
    {"remarks", "FILE", "Say what was rewritten and what was declined", true},
    TRIPLE_FLAG,
    {"version", NULL, "Show the version", false},
    {0},
};

const Command optimize_command = {
    .name = "",
    .operands = "INPUT [-o OUTPUT]",
    .summary = "Rewrite the GPU intrinsic calls in LLVM IR into cheaper ones",
    .flags = flags,
    .run = run_optimize,
};
