/* Checks two modules: pairs their functions, and judges each pair as IR and as machine code. */
#include "check/check.h"

#include "check/machine/machine.h"
#include "check/running/describe.h"
#include "check/verdicts/changes.h"
#include "check/verdicts/claims.h"
#include "check/verdicts/hashes.h"
#include "check/verdicts/inquiry.h"

#include <stdlib.h>
#include <string.h>

typedef struct Checker {
    CheckSettings settings;
    Program before;
    Program after;
    bool knows_changes;
    Table changed; /* by BEFORE's Function */
    Judge judge;
    struct Checker *machine; /* checks the same again as machine code, if there is a back end */
    Compiler compilers[2];   /* in that one, of BEFORE and AFTER */
} Checker;

const char *check_verdict_name(CheckVerdict verdict)
{
    static const char *const names[] = {"same", "undecided", "differs"};
    return names[verdict];
}

/* An unchanged kernel is compiled once, and its machine code is held against its IR. */
static CheckVerdict run_machine_trials(Checker *checker, Report *report)
{
    Judge *judge = &checker->judge;
    MachinePair pair = {.is_one_kernel = report->result.unchanged};
    Obstacle of_before = {0};
    if (!pair.is_one_kernel)
        of_before = machine_compile(&checker->compilers[0], &judge->before, &pair.before);
    /* Without the code of BEFORE, that of AFTER can still agree with the IR. */
    Obstacle obstacle = of_before;
    if (!of_before.what || of_before.is_fault)
        obstacle = machine_compile(&checker->compilers[1], &judge->after, &pair.after);
    if (obstacle.is_fault && !of_before.what && !pair.is_one_kernel) {
        (void)fprintf(report->detail, "  the back end fails on AFTER only: %s\n", obstacle.what);
        return CHECK_DIFFERS;
    }
    if (obstacle.what) {
        (void)fprintf(report->detail, "%s: %s",
                      obstacle.is_fault ? "the back end fails on both" : "no machine code",
                      obstacle.what);
        return CHECK_UNDECIDED;
    }
    pair.before_failure = of_before.what;
    if (of_before.what)
        pair.before.kernel = NULL;
    judge->machine = &pair;
    CheckVerdict verdict = sim_inquire(judge, &checker->settings, report);
    judge->machine = NULL;
    if (verdict == CHECK_SAME && pair.shared_fault) {
        (void)fputs("the machine code of both departs from the IR, at ", report->detail);
        sim_print_op(report->detail, pair.shared_fault);
    }
    return verdict;
}

/* Whether the function, or anything that it calls, differs between the modules. */
static bool is_changed(Checker *checker, LLVMValueRef function)
{
    Program *before = &checker->before;
    if (!checker->knows_changes) {
        Closure all =
            checker->settings.function ? sim_closure(before, function) : sim_all_functions(before);
        sim_find_changed_functions(&all, &checker->after, &checker->changed);
        checker->knows_changes = true;
        free(all.at);
    }
    return sim_table_get(&checker->changed, key_of(sim_function(before, function))).number;
}

static bool callee_changes_attributes(Checker *checker, Report *report, LLVMValueRef callee)
{
    LLVMValueRef twin = sim_comparable(&checker->before, callee, &checker->after);
    if (!twin)
        return false;
    Closure after = sim_closure_within(&checker->after, twin, MAX_CALL_DEPTH);
    bool changes = sim_changes_attributes(callee, &after, report->detail);
    free(after.at);
    return changes;
}

static bool makes_new_claim(Checker *checker, Report *report)
{
    const Judge *judge = &checker->judge;
    /* Otherwise they get verdicts of their own. */
    for (size_t i = 1; checker->settings.function && i < judge->before.count; i++)
        if (callee_changes_attributes(checker, report, judge->before.at[i]->source))
            return true;
    return sim_changes_attributes(judge->before.at[0]->source, &judge->after, report->detail) ||
           sim_adds_licence(&judge->before, &judge->after, report->detail);
}

static CheckVerdict judge_function(Checker *checker, Report *report, LLVMValueRef function)
{
    Judge *judge = &checker->judge;
    const char *change = sim_interface_change(&checker->before, function, &checker->after);
    if (change) {
        (void)fputs(change, report->detail);
        return CHECK_UNDECIDED;
    }
    report->result.unchanged = !is_changed(checker, function);
    if (report->result.unchanged && !checker->settings.run_unchanged)
        return CHECK_SAME;
    /* The interpreter never gets further, but a back end needs every callee. */
    size_t depth = checker->before.matches_machine ? SIZE_MAX : MAX_CALL_DEPTH;
    judge->before = sim_closure_within(&checker->before, function, depth);
    judge->after = sim_closure_within(&checker->after,
                                      sim_counterpart(function, checker->after.module), depth);
    CheckVerdict verdict = checker->before.matches_machine
                               ? run_machine_trials(checker, report)
                               : sim_inquire(judge, &checker->settings, report);
    if (verdict == CHECK_SAME && !report->result.unchanged && makes_new_claim(checker, report))
        verdict = CHECK_UNDECIDED;
    free(judge->before.at);
    free(judge->after.at);
    return verdict;
}

/* Returns the text of the result's detail, which the caller frees. */
static char *report_on(Checker *checker, Report *report, LLVMValueRef function)
{
    char *detail = NULL;
    size_t length = 0;
    report->detail = sim_checked(open_memstream(&detail, &length));
    report->result.verdict = judge_function(checker, report, function);
    (void)fclose(report->detail);
    report->result.function = sim_name(function);
    report->result.detail = sim_checked(detail);
    report->result.replay = report->replay;
    return detail;
}

static bool is_only_called(LLVMValueRef function)
{
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
        if (!LLVMIsACallInst(LLVMGetUser(use)) || LLVMGetCalledValue(LLVMGetUser(use)) != function)
            return false;
    return true;
}

/* The machine code of an internal function runs in the kernels that call it. */
static bool needs_machine_verdict(const Checker *checker, LLVMValueRef function)
{
    return checker->machine && (sim_is_kernel(function) || !sim_is_local(function) ||
                                !is_only_called(function) || checker->settings.function);
}

static CheckVerdict check_function(Checker *checker, LLVMValueRef function, CheckHandler handler,
                                   void *context)
{
    Report of_ir = {0};
    Report of_machine = {.result.is_machine_verdict = true};
    char *details[] = {report_on(checker, &of_ir, function), NULL};
    bool is_skipped = of_ir.result.unchanged && !checker->settings.run_unchanged;
    if (!is_skipped && of_ir.result.verdict != CHECK_DIFFERS &&
        needs_machine_verdict(checker, function))
        details[1] = report_on(checker->machine, &of_machine, function);
    CheckResult result =
        of_machine.result.verdict > of_ir.result.verdict ? of_machine.result : of_ir.result;
    result.machine_trials = of_machine.result.trials;
    if (result.verdict == CHECK_SAME && details[1])
        result.detail = details[1];
    if (handler)
        handler(&result, context);
    free(details[0]);
    free(details[1]);
    return result.verdict;
}

/* An internal function may be inlined or reshaped. Its callers answer for it then. */
static bool needs_verdict(Checker *checker, LLVMValueRef function)
{
    if (LLVMIsDeclaration(function))
        return false;
    if (checker->settings.function)
        return strcmp(sim_name(function), checker->settings.function) == 0;
    return !sim_may_vanish(function) || sim_comparable(&checker->before, function, &checker->after);
}

/* Code outside the module may use an exported variable or alias that no function here does. */
static CheckVerdict check_global(Checker *checker, LLVMValueRef global, CheckHandler handler,
                                 void *context)
{
    const char *name = sim_name(global);
    bool is_bookkeeping = strncmp(name, "llvm.", 5) == 0 &&
                          strcmp(name, "llvm.global_ctors") != 0 &&
                          strcmp(name, "llvm.global_dtors") != 0;
    /* clang names this after its own command line. */
    is_bookkeeping |= strncmp(name, "__hip_cuid_", strlen("__hip_cuid_")) == 0;
    if (LLVMIsDeclaration(global) || !*name || is_bookkeeping ||
        sim_keeps_global(&checker->before, global, &checker->after))
        return CHECK_SAME;
    CheckResult result = {.function = name,
                          .verdict = CHECK_UNDECIDED,
                          .detail = "AFTER lacks it, or gives it another value or linkage",
                          .replay = ""};
    if (handler)
        handler(&result, context);
    return result.verdict;
}

static CheckVerdict check_variables(Checker *checker, CheckHandler handler, void *context)
{
    LLVMModuleRef module = checker->before.module;
    bool has_changed = false;
    for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
        has_changed |= check_global(checker, at, handler, context) != CHECK_SAME;
    for (LLVMValueRef at = LLVMGetFirstGlobalAlias(module); at; at = LLVMGetNextGlobalAlias(at))
        has_changed |= check_global(checker, at, handler, context) != CHECK_SAME;
    return has_changed ? CHECK_UNDECIDED : CHECK_SAME;
}

static void init_checker(Checker *checker, LLVMModuleRef before, LLVMModuleRef after,
                         const CheckSettings *settings)
{
    *checker = (Checker){.settings = *settings};
    sim_program_init(&checker->before, before, NULL, settings->options);
    memcpy(checker->before.block, settings->block, sizeof settings->block);
    sim_program_init(&checker->after, after, &checker->before, settings->options);
    sim_judge_init(&checker->judge, settings->seed,
                   settings->max_steps ? settings->max_steps : CHECK_DEFAULT_STEPS);
}

static void free_checker(Checker *checker)
{
    machine_compiler_free(&checker->compilers[0]);
    machine_compiler_free(&checker->compilers[1]);
    sim_judge_free(&checker->judge);
    sim_table_free(&checker->changed);
    sim_program_free(&checker->after);
    sim_program_free(&checker->before);
}

CheckVerdict check_modules(LLVMModuleRef before, LLVMModuleRef after, const CheckSettings *settings,
                           CheckHandler handler, void *context)
{
    Checker checker, machine;
    init_checker(&checker, before, after, settings);
    if (settings->toolchain) {
        init_checker(checker.machine = &machine, before, after, settings);
        machine_compiler_init(&machine.compilers[0], settings->toolchain, &machine.before);
        machine_compiler_init(&machine.compilers[1], settings->toolchain, &machine.after);
    }
    CheckVerdict worst =
        settings->function ? CHECK_SAME : check_variables(&checker, handler, context);
    for (LLVMValueRef function = LLVMGetFirstFunction(before); function;
         function = LLVMGetNextFunction(function)) {
        if (!needs_verdict(&checker, function))
            continue;
        CheckVerdict verdict = check_function(&checker, function, handler, context);
        if (verdict > worst)
            worst = verdict;
    }
    if (checker.machine)
        free_checker(&machine);
    free_checker(&checker);
    return worst;
}
