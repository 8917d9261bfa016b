/* `wavefold check` and `--check`: compare two modules on simulated waves. */
#include "check_command.h"

#include "check/verdicts/bisect.h"
#include "messages.h"
#include "module.h"
#include "output.h"

#include <ctype.h>
#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_EXTENT = 65535,
    MAX_BLOCK_THREADS = 1024
};

typedef struct Tally {
    const Arguments *arguments;
    unsigned counts[CHECK_DIFFERS + 1];
} Tally;

ExitStatus status_of_verdict(CheckVerdict verdict)
{
    static const ExitStatus statuses[] = {STATUS_SUCCESS, STATUS_UNDECIDED, STATUS_DIFFERS};
    return statuses[verdict];
}

static void print_verdict(FILE *out, const CheckResult *result)
{
    fprintf(out, "@%s: %s", result->function, check_verdict_name(result->verdict));
    if (result->verdict == CHECK_DIFFERS) {
        fprintf(out, "%s\n%s", result->is_machine_verdict ? " as machine code" : "",
                result->detail);
    } else if (result->verdict == CHECK_UNDECIDED) {
        fprintf(out, ": %s\n", result->detail);
    } else if (!result->trials) {
        fputs(" (unchanged, so not run)\n", out);
    } else {
        fprintf(out, " (%u trials", result->trials);
        if (result->machine_trials)
            fprintf(out, ", and %u of the machine code", result->machine_trials);
        if (result->discarded)
            fprintf(out, "; %u more said nothing", result->discarded);
        if (result->few_trials)
            fprintf(out, "; weak evidence: only %u judged some of the changed code",
                    result->few_trials);
        if (result->is_vacuous)
            fputs("; BEFORE gave only poison or undef, which allows anything", out);
        if (result->shuffles)
            fprintf(out, "; reached %u of %u shuffles", result->shuffles_reached, result->shuffles);
        fputs(")\n", out);
        if (*result->detail)
            fprintf(out, "  warning: %s\n", result->detail);
    }
}

/* As one word of a shell command. */
static void print_word(const char *prefix, const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
    bool needs_quotes = !*text || text[strspn(text, plain)];
    printf("%s%s", prefix, needs_quotes ? "'" : "");
    for (; *text; text++)
        printf(*text == '\'' ? "%c\\''" : "%c", *text);
    fputs(needs_quotes ? "'" : "", stdout);
}

static bool shapes_a_trial(const char *flag)
{
    for (size_t i = 0; wavefold_option_at(i); i++)
        if (strcmp(flag, wavefold_option_at(i)->name) == 0)
            return true;
    return strcmp(flag, "mtriple") == 0 || strcmp(flag, "max-steps") == 0 ||
           strcmp(flag, "block") == 0;
}

static void print_replay(const Arguments *arguments, const CheckResult *result, bool of_after)
{
    fputs(of_after ? "          wavefold run" : "  replay: wavefold run", stdout);
    for (size_t i = 0; i < arguments->setting_count; i++) {
        const Setting *setting = &arguments->settings[i];
        if (!shapes_a_trial(setting->name) &&
            !(result->is_machine_verdict && is_toolchain_flag(setting->name)))
            continue;
        printf(" --%s", setting->name);
        if (setting->value && *setting->value)
            print_word("=", setting->value);
    }
    print_word(" --function=", result->function);
    printf(" %s", result->replay);
    if (of_after)
        print_word(" --inputs-from=", arguments->inputs[0]);
    print_word(" ", arguments->inputs[of_after]);
    putchar('\n');
}

static void report(const CheckResult *result, void *context)
{
    Tally *tally = context;
    tally->counts[result->verdict]++;
    print_verdict(stdout, result);
    if (result->verdict == CHECK_DIFFERS && *result->replay) {
        print_replay(tally->arguments, result, false);
        print_replay(tally->arguments, result, true);
    }
}

bool flag_shape(const Arguments *arguments, const char *name, unsigned shape[3])
{
    const char *text = flag_value(arguments, name);
    if (!text)
        return true;
    shape[1] = shape[2] = 1;
    const char *at = text;
    for (unsigned axis = 0; axis < 3 && isdigit((unsigned char)*at); axis++) {
        char *end;
        unsigned long extent = strtoul(at, &end, 10);
        if (!extent || extent > MAX_EXTENT || (*end && *end != ','))
            break;
        shape[axis] = (unsigned)extent;
        if (!*end)
            return true;
        at = end + 1;
    }
    return print_error("--%s takes X, X,Y or X,Y,Z, each from 1 to %d, not '%s'", name, MAX_EXTENT,
                       text);
}

static bool flag_block(const Arguments *arguments, unsigned block[3])
{
    return flag_shape(arguments, "block", block) &&
           ((uint64_t)block[0] * block[1] * block[2] <= MAX_BLOCK_THREADS ||
            print_error("a block has at most %d threads, but --block=%s has more",
                        MAX_BLOCK_THREADS, flag_value(arguments, "block")));
}

bool read_check_settings(const Arguments *arguments, CheckSettings *settings)
{
    uint64_t trials = 0;
    *settings = (CheckSettings){.options = arguments->options,
                                .function = flag_value(arguments, "function"),
                                .run_unchanged = flag_value(arguments, "run-unchanged") != NULL};
    bool valid = flag_number(arguments, "trials", 1, 10000000, &trials) &&
                 flag_number(arguments, "seed", 0, UINT64_MAX, &settings->seed) &&
                 flag_number(arguments, "max-steps", 1, UINT64_C(1) << 48, &settings->max_steps) &&
                 flag_block(arguments, settings->block);
    settings->trials = (unsigned)trials;
    return valid && read_toolchain(arguments, &settings->toolchain);
}

static bool defines_function(LLVMModuleRef module)
{
    LLVMValueRef function = LLVMGetFirstFunction(module);
    while (function && LLVMIsDeclaration(function))
        function = LLVMGetNextFunction(function);
    return function != NULL;
}

static ExitStatus compare(const Arguments *arguments, const CheckSettings *settings,
                          LLVMModuleRef before, LLVMModuleRef after)
{
    /* A step of the build has failed, most likely, and left an empty file. */
    if (!defines_function(before) && defines_function(after)) {
        print_error("'%s' defines no function, but '%s' does", arguments->inputs[0],
                    arguments->inputs[1]);
        return STATUS_ERROR;
    }
    Tally tally = {.arguments = arguments};
    CheckVerdict verdict = check_modules(before, after, settings, report, &tally);
    const unsigned *counts = tally.counts;
    if (settings->function && !counts[verdict]) {
        print_error("'%s' does not define @%s", arguments->inputs[0], settings->function);
        return STATUS_ERROR;
    }
    printf("%s: ", check_verdict_name(verdict));
    unsigned total = counts[CHECK_SAME] + counts[CHECK_UNDECIDED] + counts[CHECK_DIFFERS];
    printf("%u of %u function%s", counts[verdict], total, total == 1 ? "" : "s");
    puts(verdict == CHECK_SAME ? " (by testing, which is not proof)" : "");
    return flush_stdout() ? status_of_verdict(verdict) : STATUS_ERROR;
}

static bool has_two_inputs(const Arguments *arguments)
{
    if (arguments->input_count != 2)
        return print_error("expected two inputs, BEFORE and AFTER; see 'wavefold check --help'");
    return strcmp(arguments->inputs[0], "-") != 0 || strcmp(arguments->inputs[1], "-") != 0 ||
           print_error("only one of the inputs can be stdin");
}

static ExitStatus run_check(const Arguments *arguments)
{
    CheckSettings settings;
    if (!has_two_inputs(arguments) || !read_check_settings(arguments, &settings))
        return STATUS_ERROR;
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef before = load_module(context, arguments->inputs[0], arguments);
    LLVMModuleRef after = before ? load_module(context, arguments->inputs[1], arguments) : NULL;
    ExitStatus status = after ? compare(arguments, &settings, before, after) : STATUS_ERROR;
    LLVMContextDispose(context);
    free_toolchain(settings.toolchain);
    return status;
}

typedef struct Audit {
    const char *path;
    LLVMModuleRef original;
    CheckSettings settings;
    unsigned changed;
} Audit;

static void report_rewritten(const CheckResult *result, void *context)
{
    Audit *audit = context;
    audit->changed += !result->unchanged;
    if (result->verdict == CHECK_SAME && !*result->detail && !result->few_trials)
        return;
    fprintf(stderr, "%s: ", audit->path);
    print_verdict(stderr, result);
    CheckSettings one_function = audit->settings;
    one_function.function = result->function;
    if (result->verdict == CHECK_DIFFERS)
        check_bisect(audit->original, &one_function, wavefold_optimize, stderr);
}

CheckVerdict check_rewrites(const char *path, LLVMModuleRef original, LLVMModuleRef optimized,
                            const CheckSettings *settings)
{
    Audit audit = {path, original, *settings, 0};
    CheckVerdict verdict =
        check_modules(original, optimized, &audit.settings, report_rewritten, &audit);
    if (verdict == CHECK_SAME)
        fprintf(stderr, "%s: same: %u changed function%s (by testing, which is not proof)\n", path,
                audit.changed, audit.changed == 1 ? "" : "s");
    else if (verdict == CHECK_DIFFERS)
        fprintf(stderr, "%s: differs, so its output was not written\n", path);
    return verdict;
}

static const Flag flags[] = {
    {"function", "NAME", "Check only this function", false},
    {"trials", "N", "Aim for N trials of each function (default: 48, more if they are cheap)",
     false},
    {"block", "X,Y,Z", "Launch only workgroups of this shape (default: any that is allowed)",
     false},
    SEED_FLAG,
    MAX_STEPS_FLAG,
    {"machine", NULL, "Also compile both modules, and test the machine code of their kernels",
     false},
    TOOLCHAIN_FLAGS,
    {"run-unchanged", NULL, "Also run functions that are identical in both modules", false},
    TRIPLE_FLAG,
    {0},
};

const Command check_command = {
    .name = "check",
    .operands = "BEFORE AFTER",
    .summary = "Test on simulated waves whether two modules compute the same",
    .flags = flags,
    .run = run_check,
};
