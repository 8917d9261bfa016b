/* Runs waves: scheduling, divergence and reconvergence, calls and barriers. */
#include "check/running/wave.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_REGISTERS = 1 << 18, /* 270 MB */
    MAX_WORDS = 1 << 21      /* 100 MB */
};

Run *sim_run_create(void)
{
    return sim_allocate(1, sizeof(Run));
}

void sim_run_destroy(Run *run)
{
    for (size_t i = 0; i < MAX_WAVES; i++) {
        Wave *wave = run->waves[i];
        if (!wave)
            continue;
        for (size_t depth = 0; depth < MAX_CALL_DEPTH; depth++) {
            free(wave->frames[depth].registers);
            free(wave->frames[depth].waiting);
        }
        free(wave->allocations);
        free(wave);
    }
    sim_words_free(&run->memory);
    sim_words_free(&run->outcome);
    sim_words_free(&run->accesses);
    sim_words_free(&run->totals);
    sim_footprint_free(&run->footprint);
    free(run);
}

void sim_copy_lanes(Register *to, const Register *from, LaneMask lanes)
{
    if (!(lanes & (lanes + 1))) {
        memcpy(to->bits, from->bits, lowest_bit(~lanes) * sizeof(uint64_t));
    } else {
        FOR_EACH_LANE(lane, lanes)
            to->bits[lane] = from->bits[lane];
    }
    FOR_EACH_LANE(lane, lanes & from->hazy)
        to->unknown[lane] = from->unknown[lane];
    to->poison = (to->poison & ~lanes) | (from->poison & lanes);
    to->hazy = (to->hazy & ~lanes) | (from->hazy & lanes);
}

void sim_broadcast(Register *to, LaneMask lanes, Scalar value)
{
    FOR_EACH_LANE(lane, lanes)
        to->bits[lane] = value.bits;
    FOR_EACH_LANE(lane, value.unknown ? lanes : 0)
        to->unknown[lane] = value.unknown;
    to->poison = value.poison ? to->poison | lanes : to->poison & ~lanes;
    to->hazy = value.unknown ? to->hazy | lanes : to->hazy & ~lanes;
}

Scalar sim_garbage(const Wave *wave, uint64_t key, unsigned width)
{
    uint64_t bits = mix(wave->trial->seed ^ 0x6a7ba6e, key);
    if (bits >> 62 == 0)
        bits = 0 - (bits & 1);
    return (Scalar){bits & ones(width), ones(width), false};
}

static void note(Incident *incident, const Wave *wave, const Op *op, LaneMask lanes,
                 const char *what)
{
    if (lanes && !incident->what)
        *incident = (Incident){what, op, thread_of(wave, lowest_bit(lanes))};
}

void sim_fault(Wave *wave, const Op *op, LaneMask lanes, const char *what)
{
    note(&wave->run->fault, wave, op, lanes, what);
}

void sim_excuse(Wave *wave, const Op *op, LaneMask lanes, const char *what)
{
    note(&wave->run->excuse, wave, op, lanes, what);
}

void sim_require_defined(Wave *wave, const Op *op, const Register *value, const char *if_poison)
{
    sim_fault(wave, op, value->poison & wave->exec, if_poison);
    sim_excuse(wave, op, value->hazy & wave->exec, "its course depends on undefined bits");
}

void sim_require_instruction(Wave *wave, const Op *op, bool exists)
{
    sim_fault(wave, op, exists ? 0 : wave->exec, "an instruction that the processor lacks");
}

void sim_stop(Wave *wave, const Op *op, const char *why)
{
    note(&wave->run->stop, wave, op, wave->exec ? wave->exec : 1, why);
    wave->state = WAVE_DONE;
}

void sim_stop_at_limit(Wave *wave, const Op *op, const char *why)
{
    wave->run->hit_limit |= !wave->run->stop.what;
    sim_stop(wave, op, why);
}

void sim_count(Wave *wave, Counter counter)
{
    wave->run->wave_counts[counter]++;
    wave->run->lane_counts[counter] += count_bits(wave->exec);
}

Place sim_begin_event(Wave *wave, const Op *op, uint64_t lane, uint64_t kind)
{
    unsigned thread = thread_of(wave, lane);
    Place event = place_in(SPACE_EVENT, wave->run->threads[thread].events++, 0);
    sim_add_to_event(wave, op, lane, &event, exactly((uint32_t)kind));
    return event;
}

void sim_add_to_event(Wave *wave, const Op *op, uint64_t lane, Place *event, Scalar value)
{
    sim_words_write(&wave->run->outcome, *event, thread_of(wave, lane), 8, value, op);
    event->address += 8;
}

static Frame *top_frame(Wave *wave)
{
    return &wave->frames[wave->depth - 1];
}

static void activate_top_frame(Wave *wave)
{
    wave->function = top_frame(wave)->function;
    wave->registers = top_frame(wave)->registers;
}

/* Moves to the first block that has lanes waiting. False if there is none. */
static bool enter_next_block(Wave *wave)
{
    Frame *frame = top_frame(wave);
    while (frame->first_waiting < frame->function->block_count) {
        Block *block = &frame->function->blocks[frame->first_waiting];
        LaneMask lanes = frame->waiting[frame->first_waiting];
        frame->waiting[frame->first_waiting++] = 0;
        if (!lanes)
            continue;
        block->way.is_reached = true;
        if (!block->source) {
            frame->first_waiting = block->first_op;
            frame->waiting[block->first_op] |= lanes;
            continue;
        }
        wave->exec = lanes;
        wave->next = &frame->function->ops[block->first_op];
        return true;
    }
    return false;
}

/* Finds more work once the active lanes have left their block. */
static void schedule(Wave *wave)
{
    while (!enter_next_block(wave)) {
        const Frame *finished = &wave->frames[--wave->depth];
        wave->allocation_count = finished->allocation_mark;
        if (!wave->depth) {
            wave->state = WAVE_DONE;
            return;
        }
        activate_top_frame(wave);
        wave->exec = finished->entered & wave->alive;
        wave->next = finished->call + 1;
        if (wave->exec)
            return;
    }
}

void sim_retire_lanes(Wave *wave, LaneMask lanes)
{
    wave->alive &= ~lanes;
    wave->exec &= ~lanes;
    if (!wave->exec)
        schedule(wave);
}

/* The frame above the top one, ready for its arguments. NULL if the run had to stop. */
static Frame *prepare_frame(Wave *wave, Function *function, const Op *call)
{
    if (function->failure) {
        sim_stop(wave, call, function->failure);
        return NULL;
    }
    if (wave->depth == MAX_CALL_DEPTH) {
        sim_stop_at_limit(wave, call, "calls nest too deeply");
        return NULL;
    }
    Frame *frame = &wave->frames[wave->depth];
    if (function->cell_count > frame->register_capacity) {
        size_t more = function->cell_count - frame->register_capacity;
        if (wave->run->register_count + more > MAX_REGISTERS) {
            sim_stop_at_limit(wave, call, "the limit on registers was reached");
            return NULL;
        }
        wave->run->register_count += more;
        free(frame->registers);
        frame->registers = sim_allocate(function->cell_count, sizeof(Register));
        frame->register_capacity = function->cell_count;
    }
    frame->waiting = sim_reserve(frame->waiting, &frame->waiting_capacity, function->block_count,
                                 sizeof(LaneMask));
    memset(frame->waiting, 0, function->block_count * sizeof(LaneMask));
    frame->waiting[0] = frame->entered = wave->exec;
    frame->first_waiting = 0;
    frame->function = function;
    frame->call = call;
    frame->allocation_mark = wave->allocation_count;
    return frame;
}

static void enter_frame(Wave *wave)
{
    wave->depth++;
    activate_top_frame(wave);
    schedule(wave);
}

void sim_run_call(Wave *wave, const Op *op)
{
    Frame *frame = prepare_frame(wave, (Function *)op->data, op);
    if (!frame)
        return;
    for (unsigned i = 0; i < op->in_count; i++)
        sim_copy_lanes(&frame->registers[i], input(wave, op, i), wave->exec);
    enter_frame(wave);
}

void sim_run_return(Wave *wave, const Op *op)
{
    for (unsigned i = 0; i < op->in_count; i++) {
        const Register *value = input(wave, op, i);
        if (wave->depth > 1) {
            Register *results = wave->frames[wave->depth - 2].registers;
            sim_copy_lanes(&results[top_frame(wave)->call->out + i], value, wave->exec);
            continue;
        }
        unsigned size = ((const Layout *)op->data)->fields[i].usage.width > 32 ? 8 : 4;
        FOR_EACH_LANE(lane, wave->exec & ~wave->helpers)
            sim_words_write(&wave->run->outcome, place_in(SPACE_RESULT, i, 0),
                            thread_of(wave, lane), size, lane_value(value, lane), op);
    }
    schedule(wave);
}

void sim_run_copy(Wave *wave, const Op *op)
{
    sim_copy_lanes(output(wave, op, 0), input(wave, op, 0), wave->exec);
}

static void take_edge(Wave *wave, const Edge *edge, LaneMask lanes)
{
    if (!lanes)
        return;
    const Op *copies = &wave->function->ops[edge->first_op];
    for (unsigned i = 0; i < edge->op_count; i++)
        sim_copy_lanes(output(wave, &copies[i], 0), input(wave, &copies[i], 0), lanes);
    wave->run->steps += edge->op_count;
    Frame *frame = top_frame(wave);
    frame->waiting[edge->target] |= lanes;
    if (edge->target < frame->first_waiting)
        frame->first_waiting = edge->target;
}

void sim_run_branch(Wave *wave, const Op *op)
{
    const Edge *edges = op->data;
    LaneMask rest = wave->exec;
    if (op->in_count)
        sim_require_defined(wave, op, input(wave, op, 0), "a branch on poison");
    for (uint64_t i = 1; i < op->detail && rest; i++) {
        const Register *condition = input(wave, op, 0);
        LaneMask taken = 0;
        FOR_EACH_LANE(lane, rest)
            taken |= (uint64_t)(condition->bits[lane] == edges[i].value) << lane;
        rest &= ~taken;
        take_edge(wave, &edges[i], taken);
    }
    take_edge(wave, &edges[0], rest);
    schedule(wave);
}

void sim_run_unreachable(Wave *wave, const Op *op)
{
    sim_fault(wave, op, wave->exec, "reaching 'unreachable'");
    sim_retire_lanes(wave, wave->exec);
}

void sim_run_unmodelled(Wave *wave, const Op *op)
{
    sim_stop(wave, op, op->data);
}

static void start_wave(Run *run, Wave *wave, unsigned number, Function *function)
{
    wave->run = run;
    wave->trial = run->trial;
    wave->size = run->trial->processor.wave_size;
    wave->first_thread = number * wave->size;
    wave->exec = wave->alive = sim_trial_lanes(run->trial, number);
    wave->helpers = 0;
    wave->depth = 0;
    wave->allocation_count = 0;
    wave->state = wave->exec ? WAVE_RUNNING : WAVE_DONE;
    Frame *frame = wave->exec ? prepare_frame(wave, function, NULL) : NULL;
    if (!frame)
        return;
    sim_invent_arguments(run->trial, number, frame->registers);
    enter_frame(wave);
}

bool sim_memory_is_full(const Run *run)
{
    return run->memory.count + run->outcome.count + run->accesses.count + run->trial->memory.count >
           MAX_WORDS;
}

/* Until the wave ends or waits at a barrier. */
static void resume_wave(Wave *wave)
{
    Run *run = wave->run;
    wave->state = WAVE_RUNNING;
    while (wave->state == WAVE_RUNNING) {
        const Op *op = wave->next++;
        if (++run->steps > run->step_limit)
            sim_stop_at_limit(wave, op, "the step limit was reached");
        else if (sim_memory_is_full(run))
            sim_stop_at_limit(wave, op, "the memory limit was reached");
        else if (op->is_whole_wave)
            sim_run_in_whole_wave(wave, op);
        else
            op->run(wave, op);
    }
}

void sim_run_reset(Run *run, Trial *trial, const Closure *closure)
{
    run->trial = trial;
    run->program = closure->at[0]->program;
    run->is_loose = run->program->is_loose;
    sim_words_clear(&run->memory);
    sim_words_clear(&run->outcome);
    sim_words_clear(&run->accesses);
    sim_words_clear(&run->totals);
    sim_footprint_clear(&run->footprint);
    run->contention = (Contention){0};
    run->barriers = 0;
    run->access_order = run->clock_readings = run->intrusions = 0;
    memset(run->threads, 0, threads_of(trial) * sizeof(Thread));
    memset(run->wave_counts, 0, sizeof run->wave_counts);
    memset(run->lane_counts, 0, sizeof run->lane_counts);
    run->allocations_made = run->groups_run = run->steps = run->opaque_calls = 0;
    run->opaque_operands = run->opaque_order = run->orderings = run->relaxed_scopes = 0;
    run->opaque_call = run->ordering_op = NULL;
    run->stop = run->fault = run->excuse = run->unproven = (Incident){0};
    run->hit_limit = run->is_inexact = run->read_inactive_lane = run->waived_noundef = false;
    run->read_truncating_image = run->read_rounding_image = run->read_acquired = false;
    for (size_t i = 0; i < closure->count; i++) {
        for (unsigned k = 0; k < closure->at[i]->block_count; k++)
            closure->at[i]->blocks[k].way.is_reached = false;
        for (Choice *choice = closure->at[i]->choices; choice; choice = choice->next)
            choice->arms[0].is_reached = choice->arms[1].is_reached = false;
    }
}

void sim_run_group(Run *run, Function *function)
{
    const Trial *trial = run->trial;
    for (unsigned i = 0; i < trial->wave_count; i++) {
        if (!run->waves[i])
            run->waves[i] = sim_allocate(1, sizeof(Wave));
        start_wave(run, run->waves[i], trial->first_wave + i, function);
    }
    /* After each round every wave has ended or waits at a barrier, which releases them. */
    for (bool waits = true; waits && !run->stop.what; run->barriers++) {
        waits = false;
        for (unsigned i = 0; i < trial->wave_count && !run->stop.what; i++) {
            Wave *wave = run->waves[trial->reverses_waves ? trial->wave_count - 1 - i : i];
            if (wave->state != WAVE_DONE)
                resume_wave(wave);
            waits |= wave->state == WAVE_AT_BARRIER;
        }
    }
    run->groups_run++;
}
