/* A variation of a trial replaces some of its inputs, and keeps the rest so that the same code is
 * likely to run. Chance picks values independently, so it hardly ever makes two of them special or
 * equal, or a whole wave alike. Variations do. */
#include "check/inputs/variations.h"

#include "check/inputs/launches.h"

#include <math.h>

/* One step of a variation, decoded. `state` seeds the choices that hold for all its inputs. */
typedef struct Step {
    VariationKind kind;
    unsigned round; /* among those of its kind */
    uint64_t state;
} Step;

static Step step_of(const Trial *trial, uint64_t variation)
{
    unsigned number = (unsigned)(variation & ones(VARIATION_STEP_BITS)) - 1;
    return (Step){(VariationKind)(number % VARIATION_KINDS), number / VARIATION_KINDS,
                  mix(trial->seed, variation)};
}

/* Each nibble, byte or half is about to carry, borrow or change its sign. */
static uint64_t integer_of_edges(unsigned width, unsigned piece, uint64_t *state)
{
    uint64_t top = bit_at(piece - 1);
    uint64_t bits = 0;
    for (unsigned at = 0; at < width; at += piece) {
        uint64_t edges[] = {0, 1, top - 1, top, top, ones(piece), ones(piece), mix(*state, 0)};
        bits |= (edges[draw(state, SIM_COUNT(edges))] & ones(piece)) * bit_at(at);
    }
    return bits;
}

/* At or next to the half-way point of a narrower float, or of an integer. */
static uint64_t float_at_a_tie(Format format, uint64_t *state)
{
    static const Format narrower[] = {FORMAT_HALF, FORMAT_BFLOAT, FORMAT_SINGLE};
    unsigned kept = fraction_width(narrower[draw(state, SIM_COUNT(narrower))]);
    uint64_t bits = rounded_to(format, (double)draw(state, 16) - 7.5);
    if (kept < fraction_width(format)) {
        unsigned dropped = fraction_width(format) - kept;
        bits = sim_invent_float(FLOATS_ORDINARY, format, mix(*state, 0));
        bits = (bits & ~ones(dropped)) | bit_at(dropped - 1);
    }
    return draw(state, 3) ? bits : bits + (2 * draw(state, 2)) - 1;
}

static uint64_t value_of_edges(Step step, Usage usage, uint64_t state)
{
    static const uint8_t pieces[] = {8, 8, 16, 8, 32, 4};
    if (usage.format)
        return float_at_a_tie(usage.format, &state);
    return integer_of_edges(usage.width, pieces[step.round % SIM_COUNT(pieces)], &state);
}

enum {
    SPECIAL_VALUES = 8
};

static uint64_t special_value(Usage usage, uint64_t index, uint64_t state)
{
    static const double floats[] = {-0.0, NAN, -INFINITY, 1, 0.0, INFINITY};
    uint64_t top = bit_at(usage.width - 1U);
    uint64_t integers[] = {0, UINT64_MAX, top, mix(state, 0) | top, 1, top - 1};
    index %= SPECIAL_VALUES;
    if (index < SIM_COUNT(floats))
        return usage.format ? rounded_to(usage.format, floats[index]) : integers[index];
    if (usage.format)
        return sim_invent_float(index % 2 ? FLOATS_WILD : FLOATS_ORDINARY, usage.format, state);
    return index % 2 ? integer_of_edges(usage.width, 8, &state) : mix(state, 0);
}

/* The value itself, its negation or a neighbour. */
static uint64_t relative_of(uint64_t bits, Usage usage, uint64_t *state)
{
    switch (draw(state, 6)) {
    case 0:
    case 1:
        return usage.format ? bits ^ sign_mask(usage.format) : 0 - bits;
    case 2:
        return bits + (2 * draw(state, 2)) - 1;
    default:
        return bits;
    }
}

/* One special value for all inputs, then its relatives, then two of them in turn. Zero meets the
 * others most often. */
static uint64_t value_of_few(Step step, Usage usage, uint64_t state)
{
    unsigned pass = step.round % 3;
    uint64_t index = step.round / 3;
    if (pass && index % 2)
        index = 0;
    else if (pass)
        index /= 2;
    if (pass == 2 && draw(&state, 2))
        index += draw(&step.state, 2) ? 1 : 1 + draw(&step.state, SPECIAL_VALUES - 1);
    uint64_t bits = special_value(usage, index, mix(step.state, index));
    return pass == 1 ? relative_of(bits, usage, &state) : bits;
}

static uint64_t favourite_value(const Trial *trial, Step step, Usage usage, uint64_t state)
{
    const uint64_t *values = trial->favourites.at;
    uint64_t bits = values[values[1] && draw(&state, 2)];
    if (step.round % 4 == 3 && draw(&state, 2))
        return special_value(usage, draw(&state, 2), 0);
    return step.round % 4 == 1 ? bits + draw(&state, 3) - 1 : bits;
}

/* The first rounds take the ends of the wave and of its halves and rows. */
static unsigned odd_lane(Step step, unsigned size)
{
    static const uint8_t edges[] = {63, 63, 63, 0, 0, 0, 31, 32, 15, 16, 47, 48};
    if (step.round < 2 * SIM_COUNT(edges))
        return edges[step.round / 2] % size;
    return step.round / 2 * 23 % size;
}

/* So a vote, a maximum or a sum depends on that one lane. */
static bool value_with_odd_lane(const Trial *trial, Step step, const Input *input, uint64_t *bits)
{
    /* Indices of special values. Each of a pair takes its turn in the odd lane. */
    static const uint8_t pairs[][2] = {{0, 1}, {3, 2}, {4, 5}};
    const uint8_t *pair = pairs[step.round / 2 % SIM_COUNT(pairs)];
    bool is_odd = input->lane == odd_lane(step, trial->processor.wave_size);
    *bits = special_value(input->usage, pair[is_odd != step.round % 2], step.state);
    return !input->is_setting;
}

/* Other ways through the code: short loops but for one, and data that is all alike. */
static bool value_for_search(const Trial *trial, Step step, const Input *input, uint64_t *bits)
{
    uint64_t state = mix(step.state, input->key);
    if (!input->is_setting) {
        *bits = draw(&step.state, 3) ? 0 : trial->group[0] + draw(&step.state, 2);
        return !input->usage.format && draw(&step.state, 2);
    }
    uint64_t choices[] = {0,
                          1,
                          1,
                          draw(&state, 72),
                          UINT64_C(16) << draw(&state, 8),
                          draw(&state, 2048),
                          sim_near_landmark(trial, &state)};
    *bits = choices[draw(&state, SIM_COUNT(choices))];
    return !input->usage.format && draw(&state, 2 + draw(&step.state, 4)) == 0;
}

/* Integer settings often guard the code, so many steps spare all or half of them. */
static bool is_spared(Step step, const Input *input)
{
    if (input->usage.format)
        return false;
    if (input->usage.bounds_loop && input->is_setting)
        return true;
    uint64_t share = draw(&step.state, 8);
    return input->is_setting && (share == 0 || (share < 3 && mix(step.state, input->key) & 1));
}

static bool vary(const Trial *trial, Step step, const Input *input, uint64_t *bits)
{
    uint64_t state = mix(step.state, input->key);
    switch (step.kind) {
    case VARY_TO_FEW_VALUES:
        *bits = value_of_few(step, input->usage, state);
        break;
    case VARY_TO_EDGES:
        *bits = value_of_edges(step, input->usage, state);
        break;
    case VARY_TO_FAVOURITES:
        *bits = favourite_value(trial, step, input->usage, state);
        break;
    case VARY_ONE_LANE:
        return value_with_odd_lane(trial, step, input, bits);
    case VARY_TO_OVERLAP:
    case VARY_TO_BOUND:
    case VARY_WORKGROUP:
        return false;
    default:
        return value_for_search(trial, step, input, bits);
    }
    return !is_spared(step, input);
}

bool sim_vary_input(const Trial *trial, const Input *input, uint64_t *bits)
{
    for (uint64_t rest = trial->favourites.variation; rest; rest >>= VARIATION_STEP_BITS)
        if (vary(trial, step_of(trial, rest), input, bits))
            return true;
    return false;
}

uint64_t sim_move_to_bound(const Trial *trial, uint64_t bits, unsigned width)
{
    const Favourites *favourites = &trial->favourites;
    bool moves = favourites->variation &&
                 step_of(trial, favourites->variation).kind == VARY_TO_BOUND &&
                 bits == (favourites->at[0] & ones(width));
    return moves ? favourites->at[1] & ones(width) : bits;
}

static LaneMask edge_lanes(unsigned round, unsigned size)
{
    LaneMask last = bit_at(size - 1);
    LaneMask lower = ones(size / 2);
    LaneMask masks[] = {last, ~last, ~lower, 1, ~UINT64_C(1), lower, last | 1, ones(16)};
    return masks[round % SIM_COUNT(masks)] & ones(size);
}

/* One thread, since more would race. */
static void overlap_pointers(Trial *trial, unsigned round)
{
    static const int distances[OVERLAPS] = {4, -4, 1, -1, 2, -2, 8, -8, 16, -16, 12, -12};
    trial->shares_pointers = true;
    trial->is_aliased = trial->has_null_pointers = false;
    trial->pointer_distance = distances[round % OVERLAPS];
    if (trial->allows_any_lanes)
        trial->lanes = bit_at(lowest_bit(sim_trial_lanes(trial, trial->first_wave)));
    sim_resize_launch(trial, 1);
}

/* Small launches are cheap, which pays for more variations. */
static void shrink_launch(Trial *trial, Step step)
{
    unsigned size = trial->processor.wave_size;
    bool wants_wave =
        step.kind == VARY_ONE_LANE || step.round % (step.kind == VARY_TO_EDGES ? 2 : 3) == 0;
    if (trial->allows_any_lanes && step.kind == VARY_TO_EDGES)
        trial->lanes = edge_lanes(step.round, size);
    else if (trial->allows_any_lanes && step.kind != VARY_FOR_SEARCH && wants_wave)
        trial->lanes = UINT64_MAX;
    if (step.kind == VARY_FOR_SEARCH) {
        if (draw(&step.state, 2))
            sim_resize_launch(trial, size << draw(&step.state, 3));
    } else if (step.round % 8 != 7 || step.kind == VARY_ONE_LANE) {
        sim_resize_launch(trial, wants_wave ? size : 2);
    }
    if (!sim_trial_lanes(trial, trial->first_wave))
        trial->lanes = UINT64_MAX;
}

static void vary_launch(Trial *trial, uint64_t variation)
{
    if (variation >> VARIATION_STEP_BITS)
        vary_launch(trial, variation >> VARIATION_STEP_BITS);
    Step step = step_of(trial, variation);
    if (step.kind == VARY_TO_OVERLAP)
        overlap_pointers(trial, step.round);
    else if (step.kind == VARY_WORKGROUP)
        sim_move_workgroup(trial, step.round);
    else if (step.kind != VARY_TO_BOUND)
        shrink_launch(trial, step);
}

void sim_vary_trial(Trial *trial, Favourites favourites)
{
    trial->favourites = favourites;
    if (favourites.variation)
        vary_launch(trial, favourites.variation);
}
