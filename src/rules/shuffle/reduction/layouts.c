#include "rules/shuffle/reduction/layouts.h"

unsigned xor_distance(const Round *round, Lanes lanes)
{
    unsigned first = trailing_zeros(lanes);
    if (!lanes || (lanes & ~round->takers) || round->source[first] < 0)
        return 0;
    unsigned distance = (unsigned)round->source[first] ^ first;
    FOR_EACH_LANE(lane, lanes)
        if (round->source[lane] != (int)(lane ^ distance))
            return 0;
    return distance;
}

/* The operation commutes, so after a round at one xor distance both lanes hold the same. */
static uint64_t twins_after(const Round *round, unsigned wave_size)
{
    unsigned distance = xor_distance(round, low_bits(wave_size));
    uint64_t twins = distance ? round->twins : 1;
    FOR_EACH_LANE(twin, twins)
        twins |= bit((unsigned)twin ^ distance);
    return twins;
}

static Round *add_round(Layout *layout, unsigned wave_size)
{
    Round *round = &layout->rounds[layout->count];
    *round = (Round){.twins = layout->count ? twins_after(round - 1, wave_size) : 1,
                     .takers = low_bits(wave_size)};
    layout->count++;
    return round;
}

static void lay_out_as_written(Layout *layout, const Chain *chain, unsigned wave_size)
{
    for (const Link *link = chain->links; link < chain->links + chain->count; link++) {
        Round *round = add_round(layout, wave_size);
        memcpy(round->source, link->map.source, sizeof round->source);
        round->takers = link->takers;
    }
}

static void add_butterfly(Layout *layout, unsigned spread, unsigned wave_size)
{
    FOR_EACH_LANE(place, spread) {
        Round *round = add_round(layout, wave_size);
        for (unsigned lane = 0; lane < wave_size; lane++)
            round->source[lane] = (signed char)(lane ^ bit((unsigned)place));
    }
}

static void add_scan_in_rows(Layout *layout, unsigned spread, unsigned wave_size)
{
    unsigned last = spread % ROW_LANES;
    for (unsigned distance = 1; distance <= last; distance *= 2) {
        Round *round = add_round(layout, wave_size);
        for (unsigned lane = 0; lane < wave_size; lane++) {
            round->source[lane] = (signed char)((lane - distance) % wave_size);
            round->takers &= (lane & last) < distance ? ~bit(lane) : UINT64_MAX;
        }
    }
}

/* The upper half of each group takes the last lane of its lower half. */
static void add_carries(Layout *layout, unsigned spread, uint64_t twins, unsigned wave_size)
{
    for (unsigned half = ROW_LANES; half <= spread; half *= 2) {
        Round *round = add_round(layout, wave_size);
        round->twins = twins;
        for (unsigned lane = 0; lane < wave_size; lane++) {
            round->source[lane] = (signed char)((lane & ~half) | (half - 1));
            round->takers &= lane & half ? UINT64_MAX : ~bit(lane);
        }
    }
}

static void lay_out_gathered(Layout *layout, unsigned spread, unsigned wave_size)
{
    const uint64_t whole_row = low_bits(ROW_LANES);
    add_butterfly(layout, ROW_LANES - 1, wave_size);
    add_carries(layout, spread, whole_row, wave_size);
    Round *round = add_round(layout, wave_size);
    round->twins = whole_row;
    round->only_moves = true;
    for (unsigned lane = 0; lane < wave_size; lane++)
        round->source[lane] = (signed char)(lane | spread);
}

static void reverse_lanes(Layout *layout, unsigned wave_size)
{
    unsigned last = wave_size - 1;
    for (Round *round = layout->rounds; round < layout->rounds + layout->count; round++) {
        Round forward = *round;
        round->takers = 0;
        for (unsigned lane = 0; lane < wave_size; lane++) {
            round->source[lane] = (signed char)((int)last - forward.source[last - lane]);
            round->takers |= has_bit(forward.takers, last - lane) ? bit(lane) : 0;
        }
    }
}

bool lay_out(LayoutKind kind, const Chain *chain, unsigned spread, unsigned wave_size,
             Layout *layout)
{
    bool is_contiguous = (spread & (spread + 1)) == 0;
    layout->count = 0;
    if (kind == LAYOUT_AS_WRITTEN) {
        lay_out_as_written(layout, chain, wave_size);
    } else if (kind == LAYOUT_BUTTERFLY) {
        add_butterfly(layout, spread, wave_size);
    } else if (kind == LAYOUT_GATHER_ROWS) {
        if (is_contiguous && spread >= ROW_LANES)
            lay_out_gathered(layout, spread, wave_size);
    } else if (is_contiguous) {
        add_scan_in_rows(layout, spread, wave_size);
        add_carries(layout, spread, 1, wave_size);
        if (kind == LAYOUT_SUFFIX_BY_ROW)
            reverse_lanes(layout, wave_size);
    }
    return layout->count > 0;
}
