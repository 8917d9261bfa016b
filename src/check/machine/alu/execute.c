/* Executes an ALU instruction on a wave. A scalar one is that of a single lane. */
#include "check/machine/alu/alu.h"

/* What an instruction will write. Both halves of a dual issue read before either writes. */
typedef struct Pending {
    Lanes values;
    LaneMask lanes;
    LaneMask flags;
} Pending;

/* `place` is a source's index, or 3 for the result. False if the index leaves the registers. */
static bool add_index(const MachineWave *wave, const Alu *alu, unsigned place, Operand *operand)
{
    bool is_vector = operand->kind == OPERAND_VECTOR;
    uint64_t number = operand->number;
    if (has_bit(alu->relative_operands, place))
        number += wave->scalars[M0];
    else if (is_vector && has_bit(wave->indexed_operands, place))
        number += wave->scalars[M0] & 255;
    else
        return true;
    operand->number = (unsigned)number;
    return number + operand->count <= (is_vector ? FIRST_AGPR : VCC);
}

static void read_source(MachineWave *wave, const Alu *alu, unsigned index, Lanes values)
{
    Operand operand = alu->sources[index].operand;
    if (index < 3 && !add_index(wave, alu, index, &operand))
        operand = (Operand){.bits = machine_garbage(wave, operand.number)};
    machine_read(wave, &operand, values);
    if (alu->formula.sources[index].kind == 'm')
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            values[lane] >>= lane;
}

static uint64_t part_of(const Source *source, unsigned width, unsigned half, uint64_t bits)
{
    bits = (bits >> source->offsets[half]) & ones(source->width);
    if (source->operand.extends_sign)
        bits = (uint64_t)as_signed(bits, source->width);
    if (source->operand.is_absolute)
        bits &= ~bit_at(width - 1);
    return source->negates[half] ? bits ^ bit_at(width - 1) : bits;
}

static uint64_t evaluate_half(const Alu *alu, Lane *lane, Lanes *sources, unsigned half)
{
    for (unsigned i = 0; i < alu->formula.source_count; i++) {
        const Source *source = &alu->sources[i];
        ValueType type = alu->formula.sources[i];
        uint64_t bits = sources[i][lane->number];
        lane->x[i] = type.is_pair
                         ? part_of(source, 16, 0, bits) | part_of(source, 16, 1, bits) << 16
                         : part_of(source, type.width, half, bits);
    }
    return machine_evaluate(lane);
}

static void compute(MachineWave *wave, const Instruction *instruction, Pending *pending)
{
    const Alu *alu = instruction->data;
    Lanes sources[MAX_SOURCES];
    for (unsigned i = 0; i < alu->formula.source_count; i++)
        read_source(wave, alu, i, sources[i]);
    pending->flags = 0;
    pending->lanes = alu->is_scalar ? 1 : active_lanes(wave);
    if (alu->dpp.kind)
        pending->lanes = machine_apply_dpp(wave, instruction, &alu->dpp, sources[alu->dpp.source]);
    Lane lane = {.formula = &alu->formula, .mode = wave->mode};
    FOR_EACH_LANE(number, pending->lanes) {
        lane.number = (unsigned)number;
        lane.flag = wave->scc;
        uint64_t bits = evaluate_half(alu, &lane, sources, 0);
        if (alu->is_packed)
            bits |= evaluate_half(alu, &lane, sources, 1) << alu->formula.result.width;
        bits = alu->filling == FILL_SIGN ? (uint64_t)as_signed(bits, alu->result_width)
                                         : bits & ones(alu->result_width);
        pending->values[number] = bits << alu->result_offset;
        pending->flags |= (uint64_t)lane.flag << number;
    }
}

static void commit_scalar(MachineWave *wave, const Alu *alu, const Operand *result,
                          const Pending *pending)
{
    uint64_t value = pending->values[0];
    unsigned traits = alu->formula.row->traits;
    if (traits & (SETS_SCC | TESTS_RESULT))
        wave->scc = traits & SETS_SCC ? pending->flags : value;
    Operand exec = scalar_registers(EXEC, alu->result_width / 32U);
    machine_write_scalar(wave, result, alu->saves_exec ? machine_read_scalar(wave, &exec) : value);
    if (alu->writes_exec)
        machine_write_scalar(wave, &exec, value);
}

static void commit(MachineWave *wave, const Alu *alu, const Pending *pending)
{
    Operand result = alu->result;
    if (!add_index(wave, alu, 3, &result))
        return;
    if (alu->is_scalar) {
        commit_scalar(wave, alu, &result, pending);
        return;
    }
    uint64_t field = ones(alu->result_width) << alu->result_offset;
    machine_write(wave, &result, pending->lanes, pending->values,
                  alu->filling == FILL_NOTHING ? field : UINT64_MAX);
    machine_write_mask(wave, &alu->mask, pending->flags);
    Operand exec = scalar_registers(EXEC, 2);
    if (alu->writes_exec)
        machine_write_mask(wave, &exec, pending->flags);
}

static bool rounds_otherwise(const MachineWave *wave, const Instruction *instruction)
{
    return wave->mode & MODE_ROUNDING && instruction &&
           ((const Alu *)instruction->data)->formula.row->real;
}

void machine_run_alu(MachineWave *wave, Instruction *instruction)
{
    if (rounds_otherwise(wave, instruction) || rounds_otherwise(wave, instruction->partner)) {
        machine_stop(wave, instruction, "rounding other than to nearest is not modelled");
        return;
    }
    Pending first, second;
    first.values[0] = second.values[0] = 0;
    compute(wave, instruction, &first);
    if (instruction->partner) {
        Trail trail = wave->trail;
        wave->trail = (Trail){0};
        compute(wave, instruction->partner, &second);
        commit(wave, instruction->partner->data, &second);
        wave->trail = trail;
    }
    commit(wave, instruction->data, &first);
}
