/* Invents launches that the function's attributes and the user's assumptions allow. */
#include "check/inputs/launches.h"

#include "check/running/environment.h"

#include <stdlib.h>
#include <string.h>

enum {
    FAR_GROUP_TRIAL = 14, /* and every sixteenth after it */
    EDGE_GROUP_TRIAL = 1, /* and every fourth after it */
    ATTEMPTS_AT_AN_EDGE = 8
};

static LaneMask choose_lanes(LaneStyle style, unsigned size, uint64_t *state)
{
    uint64_t a = mix(*state, 1);
    uint64_t b = mix(*state, 2);
    LaneMask one = bit_at((unsigned)draw(state, size));
    LaneMask patterns[] = {a,
                           a | b,
                           a,
                           a & b,
                           ~one,
                           ~((one << 1) - 1),
                           UINT64_MAX / 3 << (a & 1),
                           UINT64_MAX / 0x10001 << (a & 16)};
    LaneMask lanes = UINT64_MAX;
    if (style == LANES_SCATTERED)
        lanes = patterns[draw(state, SIM_COUNT(patterns))];
    else if (style == LANES_FIRST_SOME)
        lanes = (one << 1) - 1;
    else if (style == LANES_FEW)
        lanes = one | bit_at((unsigned)draw(state, size));
    return lanes & ones(size) ? lanes & ones(size) : one;
}

bool sim_required_block(LLVMValueRef function, unsigned block[3])
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    static const char name[] = "reqd_work_group_size";
    unsigned kind = LLVMGetMDKindIDInContext(context, name, sizeof name - 1);
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
    LLVMValueRef node = NULL;
    for (unsigned i = 0; i < count; i++)
        if (LLVMValueMetadataEntriesGetKind(entries, i) == kind)
            node = LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, i));
    LLVMDisposeValueMetadataEntries(entries);
    uint64_t total = 1;
    for (unsigned i = 0; i < 3; i++)
        total *= block[i] = (uint16_t)sim_node_number(node, i, 0);
    return total && total <= MAX_THREADS;
}

/* What the functions of a closure ask of a launch. */
typedef struct Needs {
    unsigned assumptions;
    bool has_barrier;
    bool uses_workgroup;
    unsigned fewest_threads;
    unsigned most_threads;
} Needs;

static Needs needs_of(const Closure *closure)
{
    Needs needs = {.fewest_threads = 1, .most_threads = MAX_THREADS};
    for (size_t i = 0; i < closure->count; i++) {
        needs.assumptions |= closure->at[i]->assumptions;
        needs.has_barrier |= closure->at[i]->has_barrier;
        needs.uses_workgroup |= closure->at[i]->uses_workgroup;
    }
    const char *limits =
        sim_string_attribute(closure->at[0]->source, "amdgpu-flat-work-group-size");
    char *end = NULL;
    unsigned long fewest = limits ? strtoul(limits, &end, 10) : 0;
    unsigned long most = end && *end == ',' ? strtoul(end + 1, NULL, 10) : 0;
    if (fewest && fewest <= most && most <= MAX_THREADS) {
        needs.fewest_threads = (unsigned)fewest;
        needs.most_threads = (unsigned)most;
    }
    return needs;
}

static const char *broken_assumption(const unsigned block[3], unsigned assumptions,
                                     unsigned wave_size)
{
    unsigned rows = block[1] * block[2];
    if (assumptions & ASSUMED_WAVE_ALIGNED && block[0] % wave_size)
        return "wave-aligned";
    if (assumptions & ASSUMED_LINEAR_IDS && block[0] % wave_size && rows > 1)
        return "linear-ids";
    return assumptions & ASSUMED_FULL_WAVES && block[0] * rows % wave_size ? "full-waves" : NULL;
}

const char *sim_block_conflict(const Closure *closure)
{
    LLVMValueRef function = closure->at[0]->source;
    Program *program = closure->at[0]->program;
    const unsigned *block = program->block;
    if (!block[0])
        return NULL;
    Needs needs = needs_of(closure);
    unsigned threads = block[0] * block[1] * block[2];
    unsigned size = sim_processor_of(function, program->options).wave_size;
    const char *assumption = broken_assumption(block, needs.assumptions, size ? size : MAX_LANES);
    unsigned required[3];
    const char *rule = NULL;
    if (sim_required_block(function, required) && memcmp(required, block, sizeof required) != 0)
        rule = sim_pool_format(&program->pool, "its reqd_work_group_size of %u,%u,%u", required[0],
                               required[1], required[2]);
    else if (threads < needs.fewest_threads || threads > needs.most_threads)
        rule =
            sim_pool_format(&program->pool, "its amdgpu-flat-work-group-size of %u to %u threads",
                            needs.fewest_threads, needs.most_threads);
    else if (assumption)
        rule = sim_pool_format(&program->pool, "the assumption %s in wave%u", assumption,
                               size ? size : MAX_LANES);
    return rule ? sim_pool_format(&program->pool, "--block=%u,%u,%u contradicts %s", block[0],
                                  block[1], block[2], rule)
                : NULL;
}

static void choose_block(unsigned block[3], const Needs *needs, LaneStyle style, unsigned size,
                         uint64_t *state)
{
    static const unsigned shapes[][3] = {{8, 8, 1}, {16, 4, 1}, {48, 4, 1}, {4, 4, 4},
                                         {5, 7, 1}, {3, 2, 2},  {33, 2, 1}};
    bool fills_waves = needs->assumptions & ASSUMED_FULL_WAVES;
    unsigned largest =
        needs->most_threads < USUAL_GROUP_SIZE ? needs->most_threads : USUAL_GROUP_SIZE;
    block[0] = size;
    block[1] = block[2] = 1;
    if (style == LANES_ALL && needs->has_barrier) {
        block[0] = largest;
    } else if (needs->assumptions & ASSUMED_WAVE_ALIGNED) {
        for (unsigned axis = 0; axis < 3 && needs->uses_workgroup && style != LANES_FEW; axis++)
            block[axis] *= 1 + !draw(state, 3);
    } else if (style == LANES_SCATTERED && needs->uses_workgroup && draw(state, 4)) {
        const unsigned *shape = shapes[draw(state, fills_waves ? 4 : SIM_COUNT(shapes))];
        bool is_linear = needs->assumptions & ASSUMED_LINEAR_IDS;
        block[0] = is_linear ? size : shape[0];
        block[1] = is_linear ? 2 : shape[1];
        block[2] = is_linear ? 1 : shape[2];
    } else if (style == LANES_ALL || fills_waves) {
        block[0] *= 1 + (needs->uses_workgroup && !draw(state, 3));
    } else {
        block[0] = 1 + (unsigned)draw(state, style == LANES_FEW ? 4 : size + (size / 2));
    }
    unsigned total = block[0] * block[1] * block[2];
    if (total < needs->fewest_threads || total > needs->most_threads) {
        block[0] = total < needs->fewest_threads ? needs->fewest_threads : needs->most_threads;
        block[1] = block[2] = 1;
    }
    unsigned aligned = block[0] - (block[0] % size);
    aligned += aligned * block[1] * block[2] < needs->fewest_threads ? size : 0;
    if ((needs->assumptions & ASSUMED_WAVE_ALIGNED) && aligned <= needs->most_threads)
        block[0] = aligned;
}

/* As many threads as are allowed, all along one axis. A kernel runs every wave, which is costly,
 * so it gets each axis only once. */
static void stretch_block(unsigned block[3], const Trial *trial, const Needs *needs, unsigned round)
{
    unsigned count = needs->most_threads;
    if (needs->assumptions & (ASSUMED_FULL_WAVES | ASSUMED_WAVE_ALIGNED))
        count -= count % trial->processor.wave_size;
    if (!needs->uses_workgroup || count < needs->fewest_threads ||
        (trial->is_launched && round >= 3))
        return;
    block[0] = block[1] = block[2] = 1;
    block[needs->assumptions & ASSUMED_LINEAR_IDS ? 0 : round % 3] = count;
}

/* The threads along an axis fit in 32 bits. In the nearer of the far groups they fit in 31. */
static unsigned choose_group(unsigned axis, unsigned width, unsigned number, uint64_t *state)
{
    if (number % 16 != FAR_GROUP_TRIAL)
        return draw(state, 4) ? 0 : (unsigned)draw(state, 4);
    if (axis)
        return (unsigned)draw(state, UINT16_MAX - 1);
    unsigned farthest = (width > 1 ? UINT32_MAX / width : INT32_MAX) - 2;
    return number / 16 % 2 ? farthest - (unsigned)draw(state, farthest / 2)
                           : (unsigned)draw(state, 1 << 21);
}

static void describe(Trial *trial, uint64_t address, unsigned size, uint64_t value)
{
    sim_words_fill(&trial->memory, place_in(SPACE_GLOBAL, 0, address), ones(8 * size), value);
}

/* The dispatch packet, and the implicit arguments of code object 5. */
void sim_trial_launch(Trial *trial, const unsigned block[3], const unsigned grid[3])
{
    for (uint64_t axis = 0; axis < 3; axis++) {
        trial->block[axis] = block[axis];
        trial->grid[axis] = grid[axis];
        describe(trial, DISPATCH_BASE + 4 + (2 * axis), 2, block[axis]);
        describe(trial, DISPATCH_BASE + 12 + (4 * axis), 4, (uint64_t)block[axis] * grid[axis]);
        describe(trial, IMPLICIT_BASE + (4 * axis), 4, grid[axis]);
        describe(trial, IMPLICIT_BASE + 12 + (2 * axis), 2, block[axis]);
        describe(trial, IMPLICIT_BASE + 18 + (2 * axis), 2, 0);
        describe(trial, IMPLICIT_BASE + 40 + (8 * axis), 8, 0);
    }
    describe(trial, IMPLICIT_BASE + 64, 2, 3);
    trial->first_wave = 0;
    trial->wave_count = (threads_of(trial) - 1) / trial->processor.wave_size + 1;
}

/* clang 23 writes the attribute without a value. */
static bool has_uniform_groups(LLVMValueRef kernel)
{
    const char *value = sim_string_attribute(kernel, "uniform-work-group-size");
    return value && (!*value || strcmp(value, "true") == 0);
}

/* Makes the workgroup a last one, which has only the threads that the grid leaves over. */
static void move_to_edge(Trial *trial, unsigned assumptions, uint64_t *state)
{
    unsigned size = trial->processor.wave_size;
    unsigned rest[3] = {0};
    for (unsigned attempt = 0; attempt < ATTEMPTS_AT_AN_EDGE && !trial->is_at_edge; attempt++) {
        for (unsigned axis = 0; axis < 3; axis++)
            rest[axis] = trial->block[axis] -
                         (draw(state, 3) ? (unsigned)draw(state, trial->block[axis]) : 0);
        if (attempt % 2 && rest[0] > size)
            rest[0] -= rest[0] % size;
        trial->is_at_edge = memcmp(rest, trial->block, sizeof rest) != 0 &&
                            !broken_assumption(rest, assumptions, size);
    }
    for (uint64_t axis = 0; axis < 3 && trial->is_at_edge; axis++) {
        if (rest[axis] == trial->block[axis])
            continue;
        uint64_t whole_groups = trial->group[axis];
        describe(trial, DISPATCH_BASE + 12 + (4 * axis), 4,
                 (whole_groups * trial->block[axis]) + rest[axis]);
        describe(trial, IMPLICIT_BASE + (4 * axis), 4, whole_groups);
        describe(trial, IMPLICIT_BASE + 18 + (2 * axis), 2, rest[axis]);
        trial->grid[axis] = trial->group[axis] + 1;
        trial->block[axis] = rest[axis];
    }
    trial->wave_count = (threads_of(trial) - 1) / size + 1;
}

/* A kernel starts with the first lanes of each wave active, as does a compute shader under
 * wave-aligned. Any other function may be entered by any lanes of any one wave. */
void sim_choose_launch(Trial *trial, LaneStyle style, unsigned number, uint64_t *state)
{
    LLVMValueRef function = trial->reference->at[0]->source;
    const unsigned *given = trial->reference->at[0]->program->block;
    Needs needs = needs_of(trial->reference);
    unsigned size = trial->processor.wave_size;
    unsigned block[3];
    unsigned grid[3];
    bool is_required = sim_required_block(function, block);
    trial->is_launched = is_required || sim_is_kernel(function) ||
                         ((needs.assumptions & ASSUMED_WAVE_ALIGNED) &&
                          LLVMGetFunctionCallConv(function) == LLVMAMDGPUCSCallConv);
    trial->lanes = UINT64_MAX;
    if (!trial->is_launched) {
        trial->allows_any_lanes = !(needs.assumptions & ASSUMED_FULL_WAVES);
        if (trial->allows_any_lanes)
            trial->lanes = choose_lanes(style, size, state);
        needs.assumptions |= ASSUMED_FULL_WAVES;
        style = draw(state, 2) ? LANES_ALL : LANES_SCATTERED;
    }
    if (given[0]) {
        memcpy(block, given, sizeof block);
    } else if (!is_required) {
        choose_block(block, &needs, style, size, state);
        if (number % 16 == LARGEST_GROUP_TRIAL)
            stretch_block(block, trial, &needs, number / 16);
    }
    for (unsigned axis = 0; axis < 3; axis++) {
        trial->group[axis] = choose_group(axis, block[0], number, state);
        grid[axis] = trial->group[axis] + 1 + (unsigned)draw(state, 2);
    }
    sim_trial_launch(trial, block, grid);
    if (is_required && !given[0] && number % 4 == EDGE_GROUP_TRIAL && sim_is_kernel(function) &&
        !has_uniform_groups(function))
        move_to_edge(trial, needs.assumptions, state);
    if (!trial->is_launched) {
        trial->first_wave = (unsigned)draw(state, trial->wave_count);
        trial->wave_count = 1;
        if (!sim_trial_lanes(trial, trial->first_wave))
            trial->lanes = UINT64_MAX;
    }
}

void sim_resize_launch(Trial *trial, unsigned threads)
{
    const Function *entry = trial->reference->at[0];
    unsigned block[3];
    if (!trial->is_launched || entry->program->block[0] || sim_required_block(entry->source, block))
        return;
    Needs needs = needs_of(trial->reference);
    unsigned size = trial->processor.wave_size;
    block[0] = needs.assumptions & (ASSUMED_FULL_WAVES | ASSUMED_WAVE_ALIGNED) && threads % size
                   ? size
                   : threads;
    block[1] = block[2] = 1;
    if (block[0] >= needs.fewest_threads && block[0] <= needs.most_threads)
        sim_trial_launch(trial, block, trial->grid);
}

void sim_move_workgroup(Trial *trial, unsigned round)
{
    if (trial->is_at_edge)
        return;
    unsigned first_wave = trial->first_wave;
    unsigned wave_count = trial->wave_count;
    for (unsigned axis = 0; axis < 3; axis++) {
        bool moves = round % WORKGROUP_MOVES == axis || round % WORKGROUP_MOVES == 3;
        trial->group[axis] += moves;
        trial->grid[axis] += moves;
    }
    sim_trial_launch(trial, trial->block, trial->grid);
    trial->first_wave = first_wave;
    trial->wave_count = wave_count;
}

LaneMask sim_trial_lanes(const Trial *trial, unsigned wave)
{
    unsigned size = trial->processor.wave_size;
    return trial->lanes & ones(size) & ones(threads_of(trial) - (wave * size));
}
