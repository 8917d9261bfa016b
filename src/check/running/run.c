/* `wavefold run`: sets up one launch, runs it, and prints buffers, effects and counts. */
#include "check/running/run.h"

#include "check/inputs/given.h"
#include "check/inputs/launches.h"
#include "check/inputs/variations.h"
#include "check/machine/machine.h"
#include "check/running/describe.h"
#include "check/verdicts/hashes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    VALUES_PER_LINE = 8
};

typedef struct Launch {
    const RunRequest *request;
    Program reference;
    Program other; /* the module to run, if the inputs come from another */
    Closure reference_closure;
    Closure other_closure;
    Trial trial;
    Given given;
    Run *run;
    Compiler compilers[2]; /* of `reference` and `other`, if there is a back end */
    Executor machine_code;
} Launch;

/* The function of this name, or else the only one, or else the only kernel. */
static const char *find_function(Program *program, const char *name, LLVMValueRef *found)
{
    unsigned counts[2] = {0};
    LLVMValueRef last[2] = {0};
    for (LLVMValueRef function = LLVMGetFirstFunction(program->module); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function) || (name && strcmp(name, sim_name(function)) != 0))
            continue;
        counts[sim_is_kernel(function)]++;
        last[sim_is_kernel(function)] = function;
    }
    *found = last[counts[1] > 0];
    if (name && !*found)
        return sim_pool_format(&program->pool, "the module does not define @%s", name);
    if (!*found)
        return "the module defines no function";
    return name || counts[counts[1] > 0] == 1
               ? NULL
               : "the module defines several functions; choose one with --function";
}

static const char *load(Launch *launch, LLVMModuleRef module)
{
    const RunRequest *request = launch->request;
    Program *reference = &launch->reference;
    sim_program_init(reference, request->inputs_from ? request->inputs_from : module, NULL,
                     request->settings.options);
    /* An ordinary run shows what the hardware does, whatever is assumed of it. */
    reference->ignores_assumptions = !request->replays;
    if (request->replays)
        memcpy(reference->block, request->settings.block, sizeof reference->block);
    const Toolchain *toolchain = request->settings.toolchain;
    reference->traces = request->traces && !request->inputs_from && !toolchain;
    if (toolchain)
        machine_compiler_init(&launch->compilers[0], toolchain, reference);
    LLVMValueRef function;
    const char *error = find_function(reference, request->settings.function, &function);
    if (error)
        return error;
    launch->reference_closure = sim_closure(reference, function);
    if (!request->inputs_from)
        return NULL;
    sim_program_init(&launch->other, module, reference, request->settings.options);
    launch->other.ignores_assumptions = reference->ignores_assumptions;
    launch->other.traces = request->traces && !toolchain;
    if (toolchain)
        machine_compiler_init(&launch->compilers[1], toolchain, &launch->other);
    LLVMValueRef twin = sim_comparable(reference, function, &launch->other);
    if (!twin)
        return sim_pool_format(&reference->pool, "the modules do not both define @%s with one type",
                               sim_name(function));
    launch->other_closure = sim_closure(&launch->other, twin);
    return NULL;
}

static const char *compile(Launch *launch)
{
    bool is_other = launch->request->inputs_from;
    const Closure *closure = is_other ? &launch->other_closure : &launch->reference_closure;
    Obstacle obstacle =
        machine_compile(&launch->compilers[is_other], closure, &launch->machine_code);
    /* An instruction that does not exist stops the run only when it is reached. */
    if (!obstacle.what || (obstacle.is_fault && launch->machine_code.kernel))
        return NULL;
    return sim_pool_format(&launch->reference.pool, "no machine code for @%s: %s",
                           sim_name(closure->at[0]->source), obstacle.what);
}

static const char *shape_launch(Launch *launch)
{
    const RunRequest *request = launch->request;
    Trial *trial = &launch->trial;
    LLVMValueRef function = launch->reference_closure.at[0]->source;
    unsigned block[3];
    bool is_required = sim_required_block(function, block);
    if (request->settings.block[0] && is_required &&
        memcmp(block, request->settings.block, sizeof block) != 0)
        return sim_pool_format(&launch->reference.pool, "@%s requires a block of %u,%u,%u",
                               sim_name(function), block[0], block[1], block[2]);
    unsigned one_wave[] = {trial->processor.wave_size, 1, 1};
    if (!is_required)
        memcpy(block, request->settings.block[0] ? request->settings.block : one_wave,
               sizeof block);
    trial->is_at_edge = false;
    trial->is_launched |= request->settings.block[0] || request->grid[0];
    trial->lanes = UINT64_MAX;
    memset(trial->group, 0, sizeof trial->group);
    sim_trial_launch(trial, block, request->grid[0] ? request->grid : (unsigned[]){1, 1, 1});
    return NULL;
}

static const char *prepare(Launch *launch)
{
    const RunRequest *request = launch->request;
    Trial *trial = &launch->trial;
    sim_trial_init(trial, &launch->reference_closure, request->settings.seed, request->trial);
    sim_vary_trial(trial, request->favourites);
    const char *error =
        request->replays ? sim_block_conflict(trial->reference) : shape_launch(launch);
    if (error)
        return error;
    if (request->lanes)
        trial->lanes = request->lanes;
    if (!sim_trial_lanes(trial, trial->first_wave))
        return "--lanes leaves no lane of the wave active";
    return sim_give_arguments(trial, request->arguments, request->argument_count, &launch->given);
}

static bool is_in_given_buffer(const Launch *launch, Place place)
{
    uint64_t parameter = (place.address - ARGUMENT_BASE) >> GLOBAL_SLOT_SHIFT;
    return space_of(place) == SPACE_GLOBAL &&
           parameter < LLVMCountParams(launch->reference_closure.at[0]->source) &&
           launch->given.buffer_types[parameter];
}

/* Results, events and writes, under the instructions that made them. */
static void print_effects(const Launch *launch, FILE *out)
{
    const Run *run = launch->run;
    const Op *heading = NULL;
    for (size_t i = 0; i < run->outcome.count; i++) {
        const Word *word = &run->outcome.items[i];
        if (sim_is_upper_half(word) || is_in_given_buffer(launch, word->place))
            continue;
        if (!heading || heading->source != word->writer->source ||
            heading->listing != word->writer->listing) {
            heading = word->writer;
            sim_print_op(out, heading);
            (void)fputc('\n', out);
        }
        (void)fprintf(out, "  thread %u: ", word->thread);
        sim_print_place(out, run, word);
        if (space_of(word->place) != SPACE_EVENT || word->place.address) {
            (void)fputs(" = ", out);
            sim_print_word(out, run, word);
        }
        (void)fputc('\n', out);
    }
}

static void print_element(FILE *out, const Run *run, uint64_t address, const ElementType *type)
{
    Scalar value = {0};
    Place place = place_in(SPACE_GLOBAL, 0, address);
    uint64_t missing = sim_words_read(&run->memory, place, ones(type->usage.width), &value);
    sim_words_read(&run->trial->memory, place, missing, &value);
    if (value.poison || value.unknown || type->usage.format)
        sim_print_scalar(out, value, type->usage);
    else if (type->is_unsigned)
        (void)fprintf(out, "%" PRIu64, value.bits);
    else
        (void)fprintf(out, "%" PRId64, as_signed(value.bits, type->usage.width));
}

static void print_buffers(const Launch *launch, FILE *out)
{
    LLVMValueRef function = launch->reference_closure.at[0]->source;
    for (unsigned parameter = 0; parameter < LLVMCountParams(function); parameter++) {
        const ElementType *type = launch->given.buffer_types[parameter];
        if (!type)
            continue;
        unsigned size = type->usage.width / 8U;
        uint64_t count = launch->given.buffer_sizes[parameter] / size;
        uint64_t address = sim_parameter_address(parameter, (Usage){.width = 64});
        sim_print_parameter(out, function, parameter);
        (void)fprintf(out, " = %s[%" PRIu64 "]", type->name, count);
        for (uint64_t i = 0; i < count; i++) {
            (void)fputs(i % VALUES_PER_LINE ? " " : "\n  ", out);
            print_element(out, launch->run, address + (i * size), type);
        }
        (void)fputc('\n', out);
    }
}

static bool next_group(Trial *trial)
{
    for (unsigned axis = 0; axis < 3; axis++) {
        if (++trial->group[axis] < trial->grid[axis])
            return true;
        trial->group[axis] = 0;
    }
    return false;
}

/* Prints effects to `out` unless it is NULL. Returns the number of steps. */
static uint64_t run_groups(Launch *launch, const Executor *executor, FILE *out)
{
    Run *run = launch->run;
    Trial *trial = &launch->trial;
    bool has_one_group = launch->request->replays || !launch->request->grid[0];
    uint64_t steps = 0;
    run->trace = launch->request->traces ? out : NULL;
    if (!has_one_group)
        memset(trial->group, 0, sizeof trial->group);
    executor->reset(executor, run, trial);
    do {
        sim_words_clear(&run->outcome);
        memset(run->threads, 0, sizeof run->threads);
        run->steps = 0;
        executor->run_group(executor, run);
        steps += run->steps;
        bool has_effects = false;
        for (size_t i = 0; i < run->outcome.count; i++)
            has_effects |= !is_in_given_buffer(launch, run->outcome.items[i].place);
        if (out && has_effects && !has_one_group)
            (void)fprintf(out, "workgroup (%u,%u,%u):\n", trial->group[0], trial->group[1],
                          trial->group[2]);
        if (out)
            print_effects(launch, out);
    } while (!has_one_group && !run->stop.what && next_group(trial));
    return steps;
}

static void print_trouble(FILE *out, const char *kind, const Incident *incident)
{
    if (!incident->what)
        return;
    (void)fprintf(out, "%s in thread %u: ", kind, incident->thread);
    sim_print_incident(out, incident);
    (void)fputc('\n', out);
}

static RunStatus execute(Launch *launch, FILE *out)
{
    const RunRequest *request = launch->request;
    const Trial *trial = &launch->trial;
    const Closure *closure = &launch->reference_closure;
    Run *run = launch->run = sim_run_create();
    run->step_limit =
        request->settings.max_steps ? request->settings.max_steps : CHECK_DEFAULT_STEPS;
    (void)fprintf(out, "@%s: ", sim_name(closure->at[0]->source));
    sim_print_launch(out, trial);
    if (request->grid[0])
        (void)fprintf(out, ", and the rest of a grid of %ux%ux%u", trial->grid[0], trial->grid[1],
                      trial->grid[2]);
    (void)fputc('\n', out);
    /* Memory is invented to suit its first reader, so all run in the order of a check. */
    Executor executor = sim_interpreter(closure);
    if (request->inputs_from) {
        run_groups(launch, &executor, NULL);
        run->waives_noundef = run->waived_noundef;
        executor = sim_interpreter(&launch->other_closure);
    }
    Incident fault_in_ir = {0};
    if (request->settings.toolchain) {
        run_groups(launch, &executor, NULL);
        fault_in_ir = run->fault;
        executor = launch->machine_code;
    }
    uint64_t steps = run_groups(launch, &executor, out);
    print_buffers(launch, out);
    (void)fprintf(out, "executed in %" PRIu64 " steps\n", steps);
    executor.print_counts(&executor, run, out);
    if (fault_in_ir.what)
        run->fault = fault_in_ir;
    print_trouble(out, "undefined behaviour", &run->fault);
    print_trouble(out, "note", &run->excuse);
    print_trouble(out, "stopped", &run->stop);
    RunStatus status = run->stop.what || run->fault.what ? RUN_UNDECIDED : RUN_FINISHED;
    sim_run_destroy(run);
    return status;
}

RunStatus check_run(LLVMModuleRef module, const RunRequest *request, FILE *out, char **error)
{
    Launch launch = {.request = request};
    const char *cause = load(&launch, module);
    if (!cause)
        cause = prepare(&launch);
    if (!cause && request->settings.toolchain)
        cause = compile(&launch);
    *error = cause ? sim_checked(strdup(cause)) : NULL;
    RunStatus status = cause ? RUN_REFUSED : execute(&launch, out);
    machine_compiler_free(&launch.compilers[0]);
    machine_compiler_free(&launch.compilers[1]);
    sim_trial_free(&launch.trial);
    free(launch.other_closure.at);
    free(launch.reference_closure.at);
    if (launch.other.module)
        sim_program_free(&launch.other);
    sim_program_free(&launch.reference);
    return status;
}
