/* Checks two modules: pairs their functions, decides how many trials each gets, and turns the
 * findings into a verdict. */
#include "check/check.h"

#include "check/changes.h"
#include "check/describe.h"
#include "check/judge.h"
#include "check/launches.h"
#include "check/machine/machine.h"
#include "check/suspects.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Work is steps times lanes. Ten million take about a tenth of a second. */
enum {
    WORK_PER_TRIAL = 200000, /* a costly function gets fewer trials than were asked for */
    MIN_TRIALS = 4,          /* but no fewer than this */
    CHEAP_WORK = 400000,     /* by default, a cheap one gets more, up to this much work */
    MAX_CHEAP_TRIALS = 512,
    SEARCH_TRIALS_FACTOR = 40, /* how much longer to look for changed code not yet reached */
    SEARCH_WORK_FACTOR = 8,
    AMPLE_AGREEMENTS = 12, /* a block that fewer trials reached is worth a shorter search */
    SHORT_SEARCH_FACTOR = 2,
    FIRST_STEP_LIMIT = 20000, /* most long runs come from an unlucky loop bound */
    LONG_RUNS = 2,
    TRIALS_PER_SUSPECT = 24,
    SUSPECT_SHARE = 4 /* suspects add a trial for every so many others */
};

typedef struct Checker {
    CheckSettings settings;
    bool adapts_trials;
    Program before;
    Program after;
    Table identical; /* by BEFORE's Function: 1 if it is changed, 2 if not */
    Judge judge;
    struct Checker *machine; /* checks the same again as machine code, if there is a back end */
    Compiler compilers[2];   /* in that one, of BEFORE and AFTER */
} Checker;

/* The state of one function's check. */
typedef struct Inquiry {
    Checker *checker;
    CheckResult result;
    FILE *detail;
    char replay[160];
    uint64_t step_limit;
    unsigned long_runs;
    bool saw_defined_output;
    bool is_blocked; /* nothing can make the verdict "same" any more */
    Incident doubt;  /* why trials were discarded */
    const char *doubt_prefix;
} Inquiry;

const char *check_verdict_name(CheckVerdict verdict)
{
    static const char *const names[] = {"same", "undecided", "differs"};
    return names[verdict];
}

static bool is_identical(Checker *checker, Function *function)
{
    LLVMValueRef twin = sim_comparable(&checker->before, function->source, &checker->after);
    Function *other = twin ? sim_function(&checker->after, twin) : NULL;
    if (!other || !other->is_decoded)
        return false;
    TableValue *known = sim_table_at(&checker->identical, key_of(function));
    if (!known->number)
        known->number = 1 + sim_mark_changes(function, other);
    return known->number == 2;
}

static bool is_unchanged(Checker *checker)
{
    const Judge *judge = &checker->judge;
    bool unchanged = judge->before.count == judge->after.count;
    for (size_t i = 0; i < judge->before.count; i++)
        unchanged &= is_identical(checker, judge->before.at[i]);
    return unchanged;
}

static void forget_coverage(const Closure *closure)
{
    for (size_t i = 0; i < closure->count; i++)
        for (unsigned k = 0; k < closure->at[i]->block_count; k++)
            closure->at[i]->blocks[k].agreements = closure->at[i]->blocks[k].evidence = 0;
}

/* A callee that both modules have gets a verdict of its own, unless one function was chosen or it
 * runs as machine code. One that has no counterpart is changed throughout. */
static const Block *unreached_in(const Checker *checker, const Closure *closure, Program *other)
{
    for (size_t i = 0; i < closure->count; i++) {
        const Function *function = closure->at[i];
        bool is_new = i && !sim_comparable(function->program, function->source, other);
        if (i && !is_new && !checker->settings.function && !checker->judge.machine)
            continue;
        for (const Block *block = function->blocks;
             block < function->blocks + function->block_count; block++)
            if (block->source && (is_new || block->is_changed || block == closure->at[0]->blocks) &&
                !is_covered(block) &&
                !LLVMIsAUnreachableInst(LLVMGetFirstInstruction(block->source)))
                return block;
    }
    return NULL;
}

static const Block *unreached_change(Checker *checker)
{
    const Block *block = unreached_in(checker, &checker->judge.after, &checker->before);
    return block ? block : unreached_in(checker, &checker->judge.before, &checker->after);
}

static bool has_rarely_reached_change(const Function *function)
{
    for (unsigned i = 0; i < function->block_count; i++)
        if (function->blocks[i].is_changed && function->blocks[i].agreements &&
            function->blocks[i].agreements < AMPLE_AGREEMENTS)
            return true;
    return false;
}

static void count_shuffles(const Closure *closure, CheckResult *result)
{
    result->shuffles = result->shuffles_reached = 0;
    for (size_t i = 0; i < closure->count; i++) {
        for (unsigned k = 0; k < closure->at[i]->block_count; k++) {
            const Block *block = &closure->at[i]->blocks[k];
            result->shuffles += block->shuffles;
            result->shuffles_reached += is_covered(block) ? block->shuffles : 0;
        }
    }
}

static bool wants_another_trial(Inquiry *inquiry, unsigned made)
{
    Checker *checker = inquiry->checker;
    CheckResult *result = &inquiry->result;
    uint64_t asked = checker->settings.trials;
    uint64_t work = checker->judge.work;
    uint64_t budget = asked * WORK_PER_TRIAL;
    if (made < asked && (made < MIN_TRIALS || work < budget))
        return true;
    if (checker->adapts_trials && made < MAX_CHEAP_TRIALS && work < CHEAP_WORK)
        return true;
    if (made >= asked * SEARCH_TRIALS_FACTOR || work >= budget * SEARCH_WORK_FACTOR)
        return false;
    if (checker->adapts_trials && work < budget * SHORT_SEARCH_FACTOR &&
        has_rarely_reached_change(checker->judge.after.at[0]))
        return true;
    count_shuffles(&checker->judge.before, result);
    return 2 * (uint64_t)result->trials < (made < asked ? made : asked) ||
           unreached_change(checker) ||
           (result->unchanged && result->shuffles_reached < result->shuffles);
}

static Finding run_trial(Inquiry *inquiry, unsigned number)
{
    Judge *judge = &inquiry->checker->judge;
    uint64_t limit =
        judge->max_steps < inquiry->step_limit ? judge->max_steps : inquiry->step_limit;
    Finding finding = sim_judge_trial(judge, number, 0, limit);
    /* Shorter runs get their chance first. */
    bool is_stuck = number >= 8 && (!inquiry->result.trials ||
                                    (number >= 32 && unreached_change(inquiry->checker)));
    if (finding == FINDING_BEFORE_LIMIT && is_stuck && inquiry->long_runs < LONG_RUNS) {
        inquiry->long_runs++;
        finding = sim_judge_trial(judge, number, 0, judge->max_steps);
        if (finding != FINDING_BEFORE_LIMIT)
            inquiry->step_limit = 2 * judge->before_run->steps;
    }
    /* A lane on its own races with nobody. */
    if (finding == FINDING_NOTHING && judge->saw_race && judge->trial.allows_any_lanes) {
        LaneMask lanes = sim_trial_lanes(&judge->trial, judge->trial.first_wave);
        finding = sim_judge_trial(judge, number, bit_at(lowest_bit(lanes)), limit);
    }
    return finding;
}

static void report_difference(Inquiry *inquiry, unsigned number)
{
    Judge *judge = &inquiry->checker->judge;
    LaneMask lanes = sim_print_witness(judge, number, inquiry->detail);
    char mask[32] = "";
    char favour[48] = "";
    if (lanes)
        (void)snprintf(mask, sizeof mask, " --lanes=0x%" PRIx64, lanes);
    if (judge->favourites.at[0])
        (void)snprintf(favour, sizeof favour, " --favour=0x%" PRIx64 ",0x%" PRIx64,
                       judge->favourites.at[0], judge->favourites.at[1]);
    (void)snprintf(inquiry->replay, sizeof inquiry->replay, "--seed=%" PRIu64 " --trial=%u%s%s",
                   judge->seed, number, favour, mask);
}

static uint32_t cache_policies(const Closure *closure)
{
    uint32_t policies = 0;
    for (size_t i = 0; i < closure->count; i++)
        policies |= closure->at[i]->cache_policies;
    return policies;
}

static CheckVerdict conclude(Inquiry *inquiry)
{
    uint32_t old_policies = cache_policies(&inquiry->checker->judge.before);
    if (old_policies && cache_policies(&inquiry->checker->judge.after) & ~old_policies) {
        (void)fputs("AFTER uses a cache policy that BEFORE does not, and caches are not modelled",
                    inquiry->detail);
        return CHECK_UNDECIDED;
    }
    bool is_blocked = inquiry->is_blocked;
    const Block *unreached = unreached_change(inquiry->checker);
    if (!is_blocked && inquiry->result.trials && !unreached)
        return CHECK_SAME;
    if (is_blocked || !inquiry->result.trials || unreached->evidence) {
        (void)fprintf(inquiry->detail, "%s%s",
                      is_blocked ? "" : "no trial of the changed code could be judged; ",
                      inquiry->doubt_prefix);
        sim_print_incident(inquiry->detail, &inquiry->doubt);
        return CHECK_UNDECIDED;
    }
    LLVMValueRef first = LLVMGetFirstInstruction(unreached->source);
    bool is_before = unreached_in(inquiry->checker, &inquiry->checker->judge.after,
                                  &inquiry->checker->before) == NULL;
    (void)fprintf(inquiry->detail, "no trial reached the changed block of %s that starts with ",
                  is_before ? "BEFORE" : "AFTER");
    sim_print_instruction(inquiry->detail, first);
    return CHECK_UNDECIDED;
}

static void note_agreement(Inquiry *inquiry, const Words *outcome)
{
    for (size_t i = 0; i < outcome->count && !inquiry->saw_defined_output; i++) {
        const Word *word = &outcome->items[i];
        inquiry->saw_defined_output = word->set & ~word->poison & ~word->unknown;
        inquiry->result.is_vacuous = !inquiry->saw_defined_output;
    }
    inquiry->result.trials++;
}

/* Runs a trial and records what it found. True if that is a difference. */
static bool finds_difference(Inquiry *inquiry, unsigned number)
{
    Judge *judge = &inquiry->checker->judge;
    Finding finding = run_trial(inquiry, number);
    if (finding == FINDING_DIFFERS) {
        report_difference(inquiry, number);
        return true;
    }
    if (finding == FINDING_AGREES)
        note_agreement(inquiry, &judge->before_run->outcome);
    inquiry->result.discarded += finding != FINDING_AGREES;
    bool blocks = finding == FINDING_UNMODELLED || finding == FINDING_AFTER_LIMIT;
    if (finding != FINDING_AGREES && !inquiry->is_blocked &&
        (blocks || finding == FINDING_NOTHING || !inquiry->doubt.what)) {
        inquiry->doubt = judge->reason;
        inquiry->doubt_prefix = judge->reason_prefix;
    }
    inquiry->is_blocked |= blocks;
    return false;
}

/* Further trials favour the values that the changed code tests for, two at a time. */
static bool suspect_makes_difference(Inquiry *inquiry)
{
    Checker *checker = inquiry->checker;
    Judge *judge = &checker->judge;
    Suspects suspects = sim_find_suspects(&judge->before, &judge->after);
    unsigned most =
        checker->adapts_trials ? MAX_CHEAP_TRIALS : checker->settings.trials / SUSPECT_SHARE;
    uint64_t work_limit = judge->work + (judge->work / SUSPECT_SHARE) + CHEAP_WORK;
    for (unsigned number = 0;
         number < most && number < TRIALS_PER_SUSPECT * suspects.count && judge->work < work_limit;
         number++) {
        judge->favourites = (Favourites){{suspects.at[number % suspects.count],
                                          suspects.at[mix(judge->seed, number) % suspects.count]}};
        if (finds_difference(inquiry, number))
            return true;
    }
    return false;
}

static CheckVerdict run_trials(Inquiry *inquiry)
{
    Judge *judge = &inquiry->checker->judge;
    const char *conflict = sim_block_conflict(&judge->before);
    if (conflict) {
        (void)fputs(conflict, inquiry->detail);
        return CHECK_UNDECIDED;
    }
    forget_coverage(&judge->before);
    forget_coverage(&judge->after);
    judge->work = 0;
    judge->favourites = (Favourites){0};
    inquiry->step_limit = FIRST_STEP_LIMIT;
    for (unsigned number = 0; wants_another_trial(inquiry, number); number++) {
        if (finds_difference(inquiry, number))
            return CHECK_DIFFERS;
        if (inquiry->is_blocked && number + 1 >= inquiry->checker->settings.trials)
            break;
    }
    if (suspect_makes_difference(inquiry))
        return CHECK_DIFFERS;
    count_shuffles(&judge->before, &inquiry->result);
    return conclude(inquiry);
}

/* An unchanged kernel is compiled once, and its machine code is held against its IR. */
static CheckVerdict run_machine_trials(Inquiry *inquiry)
{
    Checker *checker = inquiry->checker;
    Judge *judge = &checker->judge;
    MachinePair pair = {.is_one_kernel = inquiry->result.unchanged};
    Obstacle of_before = {0};
    if (!pair.is_one_kernel)
        of_before = machine_compile(&checker->compilers[0], &judge->before, &pair.before);
    /* Without the code of BEFORE, that of AFTER can still agree with the IR. */
    Obstacle obstacle = of_before;
    if (!of_before.what || of_before.is_fault)
        obstacle = machine_compile(&checker->compilers[1], &judge->after, &pair.after);
    if (obstacle.is_fault && !of_before.what && !pair.is_one_kernel) {
        (void)fprintf(inquiry->detail, "  the back end fails on AFTER only: %s\n", obstacle.what);
        return CHECK_DIFFERS;
    }
    if (obstacle.what) {
        (void)fprintf(inquiry->detail, "%s: %s",
                      obstacle.is_fault ? "the back end fails on both" : "no machine code",
                      obstacle.what);
        return CHECK_UNDECIDED;
    }
    pair.before_failure = of_before.what;
    if (of_before.what)
        pair.before.kernel = NULL;
    judge->machine = &pair;
    CheckVerdict verdict = run_trials(inquiry);
    judge->machine = NULL;
    if (verdict == CHECK_SAME && pair.shared_fault) {
        (void)fputs("the machine code of both departs from the IR, at ", inquiry->detail);
        sim_print_op(inquiry->detail, pair.shared_fault);
    }
    return verdict;
}

static bool is_local(LLVMValueRef global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
}

static bool may_vanish(LLVMValueRef global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return is_local(global) || linkage == LLVMLinkOnceODRLinkage ||
           linkage == LLVMLinkOnceAnyLinkage || linkage == LLVMAvailableExternallyLinkage;
}

static CheckVerdict judge_function(Inquiry *inquiry, LLVMValueRef function)
{
    Checker *checker = inquiry->checker;
    Judge *judge = &checker->judge;
    LLVMValueRef twin = sim_comparable(&checker->before, function, &checker->after);
    if (!twin || (!is_local(function) && !sim_keeps_interface(function, twin))) {
        (void)fputs(sim_counterpart(function, checker->after.module) ? "its signature has changed"
                                                                     : "AFTER does not define it",
                    inquiry->detail);
        return CHECK_UNDECIDED;
    }
    Processor old = sim_processor_of(function, checker->settings.options);
    Processor now = sim_processor_of(twin, checker->settings.options);
    if (old.version && now.version &&
        (old.version != now.version || old.wave_size != now.wave_size)) {
        (void)fputs("its processor or wave size has changed", inquiry->detail);
        return CHECK_UNDECIDED;
    }
    judge->before = sim_closure(&checker->before, function);
    judge->after = sim_closure(&checker->after, twin);
    inquiry->result.unchanged = is_unchanged(checker);
    CheckVerdict verdict = CHECK_SAME;
    if (!inquiry->result.unchanged || checker->settings.run_unchanged)
        verdict =
            checker->before.matches_machine ? run_machine_trials(inquiry) : run_trials(inquiry);
    free(judge->before.at);
    free(judge->after.at);
    return verdict;
}

/* Returns the text of the result's detail, which the caller frees. */
static char *inquire(Inquiry *inquiry, LLVMValueRef function)
{
    char *detail = NULL;
    size_t length = 0;
    inquiry->detail = sim_checked(open_memstream(&detail, &length));
    inquiry->result.verdict = judge_function(inquiry, function);
    (void)fclose(inquiry->detail);
    inquiry->result.function = sim_name(function);
    inquiry->result.detail = sim_checked(detail);
    inquiry->result.replay = inquiry->replay;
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
    return checker->machine && (sim_is_kernel(function) || !is_local(function) ||
                                !is_only_called(function) || checker->settings.function);
}

static CheckVerdict check_function(Checker *checker, LLVMValueRef function, CheckHandler handler,
                                   void *context)
{
    Inquiry of_ir = {.checker = checker};
    Inquiry of_machine = {.checker = checker->machine, .result.is_machine_verdict = true};
    char *details[] = {inquire(&of_ir, function), NULL};
    bool is_skipped = of_ir.result.unchanged && !checker->settings.run_unchanged;
    if (!is_skipped && of_ir.result.verdict != CHECK_DIFFERS &&
        needs_machine_verdict(checker, function))
        details[1] = inquire(&of_machine, function);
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
    return !may_vanish(function) || sim_comparable(&checker->before, function, &checker->after);
}

/* Code outside the module may read an exported variable that no function here does. */
static CheckVerdict check_variables(Checker *checker, CheckHandler handler, void *context)
{
    CheckVerdict worst = CHECK_SAME;
    for (LLVMValueRef variable = LLVMGetFirstGlobal(checker->before.module); variable;
         variable = LLVMGetNextGlobal(variable)) {
        const char *name = sim_name(variable);
        if (LLVMIsDeclaration(variable) || may_vanish(variable) || !*name ||
            strncmp(name, "llvm.", 5) == 0 ||
            sim_keeps_variable(&checker->before, variable, &checker->after))
            continue;
        worst = CHECK_UNDECIDED;
        CheckResult result = {.function = name,
                              .verdict = worst,
                              .detail = "AFTER lacks this variable, or gives it another value",
                              .replay = ""};
        if (handler)
            handler(&result, context);
    }
    return worst;
}

static void init_checker(Checker *checker, LLVMModuleRef before, LLVMModuleRef after,
                         const CheckSettings *settings)
{
    *checker = (Checker){.settings = *settings, .adapts_trials = !settings->trials};
    if (!settings->trials)
        checker->settings.trials = CHECK_DEFAULT_TRIALS;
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
    sim_table_free(&checker->identical);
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
