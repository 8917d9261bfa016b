/* Memory as machine code sees it. Global memory is the interpreter's, address for address, so
 * that their outcomes can be compared. LDS and private memory are laid out by the back end. */
#include "check/machine/state.h"

static bool is_kernarg(uint64_t address)
{
    return address >> GLOBAL_SLOT_SHIFT == KERNARG_BASE >> GLOBAL_SLOT_SHIFT;
}

/* The interpreter keeps implicit arguments, and those passed by reference, elsewhere. */
static uint64_t global_address(const MachineKernel *kernel, uint64_t address)
{
    if (!is_kernarg(address))
        return machine_variable_address(kernel->object, address);
    uint64_t offset = address - KERNARG_BASE;
    if (offset >= kernel->implicit_offset)
        return IMPLICIT_BASE + (offset - kernel->implicit_offset);
    for (const ArgumentSlot *slot = kernel->slots; slot < kernel->slots + kernel->slot_count;
         slot++)
        if (slot->is_by_reference && offset - slot->offset < slot->size)
            return slot->pointer + (offset - slot->offset);
    return address;
}

static Place place_of(const MachineWave *wave, unsigned lane, Location location)
{
    uint64_t low = location.address & UINT32_MAX;
    uint64_t aperture = location.segment == SEGMENT_FLAT ? location.address - low : 0;
    uint64_t group = wave->run->groups_run;
    if (location.segment == SEGMENT_LDS || aperture == LDS_APERTURE)
        return place_in(SPACE_LDS, 2 * group, low);
    if (location.segment == SEGMENT_PRIVATE || aperture == PRIVATE_APERTURE)
        return place_in(SPACE_PRIVATE, (group * MAX_THREADS) + wave->first_thread + lane, low);
    return place_in(SPACE_GLOBAL, 0, global_address(wave->kernel, location.address));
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
    Trial *trial = wave->run->trial;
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
    if (is_kernarg(place.address)) {
        place.address -= KERNARG_BASE;
        missing = sim_words_read(&kernel->arguments, place, missing, &value);
        return value.bits | (machine_garbage(wave, place.address) & missing);
    }
    missing = sim_words_read(&trial->memory, place, missing, &value);
    if (!missing)
        return value.bits;
    uint64_t invented = sim_invent(trial, mix(place.object, place.address), (Usage){.width = 32});
    sim_words_fill(&trial->memory, place, missing, invented);
    return value.bits | (invented & missing);
}

uint64_t machine_load(MachineWave *wave, unsigned lane, Location location, unsigned size)
{
    if (location.segment == SEGMENT_NONE)
        return 0;
    /* A word of the kernel arguments may hold parts of several that are passed by reference. */
    if (size > 1 && is_kernarg(location.address)) {
        uint64_t first = machine_load(wave, lane, location, 1);
        location.address++;
        return first | machine_load(wave, lane, location, size - 1) << 8;
    }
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
