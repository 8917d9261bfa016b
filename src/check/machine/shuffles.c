/* The instructions that move values between lanes, apart from those with DPP. */
#include "check/machine/state.h"

#include <string.h>

/* What a lane gets if its source is not active. */
typedef enum Fallback {
    FALLBACK_ZERO,
    FALLBACK_STALE,  /* the source's register all the same */
    FALLBACK_CHOSEN, /* by op_sel: the stale register, else zero, else the lane is not written */
} Fallback;

typedef struct Route {
    const MachineWave *wave;
    unsigned lane;
    unsigned offset;       /* of a DS instruction */
    uint64_t selectors[2]; /* the lane's values of the other sources */
} Route;

typedef struct Gather {
    const char *name;
    unsigned (*source)(const Route *route);
    unsigned value;    /* which operand is moved */
    unsigned selector; /* and which is the first to steer it */
    Fallback fallback;
} Gather;

/* In wave64 on gfx10 and gfx11, each half of the wave permutes within itself. */
static unsigned addressed(const Route *route)
{
    unsigned generation = machine_generation(route->wave);
    unsigned span = generation == 10 || generation == 11 ? 32 : route->wave->size;
    return (route->lane / span * span) +
           (unsigned)((route->selectors[0] + route->offset) / 4 % span);
}

static unsigned reversed_5_bits(unsigned bits)
{
    unsigned reversed = 0;
    for (unsigned i = 0; i < 5; i++)
        reversed |= (unsigned)has_bit(bits, i) << (4 - i);
    return reversed;
}

static unsigned swizzled(const Route *route)
{
    unsigned pattern = route->offset;
    unsigned lane = route->lane % 32;
    unsigned mask = pattern & 31;
    unsigned middle = (pattern >> 5) & 31;
    unsigned source;
    if (pattern >= 0xe000)
        source = reversed_5_bits(lane) >> count_bits(mask) | (lane & mask);
    else if (pattern >= 0xc000)
        source = (lane & mask) | ((has_bit(pattern, 10) ? lane - middle : lane + middle) & ~mask);
    else if (pattern >= 0x8000)
        source = (lane / 4 * 4) + ((pattern >> (lane % 4 * 2)) & 3);
    else
        source = ((lane & mask) | middle) ^ (pattern >> 10);
    return (route->lane - lane) + (source % 32);
}

static unsigned in_own_row(const Route *route)
{
    unsigned column = route->lane % 16;
    return route->lane - column + ((route->selectors[column / 8] >> (column % 8 * 4)) & 15);
}

static unsigned in_other_row(const Route *route)
{
    return in_own_row(route) ^ 16;
}

static unsigned chosen_in_own_row(const Route *route)
{
    return (route->lane / 16 * 16) + (unsigned)(route->selectors[0] & 15);
}

static unsigned chosen_in_other_row(const Route *route)
{
    return chosen_in_own_row(route) ^ 16;
}

static unsigned in_other_half(const Route *route)
{
    return route->lane ^ 32;
}

static const Gather gathers[] = {
    {"ds_bpermute_b32", addressed, 2, 1, FALLBACK_ZERO},
    {"ds_bpermute_fi_b32", addressed, 2, 1, FALLBACK_STALE},
    {"ds_swizzle_b32", swizzled, 1, 2, FALLBACK_ZERO},
    {"v_permlane16_b32", in_own_row, 1, 2, FALLBACK_CHOSEN},
    {"v_permlanex16_b32", in_other_row, 1, 2, FALLBACK_CHOSEN},
    {"v_permlane16_var_b32", chosen_in_own_row, 1, 2, FALLBACK_CHOSEN},
    {"v_permlanex16_var_b32", chosen_in_other_row, 1, 2, FALLBACK_CHOSEN},
    {"v_permlane64_b32", in_other_half, 1, 2, FALLBACK_STALE},
};

static void run_gather(MachineWave *wave, Instruction *instruction)
{
    const Gather *gather = instruction->data;
    if (gather->source == in_other_half && wave->size == 32)
        return;
    Lanes values, results, selectors[2];
    machine_read(wave, &instruction->operands[gather->value], values);
    for (unsigned i = 0; i < 2; i++)
        machine_read(wave, &instruction->operands[gather->selector + i], selectors[i]);
    unsigned choice = machine_modifier_list(instruction, "op_sel", 1, 0);
    bool reads_stale = gather->fallback == FALLBACK_STALE || choice & 1;
    bool gives_zero = gather->fallback == FALLBACK_ZERO || choice & 2;
    LaneMask active = active_lanes(wave);
    LaneMask stranded = 0;
    FOR_EACH_LANE(lane, active) {
        Route route = {
            wave, (unsigned)lane, instruction->immediate, {selectors[0][lane], selectors[1][lane]}};
        unsigned source = gather->source(&route);
        stranded |= (uint64_t)!has_bit(active, source) << lane;
        results[lane] = reads_stale || has_bit(active, source) ? values[source] : 0;
    }
    machine_note_shuffle(wave, instruction, stranded ? SUSPICION_READ_INACTIVE : SUSPICION_MOVES);
    machine_write(wave, instruction->result,
                  reads_stale || gives_zero ? active : active & ~stranded, results, UINT32_MAX);
}

/* Where several lanes send to one, the highest wins. */
static void run_scatter(MachineWave *wave, Instruction *instruction)
{
    Lanes addresses, values, results = {0};
    machine_read(wave, &instruction->operands[1], addresses);
    machine_read(wave, &instruction->operands[2], values);
    FOR_EACH_LANE(lane, active_lanes(wave))
        results[addressed(&(Route){
            wave, (unsigned)lane, instruction->immediate, {addresses[lane]}})] = values[lane];
    machine_note_shuffle(wave, instruction, SUSPICION_MOVES);
    machine_write(wave, instruction->result, active_lanes(wave), results, UINT32_MAX);
}

static void read_lane(MachineWave *wave, const Instruction *instruction, unsigned lane)
{
    Lanes values;
    machine_read(wave, &instruction->operands[1], values);
    machine_note_shuffle(wave, instruction, SUSPICION_MOVES);
    machine_write_scalar(wave, instruction->result, values[lane % wave->size]);
}

static void run_read_lane(MachineWave *wave, Instruction *instruction)
{
    read_lane(wave, instruction, (unsigned)machine_read_scalar(wave, &instruction->operands[2]));
}

/* Lane 0 if none is active. */
static void run_read_first_lane(MachineWave *wave, Instruction *instruction)
{
    read_lane(wave, instruction, lowest_bit(active_lanes(wave)));
}

static void run_write_lane(MachineWave *wave, Instruction *instruction)
{
    Lanes values;
    machine_read(wave, &instruction->operands[1], values);
    uint64_t lane = machine_read_scalar(wave, &instruction->operands[2]) % wave->size;
    machine_write(wave, instruction->result, bit_at((unsigned)lane), values, UINT32_MAX);
}

/* Exchanges the `upper` lanes of the first register with those `distance` below in the second.
 * What an inactive lane gives is unconfirmed, so it gives garbage. */
static void swap(MachineWave *wave, const Instruction *instruction, unsigned distance,
                 LaneMask upper)
{
    Lanes values[2], results;
    LaneMask active = active_lanes(wave);
    for (unsigned i = 0; i < 2; i++)
        machine_read(wave, &instruction->operands[i], values[i]);
    for (unsigned i = 0; i < 2; i++) {
        LaneMask receivers = active & (i ? upper >> distance : upper);
        FOR_EACH_LANE(lane, receivers) {
            unsigned source = (unsigned)lane ^ distance;
            results[lane] =
                has_bit(active, source) ? values[!i][source] : machine_garbage(wave, lane);
            if (distance)
                machine_note_shuffle(wave, instruction,
                                     has_bit(active, source) ? SUSPICION_MOVES
                                                             : SUSPICION_READ_INACTIVE);
        }
        machine_write(wave, &instruction->operands[i], receivers, results, UINT32_MAX);
    }
}

static void run_swap(MachineWave *wave, Instruction *instruction)
{
    swap(wave, instruction, 0, UINT64_MAX);
}

static void run_swap_rows(MachineWave *wave, Instruction *instruction)
{
    swap(wave, instruction, 16, UINT64_C(0xffff0000ffff0000));
}

static void run_swap_halves(MachineWave *wave, Instruction *instruction)
{
    swap(wave, instruction, 32, UINT64_C(0xffffffff00000000));
}

static const struct {
    const char *name;
    Semantics run;
} others[] = {
    {"ds_permute_b32", run_scatter},
    {"v_readlane_b32", run_read_lane},
    {"v_readfirstlane_b32", run_read_first_lane},
    {"v_writelane_b32", run_write_lane},
    {"v_permlane16_swap_b32", run_swap_rows},
    {"v_permlane32_swap_b32", run_swap_halves},
    {"v_swap_b32", run_swap},
};

bool machine_decode_shuffle(const Decoding *decoding)
{
    Instruction *instruction = decoding->instruction;
    for (size_t i = 0; i < SIM_COUNT(gathers); i++) {
        if (strcmp(instruction->name, gathers[i].name) == 0) {
            instruction->run = run_gather;
            instruction->data = &gathers[i];
        }
    }
    for (size_t i = 0; i < SIM_COUNT(others); i++)
        if (strcmp(instruction->name, others[i].name) == 0)
            instruction->run = others[i].run;
    if (!instruction->run)
        return false;
    for (unsigned i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].kind == OPERAND_REAL)
            instruction->operands[i].bits =
                rounded_to(FORMAT_SINGLE, instruction->operands[i].real);
    instruction->result = &instruction->operands[0];
    instruction->kind = *instruction->name == 'd'      ? KIND_LDS_SHUFFLE
                        : instruction->run == run_swap ? KIND_VECTOR_ALU
                                                       : KIND_REGISTER_SHUFFLE;
    return true;
}
