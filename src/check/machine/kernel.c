/* Machine code as an Executor: runs the waves of a workgroup in turn, from barrier to barrier. */
#include "check/machine/state.h"

#include <inttypes.h>
#include <string.h>

void machine_stop(MachineWave *wave, const Instruction *instruction, const char *why)
{
    LaneMask lanes = active_lanes(wave);
    if (!wave->run->stop.what)
        wave->run->stop = (Incident){why, instruction ? &instruction->op : NULL,
                                     wave->first_thread + (lanes ? lowest_bit(lanes) : 0)};
    wave->state = WAVE_DONE;
}

void machine_excuse(MachineWave *wave, const Instruction *instruction, const char *why)
{
    if (!wave->run->excuse.what)
        wave->run->excuse = (Incident){why, &instruction->op, wave->first_thread};
}

static void execute(MachineWave *wave, Instruction *instruction)
{
    MachineKernel *kernel = wave->kernel;
    LaneMask lanes = active_lanes(wave);
    machine_decode(kernel->object, kernel->processor, instruction);
    kernel->counts[instruction->kind]++;
    kernel->lane_counts[instruction->kind] += count_bits(lanes);
    wave->next = instruction->next;
    wave->trail = (Trail){0};
    instruction->run(wave, instruction);
    if (wave->run->trace && !wave->run->stop.what)
        machine_trace(wave, instruction, lanes);
    if (!wave->next && wave->state != WAVE_DONE)
        machine_stop(wave, instruction, "it leaves the code of its module");
}

/* Until the wave ends or waits at a barrier. */
static void resume(MachineWave *wave)
{
    Run *run = wave->run;
    wave->state = WAVE_RUNNING;
    while (wave->state == WAVE_RUNNING) {
        bool is_too_long = ++run->steps > run->step_limit;
        run->hit_limit = is_too_long || sim_memory_is_full(run);
        if (run->hit_limit)
            machine_stop(wave, wave->next,
                         is_too_long ? "the step limit was reached"
                                     : "the memory limit was reached");
        else
            execute(wave, wave->next);
    }
}

static void run_group(const Executor *executor, Run *run)
{
    const Trial *trial = run->trial;
    MachineWave *waves = executor->kernel->waves;
    for (unsigned i = 0; i < trial->wave_count; i++) {
        waves[i].run = run;
        waves[i].kernel = executor->kernel;
        machine_start_wave(&waves[i], trial->first_wave + i);
    }
    for (unsigned running = trial->wave_count; running && !run->stop.what;) {
        running = 0;
        for (unsigned i = 0; i < trial->wave_count && !run->stop.what; i++) {
            MachineWave *wave = &waves[trial->reverses_waves ? trial->wave_count - 1 - i : i];
            if (wave->state != WAVE_DONE)
                resume(wave);
            running += wave->state != WAVE_DONE;
        }
    }
    run->groups_run++;
}

static void reset(const Executor *executor, Run *run, Trial *trial)
{
    MachineKernel *kernel = executor->kernel;
    /* With no functions counted, the blocks that the interpreter has reached stay marked. */
    sim_run_reset(run, trial, &(Closure){executor->closure->at, 0});
    memset(kernel->counts, 0, sizeof kernel->counts);
    memset(kernel->lane_counts, 0, sizeof kernel->lane_counts);
    sim_fill_kernarg_segment(trial);
}

static void print_counts(const Executor *executor, const Run *run, FILE *out)
{
    static const struct {
        const char *name;
        bool has_lanes;
    } kinds[INSTRUCTION_KINDS] = {
        {"scalar ALU", false},       {"vector ALU", true},       {"matrix", false},
        {"register shuffles", true}, {"LDS shuffles", true},     {"LDS accesses", true},
        {"scalar memory", false},    {"vector memory", true},    {"branches", false},
        {"barriers", false},         {"waits and hints", false},
    };
    const MachineKernel *kernel = executor->kernel;
    (void)run;
    for (unsigned i = 0; i < INSTRUCTION_KINDS; i++) {
        if (!kernel->counts[i])
            continue;
        (void)fprintf(out, "  %s: %" PRIu64 " by waves", kinds[i].name, kernel->counts[i]);
        if (kinds[i].has_lanes)
            (void)fprintf(out, ", %" PRIu64 " by lanes", kernel->lane_counts[i]);
        (void)fputc('\n', out);
    }
}

Executor machine_executor(MachineKernel *kernel, const Closure *closure)
{
    return (Executor){reset, run_group, print_counts, closure, kernel};
}
