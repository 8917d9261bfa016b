/* Invents a function's arguments, and lays a kernel's out in its kernarg segment. */
#include "check/decode/decoder.h"

#include <stdlib.h>
#include <string.h>

enum {
    ATTEMPTS_AT_A_CLASS = 16,
    THREAD_SPACING = 256, /* between pointer arguments that differ from thread to thread */
    IMPLICIT_BYTES = 256,
    MAX_KERNARG_BYTES = 1 << 16
};

/* How one cell of a parameter is invented. */
typedef struct Parameter {
    unsigned index;
    uint64_t key;
    Usage usage;
    Limits limits;
    bool is_uniform;
} Parameter;

/* 0 if the parameter has no `align`. */
static uint64_t stated_alignment(LLVMValueRef function, unsigned index)
{
    LLVMAttributeRef alignment = sim_attribute(function, index + 1, "align");
    return alignment ? LLVMGetEnumAttributeValue(alignment) : 0;
}

static bool may_alias(LLVMValueRef function, unsigned index, Usage usage)
{
    return usage.is_pointer && usage.address_space != ADDRESS_CONSTANT &&
           usage.address_space != ADDRESS_CONSTANT_32 &&
           !sim_attribute(function, index + 1, "noalias");
}

static unsigned aliasing_pointers_before(const Function *function, unsigned end)
{
    unsigned count = 0;
    for (unsigned i = 0; i < end; i++) {
        const Layout *layout =
            sim_layout(function->program, LLVMTypeOf(LLVMGetParam(function->source, i)));
        count += layout && layout->count && may_alias(function->source, i, layout->fields[0].usage);
    }
    return count;
}

bool sim_may_share_pointers(const Function *function)
{
    return aliasing_pointers_before(function, LLVMCountParams(function->source)) > 1;
}

static uint64_t pointer_argument(const Trial *trial, const Parameter *parameter, unsigned thread)
{
    LLVMValueRef function = trial->reference->at[0]->source;
    Usage usage = parameter->usage;
    bool is_shared = trial->shares_pointers && may_alias(function, parameter->index, usage);
    unsigned index = is_shared ? LLVMCountParams(function) : parameter->index;
    uint64_t alignment = stated_alignment(function, parameter->index);
    uint64_t offset = thread * (alignment > THREAD_SPACING ? alignment : THREAD_SPACING);
    if (is_shared && trial->pointer_distance)
        offset += (uint64_t)trial->pointer_distance * (alignment ? alignment : 1) *
                  aliasing_pointers_before(trial->reference->at[0], parameter->index);
    uint64_t address = sim_parameter_address(index, usage) + offset;
    /* A flat pointer may lead anywhere, but the back end knows that a kernel's are global. */
    if (usage.address_space == ADDRESS_FLAT && usage.width == 64 &&
        trial->integers == INTEGERS_WILD && !trial->reference->at[0]->program->matches_machine) {
        uint64_t local = sim_parameter_address(index, (Usage){.width = 32}) + offset;
        uint64_t choices[] = {address, address, LDS_APERTURE | local, PRIVATE_APERTURE | local};
        return choices[mix(trial->seed, parameter->key) % SIM_COUNT(choices)];
    }
    return address & ones(usage.width);
}

static uint64_t argument(const Trial *trial, const Parameter *parameter, unsigned thread)
{
    Usage usage = parameter->usage;
    Limits limits = parameter->limits;
    if (usage.is_pointer && !limits.is_nonnull && !limits.dereferenceable &&
        sim_invents_null(trial, parameter->key, usage))
        return 0;
    if (usage.is_pointer)
        return pointer_argument(trial, parameter, thread);
    uint64_t key = mix(parameter->key, thread);
    Input input = {key, usage, thread % trial->processor.wave_size, parameter->is_uniform};
    uint64_t bits = sim_invent_input(trial, &input);
    for (unsigned attempt = 0; limits.excluded_classes && attempt < ATTEMPTS_AT_A_CLASS &&
                               sim_float_class(usage.format, bits) & limits.excluded_classes;
         attempt++)
        bits = attempt < 4
                   ? sim_invent(trial, mix(key, attempt), usage)
                   : sim_invent_float(FLOATS_WILD, usage.format, mix(key ^ trial->seed, attempt));
    uint64_t span = (limits.high - limits.low) & ones(usage.width);
    if (limits.has_range && span && ((bits - limits.low) & ones(usage.width)) >= span)
        bits = (bits & 16 ? limits.low + (bits % span) : limits.high - 1 - (bits % span)) &
               ones(usage.width);
    return bits;
}

static void fill_cell(const Trial *trial, const Parameter *parameter, unsigned wave, size_t cell,
                      Register *to)
{
    const GivenCell *given = trial->given && trial->given[cell].count ? &trial->given[cell] : NULL;
    unsigned first = wave * trial->processor.wave_size;
    LaneMask lanes = sim_trial_lanes(trial, wave);
    to->poison = to->hazy = 0;
    if (!given && parameter->is_uniform) {
        sim_broadcast(to, lanes, exactly(argument(trial, parameter, 0)));
        return;
    }
    FOR_EACH_LANE(lane, lanes)
        to->bits[lane] = given ? given->values[(first + lane) % given->count]
                               : argument(trial, parameter, first + (unsigned)lane);
}

void sim_invent_arguments(const Trial *trial, unsigned wave, Register *cells)
{
    const Function *function = trial->reference->at[0];
    size_t cell = 0;
    for (unsigned i = 0; i < LLVMCountParams(function->source); i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function->source, i));
        Parameter parameter = {
            .index = i,
            .limits = sim_limits_of(function->program, function->source, i + 1, type),
            .is_uniform = sim_is_kernel(function->source) ||
                          sim_attribute(function->source, i + 1, "inreg") ||
                          mix(trial->seed, ~(uint64_t)i) % 4 == 0,
        };
        const Layout *layout = sim_layout(function->program, type);
        for (unsigned k = 0; k < layout->count; k++, cell++) {
            parameter.key = mix(i, k);
            parameter.usage = function->cells[cell];
            if (layout->fields[k].usage.format)
                parameter.usage.format = layout->fields[k].usage.format;
            fill_cell(trial, &parameter, wave, cell, &cells[cell]);
        }
    }
}

static uint64_t aligned_up(uint64_t offset, uint64_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

static void put_kernarg(Trial *trial, uint64_t offset, unsigned width, uint64_t bits)
{
    sim_words_fill(&trial->memory, place_in(SPACE_GLOBAL, 0, KERNARG_BASE + offset),
                   ones((width + 7) & ~7U), bits);
}

/* The IR has addresses of its own for implicit arguments and those passed by reference. */
static void copy_to_kernarg(Trial *trial, uint64_t offset, uint64_t address, uint64_t size)
{
    for (uint64_t done = 0; done < size && offset + done < MAX_KERNARG_BYTES; done += 4) {
        unsigned width = size - done < 4 ? 8 * (unsigned)(size - done) : 32;
        Scalar value = {0};
        sim_trial_read(trial, 0, place_in(SPACE_GLOBAL, 0, address + done), ones(width),
                       (Usage){.width = 32}, &value);
        put_kernarg(trial, offset + done, width, value.bits);
    }
}

/* Returns the offset at which the argument ends. */
static uint64_t pass_argument(Trial *trial, unsigned index, const Register **cell, uint64_t start,
                              uint64_t end)
{
    const Function *kernel = trial->reference->at[0];
    LLVMTargetDataRef sizes = kernel->program->data_layout;
    LLVMAttributeRef referent = sim_attribute(kernel->source, index + 1, "byref");
    LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(kernel->source, index));
    const Layout *layout = sim_layout(kernel->program, type);
    uint64_t alignment = referent ? stated_alignment(kernel->source, index) : 0;
    type = referent ? LLVMGetTypeAttributeValue(referent) : type;
    uint64_t offset = aligned_up(end, alignment ? alignment : LLVMABIAlignmentOfType(sizes, type));
    unsigned lane = lowest_bit(sim_trial_lanes(trial, trial->first_wave)) % MAX_LANES;
    for (unsigned k = 0; k < layout->count; k++, ++*cell) {
        Field field = layout->fields[k];
        if (referent)
            copy_to_kernarg(trial, start + offset, (*cell)->bits[lane],
                            LLVMABISizeOfType(sizes, type));
        else
            put_kernarg(trial, start + offset + field.offset, field.usage.width,
                        (*cell)->bits[lane]);
    }
    return offset + LLVMABISizeOfType(sizes, type);
}

void sim_fill_kernarg_segment(Trial *trial)
{
    const Function *kernel = trial->reference->at[0];
    if (trial->has_kernarg_segment || !sim_is_kernel(kernel->source))
        return;
    trial->has_kernarg_segment = true;
    const char *triple = LLVMGetTarget(kernel->program->module);
    bool is_hsa = strstr(triple, "amdhsa");
    /* Without a known system, the sizes of the grid and the group come first. */
    uint64_t start = is_hsa || strstr(triple, "amdpal") || strstr(triple, "mesa3d") ? 0 : 36;
    Register *cells = sim_allocate(kernel->parameter_cells, sizeof(Register));
    sim_invent_arguments(trial, trial->first_wave, cells);
    const Register *cell = cells;
    uint64_t end = 0;
    for (unsigned i = 0; i < LLVMCountParams(kernel->source); i++)
        end = pass_argument(trial, i, &cell, start, end);
    copy_to_kernarg(trial, start + aligned_up(end, is_hsa ? 8 : 4), IMPLICIT_BASE, IMPLICIT_BYTES);
    free(cells);
}
