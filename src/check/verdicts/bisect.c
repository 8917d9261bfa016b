/* Bisects on the optimizer's "limit" option, and learns the culprit from its remarks. */
#include "check/verdicts/bisect.h"

#include "check/running/describe.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>

typedef struct Search {
    LLVMModuleRef original;
    const CheckSettings *settings;
    Optimizer optimize;
    wavefold_options *options;
    size_t rewrites; /* in the last attempt */
    size_t remarks;
    size_t culprit;
    FILE *out;
} Search;

/* Through bitcode, since LLVMCloneModule would link LLVM's optimizer into the program. */
LLVMModuleRef check_copy_module(LLVMModuleRef module)
{
    LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
    LLVMModuleRef copy = NULL;
    LLVMParseBitcodeInContext2(LLVMGetModuleContext(module), bitcode, &copy);
    LLVMDisposeMemoryBuffer(bitcode);
    return sim_checked(copy);
}

static bool differs_after(Search *search, const size_t *limit)
{
    if (limit) {
        char text[24];
        (void)snprintf(text, sizeof text, "%zu", *limit);
        wavefold_options_set(search->options, "limit", text);
    }
    LLVMModuleRef copy = check_copy_module(search->original);
    bool differs =
        search->optimize(copy, search->options, &search->rewrites) == WAVEFOLD_OK &&
        check_modules(search->original, copy, search->settings, NULL, NULL) == CHECK_DIFFERS;
    LLVMDisposeModule(copy);
    return differs;
}

static void print_culprit(const wavefold_remark *remark, void *context)
{
    Search *search = context;
    if (++search->remarks != search->culprit)
        return;
    (void)fprintf(search->out, "  cause:  rewrite %zu, by %s: %s\n  call:   ", search->culprit,
                  remark->rule, remark->message);
    sim_print_instruction(search->out, remark->call);
    (void)fprintf(
        search->out,
        " in @%s\n  compare --limit=%zu with --limit=%zu, or avoid it with --disable=%s\n",
        sim_name(remark->function), search->culprit - 1, search->culprit, remark->rule);
}

size_t check_bisect(LLVMModuleRef original, const CheckSettings *settings, Optimizer optimize,
                    FILE *out)
{
    Search search = {.original = original, .settings = settings, .optimize = optimize, .out = out};
    search.options = sim_checked(settings->options ? wavefold_options_copy(settings->options)
                                                   : wavefold_options_create());
    wavefold_options_set_remark_handler(search.options, 0, NULL, NULL);
    search.culprit = differs_after(&search, NULL) ? search.rewrites : 0;
    for (size_t innocent = 0; innocent + 1 < search.culprit;) {
        size_t middle = innocent + ((search.culprit - innocent) / 2);
        *(differs_after(&search, &middle) ? &search.culprit : &innocent) = middle;
    }
    if (search.culprit) {
        wavefold_options_set_remark_handler(search.options, WAVEFOLD_REMARK_APPLIED, print_culprit,
                                            &search);
        differs_after(&search, &search.culprit);
    }
    wavefold_options_destroy(search.options);
    return search.culprit;
}
