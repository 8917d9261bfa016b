/* The public functions other than options. */
#include "api/options.h"
#include "engine/engine.h"
#include "ir/version.h"
#include "rules/catalogue.h"

static void note_misstated_format(LLVMModuleRef module, const Settings *settings)
{
    if (!(settings->remark_kinds & WAVEFOLD_REMARK_NOTE))
        return;
    char complaint[256];
    wavefold_remark note = {.kind = WAVEFOLD_REMARK_NOTE,
                            .rule = "",
                            .message = complaint,
                            .function =
                                wavefold_find_bad_format(module, complaint, sizeof complaint),
                            .file = ""};
    if (note.function)
        settings->remark_handler(&note, settings->remark_context);
}

wavefold_status wavefold_optimize(LLVMModuleRef module, const wavefold_options *options,
                                  size_t *rewrites)
{
    size_t count = 0;
    wavefold_status status = WAVEFOLD_INVALID_ARGUMENT;
    if (module && !llvm_is_known() && !wavefold_options_get(options, "try-unknown-llvm")) {
        status = WAVEFOLD_UNKNOWN_LLVM;
    } else if (module && options) {
        note_misstated_format(module, &options->settings);
        status = run_engine(module, &options->settings, &count);
    } else if (module) {
        Settings defaults = default_settings();
        status = run_engine(module, &defaults, &count);
    }
    if (rewrites)
        *rewrites = count;
    return status;
}

const char *wavefold_version(void)
{
    return WAVEFOLD_VERSION;
}

unsigned wavefold_llvm_major(void)
{
    return llvm_major();
}

bool wavefold_llvm_is_known(void)
{
    return llvm_is_known();
}

const char *wavefold_status_text(wavefold_status status)
{
    switch (status) {
    case WAVEFOLD_OK:
        return "success";
    case WAVEFOLD_INVALID_ARGUMENT:
        return "invalid argument";
    case WAVEFOLD_OUT_OF_MEMORY:
        return "out of memory";
    case WAVEFOLD_UNKNOWN_LLVM:
        return "this wavefold does not know the version of LLVM, and may misread its IR; the "
               "option try-unknown-llvm takes that risk";
    }
    return "unknown status";
}

const wavefold_rule_info *wavefold_rule_at(size_t index)
{
    return index < rule_count ? &rule_catalogue[index]->info : NULL;
}

const wavefold_assumption_info *wavefold_assumption_at(size_t index)
{
    return assumption_at(index);
}

const wavefold_option_info *wavefold_option_at(size_t index)
{
    return index < option_count ? &option_parsers[index].info : NULL;
}

const char *wavefold_processor_at(size_t index)
{
    return processor_at(index) ? processor_at(index)->name : NULL;
}

wavefold_reliance wavefold_rule_reliance(size_t rule, size_t assumption)
{
    if (rule >= rule_count || !assumption_at(assumption))
        return WAVEFOLD_RELIES_NEVER;
    if (rule_catalogue[rule]->assumes >> assumption & 1)
        return WAVEFOLD_RELIES_ALWAYS;
    return rule_catalogue[rule]->may_assume >> assumption & 1 ? WAVEFOLD_RELIES_SOMETIMES
                                                              : WAVEFOLD_RELIES_NEVER;
}
