/* Instructions that steer a wave or set its modes, and those that only concern timing. */
#include "check/machine/state.h"

#include <string.h>

enum {
    MODE_REGISTER = 1,
    FLAT_SCRATCH_LOW_REGISTER = 20,
    FLAT_SCRATCH_HIGH_REGISTER = 21
};

static void run_nothing(MachineWave *wave, Instruction *instruction)
{
    (void)wave;
    (void)instruction;
}

static void run_end(MachineWave *wave, Instruction *instruction)
{
    (void)instruction;
    wave->state = WAVE_DONE;
}

static void run_barrier(MachineWave *wave, Instruction *instruction)
{
    (void)instruction;
    wave->state = WAVE_AT_BARRIER;
}

static uint64_t address_after(const Instruction *instruction)
{
    return instruction->address + instruction->size;
}

static void branch_if(MachineWave *wave, const Instruction *instruction, bool is_taken)
{
    uint64_t distance = 4 * (uint64_t)as_signed(instruction->immediate, 16);
    if (is_taken)
        wave->next = instruction_at(wave->kernel->object, address_after(instruction) + distance);
}

#define BRANCH(name, condition)                                                                    \
    static void name(MachineWave *wave, Instruction *instruction)                                  \
    {                                                                                              \
        branch_if(wave, instruction, condition);                                                   \
    }

BRANCH(run_branch, true)
BRANCH(run_if_scc, wave->scc)
BRANCH(run_unless_scc, !wave->scc)
BRANCH(run_if_vcc, mask_in(wave, VCC))
BRANCH(run_unless_vcc, !mask_in(wave, VCC))
BRANCH(run_if_exec, active_lanes(wave))
BRANCH(run_unless_exec, !active_lanes(wave))

static void run_get_pc(MachineWave *wave, Instruction *instruction)
{
    machine_write_scalar(wave, &instruction->operands[0], address_after(instruction));
}

static void run_set_pc(MachineWave *wave, Instruction *instruction)
{
    const Operand *target = &instruction->operands[instruction->operand_count > 1];
    wave->next = instruction_at(wave->kernel->object, machine_read_scalar(wave, target));
}

static void run_swap_pc(MachineWave *wave, Instruction *instruction)
{
    run_set_pc(wave, instruction);
    run_get_pc(wave, instruction);
}

static void set_mode(MachineWave *wave, unsigned offset, unsigned width, uint64_t value)
{
    uint64_t field = ones(width) << offset;
    wave->mode = (uint32_t)((wave->mode & ~field) | ((value << offset) & field));
}

static void run_set_rounding(MachineWave *wave, Instruction *instruction)
{
    set_mode(wave, 0, 4, instruction->immediate);
}

static void run_set_denormals(MachineWave *wave, Instruction *instruction)
{
    set_mode(wave, MODE_DENORMAL_SHIFT, 4, instruction->immediate);
}

/* What hwreg(NUMBER, OFFSET, WIDTH) names. */
typedef struct HardwareField {
    unsigned number, offset, width;
} HardwareField;

static HardwareField hardware_field(const Instruction *instruction)
{
    unsigned bits = instruction->immediate;
    return (HardwareField){bits & 63, (bits >> 6) & 31, (bits >> 11) + 1};
}

static void run_set_register(MachineWave *wave, Instruction *instruction)
{
    HardwareField field = hardware_field(instruction);
    Operand value = instruction->operands[1];
    if (instruction->size > 4)
        value.bits = machine_read_object(wave->kernel->object, instruction->address + 4, 4);
    if (field.number == MODE_REGISTER)
        set_mode(wave, field.offset, field.width, machine_read_scalar(wave, &value));
    else if (field.number != FLAT_SCRATCH_LOW_REGISTER &&
             field.number != FLAT_SCRATCH_HIGH_REGISTER)
        machine_stop(wave, instruction, "this hardware register is not modelled");
}

static void run_get_register(MachineWave *wave, Instruction *instruction)
{
    HardwareField field = hardware_field(instruction);
    if (field.number == MODE_REGISTER)
        machine_write_scalar(wave, &instruction->operands[0],
                             (wave->mode >> field.offset) & ones(field.width));
    else
        machine_stop(wave, instruction, "this hardware register is not modelled");
}

/* Until s_set_gpr_idx_off, the low byte of M0 is added to the numbers of some vector operands. */
static void run_start_indexing(MachineWave *wave, Instruction *instruction)
{
    wave->indexed_operands = (instruction->immediate >> 8) & 15;
    wave->scalars[M0] = (wave->scalars[M0] & ~UINT32_C(0xf0ff)) | wave->indexed_operands << 12 |
                        (machine_read_scalar(wave, &instruction->operands[0]) & 255);
}

static void run_stop_indexing(MachineWave *wave, Instruction *instruction)
{
    (void)instruction;
    wave->indexed_operands = 0;
}

static const struct {
    const char *names;
    Semantics run;
    InstructionKind kind;
} controls[] = {
    {"s_nop v_nop s_wait* s_delay_alu s_clause s_sleep* s_setprio s_inst_prefetch s_prefetch_* "
     "s_set_inst_prefetch_distance s_incperflevel s_decperflevel s_icache_inv s_dcache_* s_gl1_inv "
     "buffer_gl0_inv buffer_gl1_inv buffer_inv* buffer_wb* global_inv global_wb*",
     run_nothing, KIND_TIMING},
    {"s_endpgm s_trap", run_end, KIND_BRANCH},
    {"s_branch", run_branch, KIND_BRANCH},
    {"s_cbranch_scc1", run_if_scc, KIND_BRANCH},
    {"s_cbranch_scc0", run_unless_scc, KIND_BRANCH},
    {"s_cbranch_vccnz", run_if_vcc, KIND_BRANCH},
    {"s_cbranch_vccz", run_unless_vcc, KIND_BRANCH},
    {"s_cbranch_execnz", run_if_exec, KIND_BRANCH},
    {"s_cbranch_execz", run_unless_exec, KIND_BRANCH},
    {"s_getpc_b64", run_get_pc, KIND_SCALAR_ALU},
    {"s_setpc_b64", run_set_pc, KIND_BRANCH},
    {"s_swappc_b64", run_swap_pc, KIND_BRANCH},
    {"s_barrier", run_barrier, KIND_BARRIER},
    {"s_round_mode", run_set_rounding, KIND_SCALAR_ALU},
    {"s_denorm_mode", run_set_denormals, KIND_SCALAR_ALU},
    {"s_setreg_b32 s_setreg_imm32_b32", run_set_register, KIND_SCALAR_ALU},
    {"s_getreg_b32", run_get_register, KIND_SCALAR_ALU},
    {"s_set_gpr_idx_on", run_start_indexing, KIND_SCALAR_ALU},
    {"s_set_gpr_idx_off", run_stop_indexing, KIND_SCALAR_ALU},
};

/* These are modelled with one operand only. Barrier -1 is the workgroup's. */
static const struct {
    const char *text;
    Semantics run;
    InstructionKind kind;
} whole_texts[] = {
    {"s_barrier_signal -1", run_nothing, KIND_TIMING},
    {"s_barrier_wait 0xffff", run_barrier, KIND_BARRIER},
    {"s_barrier_wait -1", run_barrier, KIND_BARRIER},
    {"s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)", run_nothing, KIND_TIMING},
};

bool machine_decode_control(const Decoding *decoding)
{
    Instruction *instruction = decoding->instruction;
    for (size_t i = 0; i < SIM_COUNT(controls) && !instruction->run; i++) {
        if (machine_is_among(instruction->name, controls[i].names)) {
            instruction->run = controls[i].run;
            instruction->kind = controls[i].kind;
        }
    }
    for (size_t i = 0; i < SIM_COUNT(whole_texts) && !instruction->run; i++) {
        if (strcmp(instruction->op.listing, whole_texts[i].text) == 0) {
            instruction->run = whole_texts[i].run;
            instruction->kind = whole_texts[i].kind;
        }
    }
    return instruction->run != NULL;
}
