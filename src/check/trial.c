/* Invents trials: the processor where it is unknown, the launch, the active lanes, the arguments
 * and the values in memory. */
#include "check/decode/decoder.h"

#include <math.h>
#include <stdlib.h>

typedef enum LaneStyle {
    LANES_ALL,
    LANES_SCATTERED,
    LANES_FIRST_SOME,
    LANES_FEW
} LaneStyle;

typedef struct Recipe {
    IntegerStyle integers;
    FloatStyle floats;
    LaneStyle lanes;
    bool is_aliased;
} Recipe;

/* The first trials follow this table, so that a short check is as varied as can be. */
static const Recipe recipes[] = {
    {INTEGERS_LARGE, FLOATS_ORDINARY, LANES_ALL, false},
    {INTEGERS_WILD, FLOATS_WILD, LANES_SCATTERED, false},
    {INTEGERS_TINY, FLOATS_UNIT, LANES_ALL, true},
    {INTEGERS_ALIGNED, FLOATS_EXACT, LANES_FIRST_SOME, false},
    {INTEGERS_MIXED, FLOATS_SPRINKLED, LANES_SCATTERED, false},
    {INTEGERS_SMALL, FLOATS_EXACT, LANES_ALL, false},
    {INTEGERS_WILD, FLOATS_WILD, LANES_ALL, false},
    {INTEGERS_MIXED, FLOATS_UNIT, LANES_FEW, false},
};

enum {
    USUAL_GROUP_SIZE = 256,
    ATTEMPTS_AT_A_CLASS = 16,
    LARGEST_GROUP_TRIAL = 8, /* and every sixteenth after it */
    FAR_GROUP_TRIAL = 14
};

/* A stream of choices. */
static uint64_t draw(uint64_t *state, uint64_t count)
{
    *state = mix(*state, count);
    return (*state >> 8) % count;
}

static Processor choose_processor(Processor known, uint64_t *state)
{
    static const unsigned versions[] = {0x900, 0x1030, 0x1100, 0x1150, 0x1200, 0x803, 0x600};
    if (!known.version)
        known.version = known.wave_size == 32 ? versions[1 + draw(state, 4)]
                                              : versions[draw(state, SIM_COUNT(versions))];
    if (!known.wave_size)
        known.wave_size = generation_of(known) < 10 || draw(state, 2) ? 64 : 32;
    return known;
}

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
    unsigned promises;
    bool has_barrier;
    bool uses_workgroup;
    bool reassociates;
    unsigned fewest_threads;
    unsigned most_threads;
} Needs;

static Needs needs_of(const Closure *closure)
{
    Needs needs = {.fewest_threads = 1, .most_threads = MAX_THREADS};
    for (size_t i = 0; i < closure->count; i++) {
        needs.promises |= closure->at[i]->promises;
        needs.has_barrier |= closure->at[i]->has_barrier;
        needs.uses_workgroup |= closure->at[i]->uses_workgroup;
        needs.reassociates |= closure->at[i]->reassociates;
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

static void choose_block(unsigned block[3], const Needs *needs, LaneStyle style, unsigned size,
                         uint64_t *state)
{
    static const unsigned shapes[][3] = {{8, 8, 1}, {16, 4, 1}, {48, 4, 1}, {4, 4, 4},
                                         {5, 7, 1}, {3, 2, 2},  {33, 2, 1}};
    bool fills_waves = needs->promises & PROMISE_FULL_WAVES;
    unsigned largest =
        needs->most_threads < USUAL_GROUP_SIZE ? needs->most_threads : USUAL_GROUP_SIZE;
    block[0] = size;
    block[1] = block[2] = 1;
    if (style == LANES_ALL && needs->has_barrier) {
        block[0] = largest;
    } else if (needs->promises & PROMISE_WAVE_ALIGNED) {
        for (unsigned axis = 0; axis < 3 && needs->uses_workgroup && style != LANES_FEW; axis++)
            block[axis] *= 1 + !draw(state, 3);
    } else if (style == LANES_SCATTERED && needs->uses_workgroup && draw(state, 4)) {
        const unsigned *shape = shapes[draw(state, fills_waves ? 4 : SIM_COUNT(shapes))];
        bool is_linear = needs->promises & PROMISE_LINEAR_IDS;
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
    if ((needs->promises & PROMISE_WAVE_ALIGNED) && aligned <= needs->most_threads)
        block[0] = aligned;
}

/* As many threads as are allowed, all along one axis. A kernel runs every wave, which is costly,
 * so it gets each axis only once. */
static void stretch_block(unsigned block[3], const Trial *trial, const Needs *needs, unsigned round)
{
    unsigned count = needs->most_threads;
    if (needs->promises & (PROMISE_FULL_WAVES | PROMISE_WAVE_ALIGNED))
        count -= count % trial->processor.wave_size;
    if (!needs->uses_workgroup || count < needs->fewest_threads ||
        (trial->is_launched && round >= 3))
        return;
    block[0] = block[1] = block[2] = 1;
    block[needs->promises & PROMISE_LINEAR_IDS ? 0 : round % 3] = count;
}

static unsigned choose_group(unsigned axis, bool is_far, uint64_t *state)
{
    if (is_far) /* yet the threads along an axis still fit in 32 bits */
        return (unsigned)draw(state, axis ? UINT16_MAX - 1 : 1 << 21);
    return draw(state, 4) ? 0 : (unsigned)draw(state, 4);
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

/* A kernel starts with the first lanes of each wave active, as does a compute shader under
 * wave-aligned. Any other function may be entered by any lanes of any one wave. */
static void choose_launch(Trial *trial, Needs needs, LaneStyle style, unsigned number,
                          uint64_t *state)
{
    LLVMValueRef function = trial->reference->at[0]->source;
    unsigned size = trial->processor.wave_size;
    unsigned block[3];
    unsigned grid[3];
    bool is_required = sim_required_block(function, block);
    trial->is_launched = is_required || sim_is_kernel(function) ||
                         ((needs.promises & PROMISE_WAVE_ALIGNED) &&
                          LLVMGetFunctionCallConv(function) == LLVMAMDGPUCSCallConv);
    trial->lanes = UINT64_MAX;
    if (!trial->is_launched) {
        trial->allows_any_lanes = !(needs.promises & PROMISE_FULL_WAVES);
        if (trial->allows_any_lanes)
            trial->lanes = choose_lanes(style, size, state);
        needs.promises |= PROMISE_FULL_WAVES;
        style = draw(state, 2) ? LANES_ALL : LANES_SCATTERED;
    }
    if (!is_required)
        choose_block(block, &needs, style, size, state);
    if (!is_required && number % 16 == LARGEST_GROUP_TRIAL)
        stretch_block(block, trial, &needs, number / 16);
    for (unsigned axis = 0; axis < 3; axis++) {
        trial->group[axis] = choose_group(axis, number % 16 == FAR_GROUP_TRIAL, state);
        grid[axis] = trial->group[axis] + 1 + (unsigned)draw(state, 2);
    }
    sim_trial_launch(trial, block, grid);
    if (!trial->is_launched) {
        trial->first_wave = (unsigned)draw(state, trial->wave_count);
        trial->wave_count = 1;
        if (!sim_trial_lanes(trial, trial->first_wave))
            trial->lanes = UINT64_MAX;
    }
}

static bool has_exclusive_pointer(const Function *function)
{
    for (unsigned i = 0; i < LLVMCountParams(function->source); i++) {
        if (!sim_attribute(function->source, i + 1, "noalias"))
            continue;
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetParam(function->source, i)));
        if (space < ADDRESS_REGION || space >= ADDRESS_BUFFER_FAT)
            return true;
    }
    return false;
}

void sim_trial_init(Trial *trial, const Closure *reference, uint64_t seed, unsigned number)
{
    Words memory = trial->memory;
    sim_words_clear(&memory);
    *trial = (Trial){.seed = mix(seed, number), .reference = reference, .memory = memory};
    uint64_t state = trial->seed;
    const Function *entry = reference->at[0];
    Needs needs = needs_of(reference);
    Recipe recipe = recipes[number % SIM_COUNT(recipes)];
    if (number / SIM_COUNT(recipes) % 2) {
        recipe.floats = recipes[draw(&state, SIM_COUNT(recipes))].floats;
        recipe.lanes = (LaneStyle)draw(&state, LANES_FEW + 1);
        recipe.is_aliased |= !draw(&state, 8);
    }
    /* Long searches for code not yet reached are cheaper with few lanes. */
    if (number >= 8 * SIM_COUNT(recipes) && draw(&state, 2))
        recipe = (Recipe){INTEGERS_MIXED, recipe.floats, LANES_FEW, false};
    if (recipe.integers == INTEGERS_MIXED && number > SIM_COUNT(recipes) && draw(&state, 2))
        recipe.integers = INTEGERS_FEW;
    if (needs.reassociates && number == 0)
        recipe.floats = FLOATS_EXACT;
    trial->integers = recipe.integers;
    trial->floats = recipe.floats;
    trial->shares_pointers = recipe.is_aliased && !has_exclusive_pointer(entry);
    trial->is_aliased = trial->shares_pointers && !entry->program->matches_machine;
    trial->is_adversarial = recipe.floats >= FLOATS_SPRINKLED;
    trial->flushes_dynamic_denormals = draw(&state, 2);
    trial->processor =
        choose_processor(sim_processor_of(entry->source, entry->program->options), &state);
    trial->has_caller = !sim_is_entry_point(entry->source);
    trial->reverses_waves = number % 3 == 2;
    choose_launch(trial, needs, recipe.lanes, number, &state);
}

void sim_trial_free(Trial *trial)
{
    sim_words_free(&trial->memory);
}

LaneMask sim_trial_lanes(const Trial *trial, unsigned wave)
{
    unsigned size = trial->processor.wave_size;
    return trial->lanes & ones(size) & ones(threads_of(trial) - (wave * size));
}

static uint64_t edge_float(Format format, uint64_t *state)
{
    static const double values[] = {1, 0.5, 2, 3, 65504, 65520, 0x1p-14, 0x1p-24, 0x1p31, 0x1p127};
    uint64_t infinity = exponent_mask(format);
    uint64_t payload = mix(*state, 0) & (quiet_mask(format) - 1);
    uint64_t edges[] = {
        0,
        0,
        infinity,
        infinity | quiet_mask(format) | payload,
        infinity | payload | 1,
        payload | 1,
        fraction_mask(format) + draw(state, 2),
        infinity - 1,
        rounded_to(format, values[draw(state, SIM_COUNT(values))]),
        rounded_to(format, values[draw(state, SIM_COUNT(values))]) + draw(state, 3) - 1,
    };
    uint64_t bits = edges[draw(state, SIM_COUNT(edges))] & (sign_mask(format) - 1);
    return draw(state, 2) ? bits | sign_mask(format) : bits;
}

static uint64_t invent_float(FloatStyle style, Format format, uint64_t state)
{
    double unit = (double)(mix(state, 0) >> 11) * 0x1p-53;
    if (style == FLOATS_SPRINKLED && !draw(&state, 16)) {
        double specials[] = {0.0, -0.0, -0.0, -0.0, INFINITY, -INFINITY, NAN};
        return rounded_to(format, specials[draw(&state, SIM_COUNT(specials))]);
    }
    if (style == FLOATS_WILD) {
        uint64_t kind = draw(&state, 8);
        if (kind < 5)
            return kind ? edge_float(format, &state) : mix(state, 1) & ones(format_width(format));
    }
    if (style == FLOATS_EXACT || style == FLOATS_SPRINKLED) {
        uint64_t reach = format == FORMAT_BFLOAT ? 2 : 15;
        return rounded_to(format, (double)draw(&state, (2 * reach) + 1) - (double)reach);
    }
    if (style == FLOATS_UNIT)
        return rounded_to(format, unit);
    return rounded_to(format, ldexp(unit - 0.4, (int)draw(&state, 11) - 3));
}

static uint64_t near_landmark(const Trial *trial, uint64_t *state)
{
    const Function *function = trial->reference->at[draw(state, trial->reference->count)];
    if (!function->landmark_count)
        return 0 - draw(state, 4);
    uint64_t landmark = function->landmarks[draw(state, function->landmark_count)];
    return draw(state, 3) ? landmark : landmark + (2 * draw(state, 2)) - 1;
}

static uint64_t edge_integer(unsigned width, uint64_t *state)
{
    uint64_t powers[] = {0, bit_at(width - 1), bit_at(15), bit_at(16),
                         bit_at((unsigned)draw(state, width))};
    if (!draw(state, 8))
        return 0 - (4 * (1 + draw(state, 4))); /* offsets about to wrap */
    uint64_t power = powers[draw(state, SIM_COUNT(powers))];
    return (draw(state, 4) ? power : 0 - power) + draw(state, 3) - 1;
}

static uint64_t invent_integer(const Trial *trial, Usage usage, uint64_t state)
{
    IntegerStyle style = trial->integers;
    if (usage.width == 1)
        return draw(&state, 2);
    if (style == INTEGERS_WILD && draw(&state, 4) < (usage.bounds_loop ? 1U : 3U))
        return draw(&state, 2) ? edge_integer(usage.width, &state) : mix(state, 0);
    if (style == INTEGERS_FEW) {
        state = mix(trial->seed, draw(&state, 2 + (trial->seed >> 62)));
        if (!draw(&state, 3))
            return draw(&state, 2);
    }
    if (style >= INTEGERS_MIXED) {
        if (!draw(&state, style == INTEGERS_FEW ? 2 : 3))
            return near_landmark(trial, &state);
        style = (IntegerStyle)draw(&state, INTEGERS_MIXED);
    }
    if (usage.bounds_loop && style != INTEGERS_TINY && draw(&state, 2))
        return 1 + draw(&state, 6);
    switch (style) {
    case INTEGERS_TINY:
        return draw(&state, 3 + (trial->seed & 1));
    case INTEGERS_SMALL:
        return draw(&state, 72);
    case INTEGERS_ALIGNED:
        return 16 * draw(&state, 17);
    default:
        return USUAL_GROUP_SIZE + draw(&state, usage.bounds_loop ? 64 : 8000);
    }
}

uint64_t sim_parameter_address(unsigned parameter, Usage usage)
{
    /* In the middle of its slot, which leaves room for negative indices. */
    uint64_t half_slots = (2 * (uint64_t)parameter) + 1;
    if (usage.width < 64)
        return (LOCAL_ARGUMENT_BASE + (half_slots << (LOCAL_SLOT_SHIFT - 1))) & ones(usage.width);
    return ARGUMENT_BASE + (half_slots << (GLOBAL_SLOT_SHIFT - 1));
}

uint64_t sim_invent(const Trial *trial, uint64_t key, Usage usage)
{
    uint64_t state = mix(trial->seed, key);
    if (usage.is_pointer && usage.width < 64)
        return sim_parameter_address(1024 + (unsigned)draw(&state, 1024), usage);
    if (usage.is_pointer)
        return INVENTED_BASE + (draw(&state, 1 << 20) << 24);
    if (trial->favourites.at[0] && usage.width > 1 && draw(&state, 4)) {
        uint64_t bits = trial->favourites.at[trial->favourites.at[1] && draw(&state, 2)];
        return (draw(&state, 4) ? bits : bits + (2 * draw(&state, 2)) - 1) & ones(usage.width);
    }
    if (usage.format)
        return invent_float(trial->floats, usage.format, state);
    return invent_integer(trial, usage, state) & ones(usage.width);
}

/* How one cell of a parameter is invented. */
typedef struct Parameter {
    unsigned index;
    uint64_t key;
    Usage usage;
    Limits limits;
    bool is_uniform;
} Parameter;

static uint64_t pointer_argument(const Trial *trial, const Parameter *parameter, unsigned thread)
{
    LLVMValueRef function = trial->reference->at[0]->source;
    Usage usage = parameter->usage;
    bool may_alias = usage.address_space != ADDRESS_CONSTANT &&
                     usage.address_space != ADDRESS_CONSTANT_32 &&
                     !sim_attribute(function, parameter->index + 1, "noalias");
    unsigned index =
        trial->shares_pointers && may_alias ? LLVMCountParams(function) : parameter->index;
    uint64_t address = sim_parameter_address(index, usage) + (UINT64_C(256) * thread);
    /* A flat pointer may lead anywhere, but the back end knows that a kernel's are global. */
    if (usage.address_space == ADDRESS_FLAT && usage.width == 64 &&
        trial->integers == INTEGERS_WILD && !trial->reference->at[0]->program->matches_machine) {
        uint64_t local =
            sim_parameter_address(index, (Usage){.width = 32}) + (UINT64_C(256) * thread);
        uint64_t choices[] = {address, address, LDS_APERTURE | local, PRIVATE_APERTURE | local};
        return choices[mix(trial->seed, parameter->key) % SIM_COUNT(choices)];
    }
    return address & ones(usage.width);
}

static uint64_t argument(const Trial *trial, const Parameter *parameter, unsigned thread)
{
    Usage usage = parameter->usage;
    Limits limits = parameter->limits;
    if (usage.is_pointer)
        return pointer_argument(trial, parameter, thread);
    uint64_t key = mix(parameter->key, thread);
    uint64_t bits = sim_invent(trial, key, usage);
    for (unsigned attempt = 0; limits.excluded_classes && attempt < ATTEMPTS_AT_A_CLASS &&
                               sim_float_class(usage.format, bits) & limits.excluded_classes;
         attempt++)
        bits = attempt < 4
                   ? sim_invent(trial, mix(key, attempt), usage)
                   : invent_float(FLOATS_WILD, usage.format, mix(key ^ trial->seed, attempt));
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
