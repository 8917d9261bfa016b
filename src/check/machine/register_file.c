/* Reads and writes operands, and follows which cross-lane instruction each value came through. */
#include "check/machine/state.h"

uint64_t machine_garbage(const MachineWave *wave, uint64_t key)
{
    return mix(wave->run->trial->seed + wave->kernel->program->is_loose, key);
}

/* Most kernels use few of the registers, so each gets its garbage when it is first needed. */
static uint32_t *vector_register(MachineWave *wave, unsigned number)
{
    uint32_t *lanes = wave->vectors[number];
    if (!wave->is_touched[number]) {
        uint64_t garbage = machine_garbage(wave, (wave->first_thread * VECTOR_REGISTERS) + number);
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            lanes[lane] = (uint32_t)((garbage * ((2 * lane) + 1)) >> 32);
        wave->is_touched[number] = true;
    }
    return lanes;
}

static Trail *trail_of(MachineWave *wave, const Operand *operand)
{
    return &wave->trails[operand->number +
                         (operand->kind == OPERAND_VECTOR ? SCALAR_REGISTERS : 0)];
}

static void follow(MachineWave *wave, Trail trail)
{
    if (trail.weight > wave->trail.weight)
        wave->trail = trail;
}

void machine_note_shuffle(MachineWave *wave, const Instruction *shuffle, Suspicion suspicion)
{
    follow(wave, (Trail){shuffle, ((uint64_t)suspicion << 56) + wave->run->steps});
}

uint64_t machine_read_scalar(MachineWave *wave, const Operand *operand)
{
    if (operand->kind != OPERAND_SCALAR)
        return operand->kind == OPERAND_SCC ? wave->scc : operand->bits;
    follow(wave, *trail_of(wave, operand));
    const uint32_t *words = &wave->scalars[operand->number];
    return operand->count > 1 ? words[0] | (uint64_t)words[1] << 32 : words[0];
}

void machine_read(MachineWave *wave, const Operand *operand, Lanes values)
{
    if (operand->kind != OPERAND_VECTOR) {
        uint64_t value = machine_read_scalar(wave, operand);
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            values[lane] = value;
        return;
    }
    follow(wave, *trail_of(wave, operand));
    const uint32_t *low = vector_register(wave, operand->number);
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        values[lane] = low[lane];
    const uint32_t *high = operand->count > 1 ? vector_register(wave, operand->number + 1) : NULL;
    for (unsigned lane = 0; high && lane < MAX_LANES; lane++)
        values[lane] |= (uint64_t)high[lane] << 32;
}

void machine_write(MachineWave *wave, const Operand *operand, LaneMask lanes, const Lanes values,
                   uint64_t bits)
{
    for (unsigned i = 0; i < operand->count && i < 2; i++) {
        unsigned number = operand->number + i;
        uint32_t changed = (uint32_t)(bits >> (32 * i));
        bool is_vector = operand->kind == OPERAND_VECTOR;
        uint32_t *words = is_vector ? vector_register(wave, number) : &wave->scalars[number];
        FOR_EACH_LANE(lane, is_vector ? lanes : 1)
            words[lane] =
                (words[lane] & ~changed) | ((uint32_t)(values[lane] >> (32 * i)) & changed);
        trail_of(wave, operand)[i] = wave->trail;
    }
}

void machine_write_scalar(MachineWave *wave, const Operand *operand, uint64_t value)
{
    for (unsigned i = 0; operand->kind == OPERAND_SCALAR && i < operand->count && i < 2; i++) {
        wave->scalars[operand->number + i] = (uint32_t)(value >> (32 * i));
        trail_of(wave, operand)[i] = wave->trail;
    }
}

/* The disassembler does not know the wave size, so its count of registers does not hold. */
void machine_write_mask(MachineWave *wave, const Operand *operand, LaneMask mask)
{
    Operand registers = *operand;
    registers.count = operand->number + 1 < SCALAR_REGISTERS ? wave->size / 32 : 1;
    machine_write_scalar(wave, &registers, mask);
}
