/* Checks two modules: pairs their functions, decides how many trials each gets, and turns the
 * findings into a verdict. */
#include "check/check.h"

#include "check/inputs/aims.h"
#include "check/inputs/launches.h"
#include "check/machine/machine.h"
#include "check/running/describe.h"
#include "check/verdicts/changes.h"
#include "check/verdicts/claims.h"
#include "check/verdicts/judge.h"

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
    ATOMIC_TRIALS_FACTOR = 4, /* a maximum or an `and` hides most of its operands */
    TRIALS_OF_DEEP_CALLS = 8, /* if all of these nest too deeply, so would the others */
    FEW_TRIALS = 8,           /* a verdict that rests on fewer says so */
    FIRST_STEP_LIMIT = 20000, /* most long runs come from an unlucky loop bound */
    LONG_RUNS = 2,
    AIMED_SHARE = 4 /* for so many trials asked for, one more is aimed at rare values */
};

typedef struct Checker {
    CheckSettings settings;
    bool adapts_trials;
    Program before;
    Program after;
    bool knows_changes;
    Table changed; /* by BEFORE's Function */
    Judge judge;
    struct Checker *machine; /* checks the same again as machine code, if there is a back end */
    Compiler compilers[2];   /* in that one, of BEFORE and AFTER */
} Checker;

/* The state of one function's check. */
typedef struct Inquiry {
    Checker *checker;
    CheckResult result;
    FILE *detail;
    char replay[200];
    Aimer aimer;
    uint64_t step_limit;
    unsigned long_runs;
    unsigned deep_runs;         /* in which BEFORE's calls nested too deeply */
    unsigned races;             /* trials that a race excused, although no pointers were shared */
    unsigned shared_agreements; /* trials of several threads that agreed */
    bool regroups_atomics;      /* other lanes do them in AFTER */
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

static uint64_t trials_wanted(const Inquiry *inquiry)
{
    const Checker *checker = inquiry->checker;
    uint64_t factor =
        checker->adapts_trials && inquiry->regroups_atomics ? ATOMIC_TRIALS_FACTOR : 1;
    return factor * checker->settings.trials;
}

static bool wants_another_trial(Inquiry *inquiry, unsigned made)
{
    Checker *checker = inquiry->checker;
    CheckResult *result = &inquiry->result;
    uint64_t asked = trials_wanted(inquiry);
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
    char vary[32] = "";
    if (lanes)
        (void)snprintf(mask, sizeof mask, " --lanes=0x%" PRIx64, lanes);
    if (judge->favourites.at[0])
        (void)snprintf(favour, sizeof favour, " --favour=0x%" PRIx64 ",0x%" PRIx64,
                       judge->favourites.at[0], judge->favourites.at[1]);
    if (judge->favourites.variation)
        (void)snprintf(vary, sizeof vary, " --vary=%" PRIu64, judge->favourites.variation);
    (void)snprintf(inquiry->replay, sizeof inquiry->replay, "--seed=%" PRIu64 " --trial=%u%s%s%s",
                   judge->seed, number, vary, favour, mask);
}

/* Finds how many trials back the least tested change, and whether that is few. */
static void weigh_evidence(Inquiry *inquiry)
{
    const Checker *checker = inquiry->checker;
    const Closure *after = &checker->judge.after;
    unsigned fewest = inquiry->result.trials;
    for (size_t i = 0; i < after->count; i++) {
        for (unsigned k = 0; k < after->at[i]->block_count; k++) {
            const Block *block = &after->at[i]->blocks[k];
            if (block->is_changed && block->agreements && block->agreements < fewest)
                fewest = block->agreements;
        }
    }
    if (fewest < FEW_TRIALS && fewest < checker->settings.trials)
        inquiry->result.few_trials = fewest;
}

static CheckVerdict conclude(Inquiry *inquiry)
{
    bool is_blocked = inquiry->is_blocked;
    const Block *unreached = unreached_change(inquiry->checker);
    if (!is_blocked && inquiry->races > inquiry->shared_agreements) {
        (void)fputs("they differ in most trials of several threads, but those threads race",
                    inquiry->detail);
        return CHECK_UNDECIDED;
    }
    if (!is_blocked && inquiry->result.trials && !unreached) {
        weigh_evidence(inquiry);
        return CHECK_SAME;
    }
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
static bool finds_difference(Inquiry *inquiry, Aim aim)
{
    Judge *judge = &inquiry->checker->judge;
    judge->favourites = aim.favourites;
    Finding finding = run_trial(inquiry, aim.number);
    if (finding == FINDING_AGREES)
        sim_note_trial(&inquiry->aimer, aim, judge->before_run->steps);
    if (finding == FINDING_DIFFERS) {
        report_difference(inquiry, aim.number);
        return true;
    }
    inquiry->regroups_atomics |= finding == FINDING_AGREES && !judge->machine &&
                                 judge->before_run->totals.count &&
                                 judge->before_run->access_order != judge->after_run->access_order;
    inquiry->deep_runs += finding == FINDING_BEFORE_LIMIT && judge->reason.op->run == sim_run_call;
    inquiry->races +=
        finding == FINDING_NOTHING && judge->saw_race && !judge->trial.shares_pointers;
    inquiry->shared_agreements += finding == FINDING_AGREES && threads_of(&judge->trial) > 1;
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

static bool rare_value_makes_difference(Inquiry *inquiry)
{
    Checker *checker = inquiry->checker;
    Judge *judge = &checker->judge;
    unsigned most =
        checker->adapts_trials ? MAX_CHEAP_TRIALS : checker->settings.trials / AIMED_SHARE;
    uint64_t share = (uint64_t)checker->settings.trials * WORK_PER_TRIAL / AIMED_SHARE;
    uint64_t work_limit = judge->work + (judge->work < share ? judge->work : share) + CHEAP_WORK;
    for (unsigned made = 0; made < most && judge->work < work_limit; made++)
        if (finds_difference(inquiry, sim_aim_at_rare_values(&inquiry->aimer)))
            return true;
    return false;
}

/* Once the trials asked for are made, every other one looks for changed code not yet reached. */
static bool trial_makes_difference(Inquiry *inquiry)
{
    unsigned asked = inquiry->checker->settings.trials;
    for (unsigned made = 0, number = 0; wants_another_trial(inquiry, made); made++) {
        bool searches = made >= asked && made % 2 && unreached_change(inquiry->checker);
        if (finds_difference(inquiry, searches ? sim_aim_at_unreached_code(&inquiry->aimer)
                                               : (Aim){.number = number++}))
            return true;
        if (made + 1 == TRIALS_OF_DEEP_CALLS && inquiry->deep_runs == TRIALS_OF_DEEP_CALLS)
            return false;
        if (inquiry->is_blocked && made + 1 >= trials_wanted(inquiry))
            break;
    }
    bool has_two_versions = !inquiry->result.unchanged || inquiry->checker->judge.machine;
    return has_two_versions && rare_value_makes_difference(inquiry);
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
    inquiry->step_limit = FIRST_STEP_LIMIT;
    sim_aimer_init(&inquiry->aimer, &judge->before, &judge->after, judge->seed);
    bool differs = trial_makes_difference(inquiry);
    sim_aimer_free(&inquiry->aimer);
    if (differs)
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

static bool callee_changes_attributes(Inquiry *inquiry, LLVMValueRef callee)
{
    Checker *checker = inquiry->checker;
    LLVMValueRef twin = sim_comparable(&checker->before, callee, &checker->after);
    if (!twin)
        return false;
    Closure after = sim_closure_within(&checker->after, twin, MAX_CALL_DEPTH);
    bool changes = sim_changes_attributes(callee, &after, inquiry->detail);
    free(after.at);
    return changes;
}

static bool makes_new_claim(Inquiry *inquiry)
{
    const Judge *judge = &inquiry->checker->judge;
    /* Otherwise they get verdicts of their own. */
    for (size_t i = 1; inquiry->checker->settings.function && i < judge->before.count; i++)
        if (callee_changes_attributes(inquiry, judge->before.at[i]->source))
            return true;
    return sim_changes_attributes(judge->before.at[0]->source, &judge->after, inquiry->detail) ||
           sim_adds_licence(&judge->before, &judge->after, inquiry->detail);
}

static CheckVerdict judge_function(Inquiry *inquiry, LLVMValueRef function)
{
    Checker *checker = inquiry->checker;
    Judge *judge = &checker->judge;
    const char *change = sim_interface_change(&checker->before, function, &checker->after);
    if (change) {
        (void)fputs(change, inquiry->detail);
        return CHECK_UNDECIDED;
    }
    inquiry->result.unchanged = !is_changed(checker, function);
    if (inquiry->result.unchanged && !checker->settings.run_unchanged)
        return CHECK_SAME;
    /* The interpreter never gets further, but a back end needs every callee. */
    size_t depth = checker->before.matches_machine ? SIZE_MAX : MAX_CALL_DEPTH;
    judge->before = sim_closure_within(&checker->before, function, depth);
    judge->after = sim_closure_within(&checker->after,
                                      sim_counterpart(function, checker->after.module), depth);
    CheckVerdict verdict =
        checker->before.matches_machine ? run_machine_trials(inquiry) : run_trials(inquiry);
    if (verdict == CHECK_SAME && !inquiry->result.unchanged && makes_new_claim(inquiry))
        verdict = CHECK_UNDECIDED;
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
    return checker->machine && (sim_is_kernel(function) || !sim_is_local(function) ||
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
