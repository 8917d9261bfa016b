/* Invents the values of arguments, of memory, and of all else that is arbitrary. */
#include "check/inputs/variations.h"

#include <math.h>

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

uint64_t sim_invent_float(FloatStyle style, Format format, uint64_t state)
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

uint64_t sim_near_landmark(const Trial *trial, uint64_t *state)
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

/* Random bytes seldom end a carry, or pass one on to the next byte. */
static uint64_t edge_bytes(uint64_t *state)
{
    static const uint8_t edges[] = {0x00, 0x00, 0x01, 0x7e, 0x7f, 0x7f,
                                    0x80, 0x80, 0x81, 0xfe, 0xff, 0xff};
    uint64_t bits = 0;
    for (unsigned at = 0; at < 64; at += 8)
        bits |= (uint64_t)edges[draw(state, SIM_COUNT(edges))] << at;
    return bits;
}

static uint64_t invent_integer(const Trial *trial, Usage usage, uint64_t state)
{
    IntegerStyle style = trial->integers;
    if (usage.width == 1)
        return draw(&state, 2);
    if (usage.shifted_width && style != INTEGERS_WILD && style != INTEGERS_TINY)
        return draw(&state, usage.shifted_width);
    if (style == INTEGERS_WILD && draw(&state, 4) < (usage.bounds_loop ? 1U : 3U)) {
        if (draw(&state, 2))
            return edge_integer(usage.width, &state);
        return mix(state, 1) % 2 ? edge_bytes(&state) : mix(state, 0);
    }
    if (style == INTEGERS_FEW) {
        state = mix(trial->seed, draw(&state, 2 + (trial->seed >> 62)));
        if (!draw(&state, 3))
            return draw(&state, 2);
    }
    if (style >= INTEGERS_MIXED) {
        if (!draw(&state, style == INTEGERS_FEW ? 2 : 3))
            return sim_near_landmark(trial, &state);
        style = (IntegerStyle)draw(&state, INTEGERS_MIXED);
    }
    /* The last waves of the largest groups need work too. */
    if (style == INTEGERS_LARGE && threads_of(trial) > USUAL_GROUP_SIZE)
        return threads_of(trial) + draw(&state, usage.bounds_loop ? 64 : 8000);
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

bool sim_invents_null(const Trial *trial, uint64_t key, Usage usage)
{
    return trial->has_null_pointers && (usage.meets_null || trial->nulls_untested_pointers) &&
           mix(~trial->seed, key) % 2;
}

uint64_t sim_invent_input(const Trial *trial, const Input *input)
{
    Usage usage = input->usage;
    uint64_t state = mix(trial->seed, input->key);
    if (usage.is_pointer && sim_invents_null(trial, input->key, usage))
        return 0;
    if (usage.is_pointer && usage.width < 64)
        return sim_parameter_address(1024 + (unsigned)draw(&state, 1024), usage);
    if (usage.is_pointer || usage.becomes_pointer)
        return INVENTED_BASE + (draw(&state, 1 << 20) << 24);
    uint64_t varied;
    if (usage.width > 1 && sim_vary_input(trial, input, &varied))
        return varied & ones(usage.width);
    if (trial->has_outliers && draw(&state, 32))
        state = trial->seed;
    if (trial->favourites.at[0] && !trial->favourites.variation && usage.width > 1 &&
        draw(&state, 4)) {
        uint64_t bits = trial->favourites.at[trial->favourites.at[1] && draw(&state, 2)];
        return (draw(&state, 4) ? bits : bits + (2 * draw(&state, 2)) - 1) & ones(usage.width);
    }
    if (usage.format)
        return sim_invent_float(trial->floats, usage.format, state);
    return sim_move_to_bound(trial, invent_integer(trial, usage, state) & ones(usage.width),
                             usage.width);
}

void sim_trial_read(Trial *trial, unsigned lane, Place place, uint64_t missing, Usage usage,
                    Scalar *value)
{
    missing = sim_words_read(&trial->memory, place, missing, value);
    if (!missing)
        return;
    Input input = {mix(place.object, place.address), usage, lane, usage.is_setting};
    uint64_t bits = sim_invent_input(trial, &input);
    sim_words_fill(&trial->memory, place, missing, bits);
    value->bits |= bits & missing;
}
