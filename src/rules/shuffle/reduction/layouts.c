#include "rules/shuffle/reduction/layouts.h"

unsigned xor_distance(const Exchange *exchange, Lanes lanes)
{
    unsigned first = trailing_zeros(lanes);
    if (!lanes || (lanes & ~exchange->combining) || exchange->source[first] < 0)
        return 0;
    unsigned distance = (unsigned)exchange->source[first] ^ first;
    FOR_EACH_LANE(lane, lanes)
        if (exchange->source[lane] != (int)(lane ^ distance))
            return 0;
    return distance;
}

/* The operation commutes, so after an exchange at one xor distance both lanes hold the same. */
static uint64_t equal_after(const Exchange *exchange, unsigned wave_size)
{
    unsigned distance = xor_distance(exchange, low_bits(wave_size));
    uint64_t equal_at = distance ? exchange->equal_at : 1;
    FOR_EACH_LANE(known, equal_at)
        equal_at |= bit((unsigned)known ^ distance);
    return equal_at;
}

Exchange *add_exchange(Reduction *reduction)
{
    unsigned wave_size = reduction->request.wave_size;
    Exchange *exchange = &reduction->exchanges[reduction->count];
    *exchange = (Exchange){.combining = low_bits(wave_size),
                           .equal_at = reduction->count ? equal_after(exchange - 1, wave_size) : 1};
    reduction->count++;
    return exchange;
}

static void add_butterfly(Reduction *reduction, unsigned lane_bits, unsigned wave_size)
{
    FOR_EACH_LANE(place, lane_bits) {
        Exchange *exchange = add_exchange(reduction);
        for (unsigned lane = 0; lane < wave_size; lane++)
            exchange->source[lane] = (signed char)(lane ^ bit((unsigned)place));
    }
}

static void add_scan_in_rows(Reduction *reduction, unsigned lane_bits, unsigned wave_size)
{
    unsigned last = lane_bits % ROW_LANES;
    for (unsigned distance = 1; distance <= last; distance *= 2) {
        Exchange *exchange = add_exchange(reduction);
        for (unsigned lane = 0; lane < wave_size; lane++) {
            exchange->source[lane] = (signed char)((lane - distance) % wave_size);
            exchange->combining &= (lane & last) < distance ? ~bit(lane) : UINT64_MAX;
        }
    }
}

/* The upper half of each group takes the last lane of its lower half. */
static void add_carries(Reduction *reduction, unsigned lane_bits, uint64_t equal_at,
                        unsigned wave_size)
{
    for (unsigned half = ROW_LANES; half <= lane_bits; half *= 2) {
        Exchange *exchange = add_exchange(reduction);
        exchange->equal_at = equal_at;
        for (unsigned lane = 0; lane < wave_size; lane++) {
            exchange->source[lane] = (signed char)((lane & ~half) | (half - 1));
            exchange->combining &= lane & half ? UINT64_MAX : ~bit(lane);
        }
    }
}

static void lay_out_gathered(Reduction *reduction, unsigned lane_bits, unsigned wave_size)
{
    const uint64_t whole_row = low_bits(ROW_LANES);
    add_butterfly(reduction, ROW_LANES - 1, wave_size);
    add_carries(reduction, lane_bits, whole_row, wave_size);
    Exchange *exchange = add_exchange(reduction);
    exchange->equal_at = whole_row;
    exchange->form = EXCHANGE_MOVE;
    for (unsigned lane = 0; lane < wave_size; lane++)
        exchange->source[lane] = (signed char)(lane | lane_bits);
}

static void reverse_lanes(Reduction *reduction, unsigned wave_size)
{
    unsigned last = wave_size - 1;
    for (Exchange *exchange = reduction->exchanges;
         exchange < reduction->exchanges + reduction->count; exchange++) {
        Exchange forward = *exchange;
        exchange->combining = 0;
        for (unsigned lane = 0; lane < wave_size; lane++) {
            exchange->source[lane] = (signed char)((int)last - forward.source[last - lane]);
            exchange->combining |= has_bit(forward.combining, last - lane) ? bit(lane) : 0;
        }
    }
}

bool lay_out(Reduction *reduction, Layout layout, unsigned lane_bits)
{
    unsigned wave_size = reduction->request.wave_size;
    bool is_contiguous = (lane_bits & (lane_bits + 1)) == 0;
    reduction->count = 0;
    if (layout == LAYOUT_BUTTERFLY) {
        add_butterfly(reduction, lane_bits, wave_size);
    } else if (layout == LAYOUT_GATHER_ROWS) {
        if (is_contiguous && lane_bits >= ROW_LANES)
            lay_out_gathered(reduction, lane_bits, wave_size);
    } else if (is_contiguous) {
        add_scan_in_rows(reduction, lane_bits, wave_size);
        add_carries(reduction, lane_bits, 1, wave_size);
        if (layout == LAYOUT_SUFFIX_BY_ROW)
            reverse_lanes(reduction, wave_size);
    }
    return reduction->count > 0;
}

Reduction reduction_in_groups(Rewriter *rw, LLVMValueRef place, const Operator *op,
                              LLVMValueRef input, unsigned group_size)
{
    Reduction reduction = {.op = op,
                           .input = input,
                           .used = all_lanes(facts_of(rw)),
                           .request = request_at(rw, place)};
    /* A guess is enough: it affects the cost, and guards are decided later. */
    reduction.request.user_fuses = op->opcode != LLVMMul && element_bits(LLVMTypeOf(input)) == 32;
    lay_out(&reduction, LAYOUT_BUTTERFLY, group_size - 1);
    return reduction;
}
