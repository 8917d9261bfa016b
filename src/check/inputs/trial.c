/* Invents trials: the processor where it is unknown, and the styles of the launch and the values.
 */
#include "check/decode/decoder.h"
#include "check/inputs/launches.h"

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

static bool reassociates(const Closure *closure)
{
    for (size_t i = 0; i < closure->count; i++)
        if (closure->at[i]->reassociates)
            return true;
    return false;
}

void sim_trial_init(Trial *trial, const Closure *reference, uint64_t seed, unsigned number)
{
    Words memory = trial->memory;
    sim_words_clear(&memory);
    *trial = (Trial){.seed = mix(seed, number), .reference = reference, .memory = memory};
    uint64_t state = trial->seed;
    const Function *entry = reference->at[0];
    Recipe recipe = recipes[number % SIM_COUNT(recipes)];
    if (number / SIM_COUNT(recipes) % 2) {
        recipe.floats = recipes[draw(&state, SIM_COUNT(recipes))].floats;
        recipe.lanes = (LaneStyle)draw(&state, LANES_FEW + 1);
        recipe.is_aliased |= !draw(&state, 8) && number % 16 != LARGEST_GROUP_TRIAL;
    }
    /* Long searches for code not yet reached are cheaper with few lanes. */
    if (number >= 8 * SIM_COUNT(recipes) && draw(&state, 2))
        recipe = (Recipe){INTEGERS_MIXED, recipe.floats, LANES_FEW, false};
    if (recipe.integers == INTEGERS_MIXED && number > SIM_COUNT(recipes) && draw(&state, 2))
        recipe.integers = INTEGERS_FEW;
    if (reassociates(reference) && number == 0)
        recipe.floats = FLOATS_EXACT;
    trial->nulls_untested_pointers = number % 7 == 3;
    for (size_t i = 0; i < reference->count; i++) {
        trial->has_null_pointers |=
            reference->at[i]->tests_null && (trial->nulls_untested_pointers || number % 5 % 2);
        trial->has_outliers |= reference->at[i]->has_atomics && number % 5 == 2;
    }
    trial->integers = recipe.integers;
    trial->floats = recipe.floats;
    trial->shares_pointers = recipe.is_aliased && !has_exclusive_pointer(entry);
    trial->is_aliased = trial->shares_pointers && !entry->program->matches_machine;
    trial->is_adversarial = recipe.floats >= FLOATS_SPRINKLED;
    trial->flushes_dynamic_denormals = draw(&state, 2);
    trial->processor =
        choose_processor(sim_processor_of(entry->source, entry->program->options), &state);
    trial->has_caller = !sim_is_entry_point(entry->source);
    trial->is_contended = number % 6 == 4 || number % 6 == 5;
    trial->reverses_waves = number % 3 == 2;
    sim_choose_launch(trial, recipe.lanes, number, &state);
}

void sim_trial_free(Trial *trial)
{
    sim_words_free(&trial->memory);
}
