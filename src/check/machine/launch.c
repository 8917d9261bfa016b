/* Launches a kernel as the HSA runtime does, with the registers filled that its descriptor asks
 * for. See "Initial Kernel Execution State" in LLVM's AMDGPUUsage. */
#include "check/machine/state.h"

#include <string.h>

/* Fields of the kernel descriptor, by their first bit. */
enum {
    FLOAT_MODE = (48 * 8) + 12,
    CLAMPS_NAN = (48 * 8) + 21,
    IEEE_MODE = (48 * 8) + 23,
    USER_REGISTER_COUNT = (52 * 8) + 1,
    WANTS_GROUP_ID = (52 * 8) + 7, /* a bit for each axis */
    LAST_THREAD_AXIS = (52 * 8) + 11,
    WANTS_USER_VALUE = 56 * 8, /* a bit for each of `user_values` */
    IS_WAVE32 = (56 * 8) + 10,
    PRELOAD_COUNT = 58 * 8,
    PRELOAD_OFFSET = (58 * 8) + 7
};

enum {
    PRELOAD_PROLOGUE = 256 /* bytes of code for firmware that does not preload arguments */
};

static const struct {
    unsigned registers;
    uint64_t value;
} user_values[] = {
    {4, SCRATCH_BASE},
    {2, DISPATCH_BASE},
    {2, SYSTEM_BASE}, /* the queue */
    {2, KERNARG_BASE},
    {2, 0}, /* the dispatch's number */
    {2, 0}, /* the start of flat scratch */
    {1, 0}, /* the size of the private segment */
};

static unsigned descriptor_field(const MachineKernel *kernel, unsigned first, unsigned width)
{
    uint64_t bits = machine_read_object(kernel->object, kernel->descriptor + (first / 8), 4);
    return (unsigned)((bits >> (first % 8)) & ones(width));
}

static Instruction *entry_of(const MachineKernel *kernel)
{
    uint64_t distance = machine_read_object(kernel->object, kernel->descriptor + 16, 8);
    bool preloads = descriptor_field(kernel, PRELOAD_COUNT, 7);
    return instruction_at(kernel->object,
                          kernel->descriptor + distance + (preloads ? PRELOAD_PROLOGUE : 0));
}

const char *machine_prepare_kernel(MachineKernel *kernel, LLVMValueRef function)
{
    Object *object = kernel->object;
    const Symbol *descriptor =
        machine_find_symbol(object, sim_pool_format(&object->pool, "%s.kd", sim_name(function)));
    if (!descriptor)
        return "the object file has no descriptor for this kernel";
    kernel->descriptor = descriptor->address;
    if (!entry_of(kernel))
        return "the kernel's descriptor points to no instruction";
    if ((descriptor_field(kernel, IS_WAVE32, 1) ? 32U : 64U) != kernel->processor.wave_size)
        return "the back end chose another wave size than the IR states; pass -mattr";
    return NULL;
}

static void fill_user_registers(MachineWave *wave)
{
    const MachineKernel *kernel = wave->kernel;
    unsigned next = 0;
    for (unsigned i = 0; i < SIM_COUNT(user_values); i++)
        for (unsigned k = 0;
             descriptor_field(kernel, WANTS_USER_VALUE + i, 1) && k < user_values[i].registers; k++)
            wave->scalars[next++] = k < 2 ? (uint32_t)(user_values[i].value >> (32 * k)) : 0;
    uint64_t address = KERNARG_BASE + (UINT64_C(4) * descriptor_field(kernel, PRELOAD_OFFSET, 9));
    for (unsigned i = descriptor_field(kernel, PRELOAD_COUNT, 7); i && next < VCC;
         i--, address += 4)
        wave->scalars[next++] =
            (uint32_t)machine_load(wave, 0, (Location){SEGMENT_GLOBAL, address}, 4);
}

static void fill_group_ids(MachineWave *wave)
{
    const unsigned *group = wave->run->trial->group;
    if (machine_generation(wave) >= 12) {
        wave->scalars[FIRST_TTMP + 9] = group[0];
        wave->scalars[FIRST_TTMP + 7] =
            group[1] | (descriptor_field(wave->kernel, WANTS_GROUP_ID + 2, 1) ? group[2] << 16 : 0);
        wave->scalars[FIRST_TTMP + 8] = (wave->first_thread / wave->size) << 25;
        return;
    }
    unsigned next = descriptor_field(wave->kernel, USER_REGISTER_COUNT, 5);
    for (unsigned axis = 0; axis < 3; axis++)
        if (descriptor_field(wave->kernel, WANTS_GROUP_ID + axis, 1))
            wave->scalars[next++] = group[axis];
    wave->scalars[next] = 0; /* the wave's offset in scratch, if it asks: each has its own here */
}

static void fill_thread_ids(MachineWave *wave)
{
    const unsigned *block = wave->run->trial->block;
    unsigned version = wave->kernel->processor.version;
    bool packs = version == 0x90a || (version >= 0x940 && machine_generation(wave) != 10);
    unsigned last_axis = descriptor_field(wave->kernel, LAST_THREAD_AXIS, 2);
    Lanes ids = {0};
    for (unsigned axis = 0, stride = 1; axis < 3 && axis <= last_axis; stride *= block[axis++]) {
        for (unsigned lane = 0; lane < wave->size; lane++) {
            uint64_t id = (wave->first_thread + lane) / stride % block[axis];
            ids[lane] = packs ? ids[lane] | id << (10 * axis) : id;
        }
        Operand target = {.kind = OPERAND_VECTOR, .number = packs ? 0 : axis, .count = 1};
        machine_write(wave, &target, active_lanes(wave), ids, UINT32_MAX);
    }
}

void machine_start_wave(MachineWave *wave, unsigned number)
{
    const MachineKernel *kernel = wave->kernel;
    LaneMask lanes = sim_trial_lanes(wave->run->trial, number);
    wave->size = kernel->processor.wave_size;
    wave->first_thread = number * wave->size;
    wave->state = lanes ? WAVE_RUNNING : WAVE_DONE;
    wave->next = entry_of(kernel);
    wave->indexed_operands = 0;
    wave->trail = (Trail){0};
    memset(wave->trails, 0, sizeof wave->trails);
    memset(wave->is_touched, 0, sizeof wave->is_touched);
    for (unsigned i = 0; i < SCALAR_REGISTERS; i++)
        wave->scalars[i] = (uint32_t)machine_garbage(wave, ~(uint64_t)i);
    wave->scc = wave->scalars[0] & 1;
    wave->scalars[EXEC] = (uint32_t)lanes;
    wave->scalars[EXEC + 1] = (uint32_t)(lanes >> 32);
    wave->mode = descriptor_field(kernel, FLOAT_MODE, 8);
    /* gfx12 has neither mode bit. */
    if (!has_ieee_mode(kernel->processor) || descriptor_field(kernel, CLAMPS_NAN, 1))
        wave->mode |= MODE_CLAMPS_NAN;
    if (has_ieee_mode(kernel->processor) && descriptor_field(kernel, IEEE_MODE, 1))
        wave->mode |= MODE_IEEE;
    fill_user_registers(wave);
    fill_group_ids(wave);
    fill_thread_ids(wave);
}
