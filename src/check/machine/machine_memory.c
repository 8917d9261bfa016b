/* Memory as machine code sees it. Global memory is the interpreter's, address for address, so
 * that their outcomes can be compared. LDS and private memory are laid out by the back end. */
#include "check/machine/state.h"

static Place place_of(const MachineWave *wave, unsigned lane, Location location)
{
    uint64_t low = location.address & UINT32_MAX;
    uint64_t aperture = location.segment == SEGMENT_FLAT ? location.address - low : 0;
    uint64_t group = wave->run->groups_run;
    if (location.segment == SEGMENT_LDS || aperture == LDS_APERTURE)
        return place_in(SPACE_LDS, 2 * group, low);
    if (location.segment == SEGMENT_PRIVATE || aperture == PRIVATE_APERTURE)
        return place_in(SPACE_PRIVATE, (group * MAX_THREADS) + wave->first_thread + lane, low);
    return place_in(SPACE_GLOBAL, 0,
                    machine_variable_address(wave->kernel->object, location.address));
}

static bool is_initialized(const Program *program, uint64_t address)
{
    uint64_t slot = (address - VARIABLE_BASE) >> GLOBAL_SLOT_SHIFT;
    return slot < program->variable_count && program->variables[slot].is_initialized;
}

/* What the `missing` bytes held when the kernel started. */
static uint64_t initial_bits(MachineWave *wave, Place place, uint64_t missing)
{
    const MachineKernel *kernel = wave->kernel;
    bool is_lds_argument = space_of(place) == SPACE_LDS && place.address >= LOCAL_ARGUMENT_BASE;
    Scalar value = {0};
    if (space_of(place) != SPACE_GLOBAL && !is_lds_argument)
        return machine_garbage(wave, mix(place.object, place.address));
    if ((place.address - OBJECT_BASE) >> GLOBAL_SLOT_SHIFT < kernel->object->section_count)
        return machine_read_object(kernel->object, place.address, 8);
    if (is_initialized(kernel->program, place.address)) {
        sim_words_read(&kernel->program->initializers, place, missing, &value);
        return value.bits;
    }
    sim_trial_read(wave->run->trial, 0, place, missing, (Usage){.width = 32}, &value);
    return value.bits;
}

uint64_t machine_load(MachineWave *wave, unsigned lane, Location location, unsigned size)
{
    if (location.segment == SEGMENT_NONE)
        return 0;
    Place place = place_of(wave, lane, location);
    Scalar value = {0};
    uint64_t missing = sim_words_read(&wave->run->memory, place, ones(8 * size), &value);
    return missing ? value.bits | (initial_bits(wave, place, missing) & missing) : value.bits;
}

void machine_store(MachineWave *wave, const Instruction *store, unsigned lane, Location location,
                   unsigned size, uint64_t bits)
{
    if (location.segment == SEGMENT_NONE)
        return;
    Run *run = wave->run;
    Place place = place_of(wave, lane, location);
    sim_words_write(&run->memory, place, 0, size, exactly(bits), &store->op);
    if (space_of(place) == SPACE_GLOBAL)
        sim_words_write(&run->outcome, place, wave->first_thread + lane, size, exactly(bits),
                        &store->op);
}
