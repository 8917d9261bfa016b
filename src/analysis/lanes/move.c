#include "analysis/lanes/move.h"

#include "support/bits.h"

#include <string.h>

static bool has_dpp_control(const Target *target, uint64_t control)
{
    switch (control & ~(uint64_t)15) {
    case DPP_ROW_SHL:
    case DPP_ROW_SHR:
    case DPP_ROW_ROR:
        return control % 16 != 0;
    case DPP_WAVE_SHL:
        return control % 4 == 0 && target_has(target, FEATURE_DPP_WAVE_SHIFTS);
    case DPP_ROW_MIRROR:
        return control <= DPP_ROW_HALF_MIRROR ||
               (control <= DPP_ROW_BCAST31 && target_has(target, FEATURE_DPP_ROW_BCAST));
    case DPP_ROW_SHARE:
        return target_has(target, FEATURE_DPP_ROW_SHARE);
    case DPP_ROW_XMASK:
        return target_has(target, FEATURE_DPP_ROW_XMASK);
    default:
        return control <= DPP_LAST_QUAD_PERM;
    }
}

static bool has_swizzle_pattern(const Target *target, uint64_t pattern)
{
    const uint64_t rotation = 31 << SWIZZLE_ROTATE_SHIFT | SWIZZLE_BACKWARDS;
    if ((pattern & ~rotation) == SWIZZLE_ROTATE)
        return target_has(target, FEATURE_SWIZZLE_ROTATE);
    return pattern <= (SWIZZLE_QUAD | DPP_LAST_QUAD_PERM);
}

bool has_move(const Target *target, const Move *move)
{
    switch ((MoveKind)move->kind) {
    case MOVE_DPP:
        return target_has(target, FEATURE_DPP) && has_dpp_control(target, move->control);
    case MOVE_DPP8:
        return target_has(target, FEATURE_DPP8);
    case MOVE_PERMLANE16:
    case MOVE_PERMLANEX16:
        return target_has(target, FEATURE_PERMLANE16);
    case MOVE_PERMLANE64:
        return target_has(target, FEATURE_PERMLANE64) && target->wave_size == 64;
    case MOVE_SWAP:
        return target_has(target, swap_distance(move) == 16 ? FEATURE_PERMLANE16_SWAP
                                                            : FEATURE_PERMLANE32_SWAP);
    case MOVE_SWIZZLE:
        return has_swizzle_pattern(target, move->control);
    default:
        return true;
    }
}

/* The loops over lanes below are on bytes and of fixed length, so that compilers vectorize them. */
#define SET_EACH(sources, lane, value)                                                             \
    for (unsigned lane##_index = 0; lane##_index < MAX_LANES; lane##_index++) {                    \
        const uint8_t lane = (uint8_t)lane##_index;                                                \
        (sources)[lane##_index] = (signed char)(value);                                            \
    }

/* Groups of 2^bits lanes, each of which has a selector of that many bits. */
static void select_in_groups(uint64_t selectors, unsigned bits, uint8_t flip,
                             signed char *restrict sources)
{
    const unsigned last = (1u << bits) - 1;
    uint8_t columns[ROW_LANES];
    for (unsigned column = 0; column < ROW_LANES; column++)
        columns[column] =
            (uint8_t)((column & ~last) | (selectors >> (column & last) * bits & last));
    for (unsigned row = 0; row < MAX_LANES; row += ROW_LANES)
        for (unsigned column = 0; column < ROW_LANES; column++)
            sources[row + column] = (signed char)((row ^ flip) + columns[column]);
}

/* Each lane reads (lane & kept) ^ flipped. */
static void pick_by_bits(uint8_t kept, uint8_t flipped, signed char *sources)
{
    SET_EACH(sources, lane, (lane & kept) ^ flipped)
}

/* Each lane reads the one `amount` above it in its group of `span`, counted round. */
static void rotate(unsigned amount, unsigned span, signed char *sources)
{
    const uint8_t last = (uint8_t)(span - 1);
    SET_EACH(sources, lane, (lane & ~last) | ((lane + amount) & last))
}

/* The same, but a lane gets `outside` in place of going round. */
static void shift(int8_t amount, unsigned span, int8_t outside, signed char *sources)
{
    const uint8_t last = (uint8_t)(span - 1);
    SET_EACH(sources, lane,
             (uint8_t)((lane & last) + amount) <= last ? (int8_t)(lane + amount) : outside)
}

static void list_dpp_sources(unsigned control, unsigned wave_size, int8_t outside,
                             signed char *sources)
{
    const uint8_t amount = (uint8_t)(control % ROW_LANES);
    const int8_t wave_step = control == DPP_WAVE_SHL || control == DPP_WAVE_ROL ? 1 : -1;
    switch (control & ~15u) {
    case DPP_ROW_SHL:
        shift((int8_t)amount, ROW_LANES, outside, sources);
        break;
    case DPP_ROW_SHR:
        shift((int8_t)-amount, ROW_LANES, outside, sources);
        break;
    case DPP_ROW_ROR:
        rotate(ROW_LANES - amount, ROW_LANES, sources);
        break;
    case DPP_WAVE_SHL:
        if (control == DPP_WAVE_ROL || control == DPP_WAVE_ROR)
            rotate((unsigned)wave_step, wave_size, sources);
        else
            shift(wave_step, wave_size, outside, sources);
        break;
    case DPP_ROW_MIRROR:
        if (control == DPP_ROW_BCAST15)
            SET_EACH(sources, lane, lane >= ROW_LANES ? (int8_t)((lane & ~15) - 1) : outside)
        else if (control == DPP_ROW_BCAST31)
            SET_EACH(sources, lane, lane > 31 ? 31 : outside)
        else
            pick_by_bits(UINT8_MAX, control == DPP_ROW_MIRROR ? 15 : 7, sources);
        break;
    case DPP_ROW_SHARE:
        pick_by_bits((uint8_t)~15u, amount, sources);
        break;
    case DPP_ROW_XMASK:
        pick_by_bits(UINT8_MAX, amount, sources);
        break;
    default:
        select_in_groups(control, 2, 0, sources);
    }
}

static void list_swizzle_sources(unsigned pattern, signed char *sources)
{
    unsigned amount = pattern >> SWIZZLE_ROTATE_SHIFT;
    unsigned ones = pattern >> SWIZZLE_OR_SHIFT & 31;
    if (pattern < SWIZZLE_QUAD)
        pick_by_bits((uint8_t)(32 | (pattern & 31 & ~ones)),
                     (uint8_t)(ones ^ pattern >> SWIZZLE_XOR_SHIFT), sources);
    else if (pattern < SWIZZLE_ROTATE)
        select_in_groups(pattern, 2, 0, sources);
    else
        rotate(pattern & SWIZZLE_BACKWARDS ? 0 - amount : amount, 32, sources);
}

static void fill_banks_outside(Lanes written, signed char *sources)
{
    FOR_EACH_LANE(first, ~written & 0x1111111111111111u)
        memset(sources + first, GETS_FILL, BANK_LANES);
}

void list_move_sources(const Move *move, unsigned wave_size, signed char sources[MAX_LANES])
{
    switch ((MoveKind)move->kind) {
    case MOVE_DPP:
        list_dpp_sources((unsigned)move->control, wave_size, (int8_t)move_if_inactive(move),
                         sources);
        if ((move->row_mask & move->bank_mask) != FULL_MASK)
            fill_banks_outside(lanes_in_masks(move->row_mask, move->bank_mask), sources);
        break;
    case MOVE_DPP8:
        select_in_groups(move->control, 3, 0, sources);
        break;
    case MOVE_PERMLANE16:
    case MOVE_PERMLANEX16:
        select_in_groups(move->control, 4, move->kind == MOVE_PERMLANEX16 ? ROW_LANES : 0, sources);
        break;
    case MOVE_PERMLANE64:
        pick_by_bits(UINT8_MAX, 32, sources);
        break;
    case MOVE_SWAP:
        pick_by_bits((uint8_t)~swap_distance(move),
                     (uint8_t)(move->control & 1 ? swap_distance(move) : 0), sources);
        break;
    case MOVE_READLANE:
    case MOVE_READLANE_OR_ZERO:
        pick_by_bits(0, (uint8_t)(move->control & (wave_size - 1)), sources);
        break;
    case MOVE_SWIZZLE:
        list_swizzle_sources((unsigned)move->control, sources);
        break;
    default:
        pick_by_bits(UINT8_MAX, 0, sources);
        FOR_EACH_LANE(lane, ~move->control & low_bits(wave_size))
            sources[lane] = GETS_FILL;
    }
}

/* The top bit of each of the 64 bytes. */
static Lanes signs_of(const signed char *bytes)
{
    Lanes signs = 0;
#pragma GCC unroll 8
    for (unsigned first = 0; first < MAX_LANES; first += 8) {
        uint64_t word;
        memcpy(&word, bytes + first, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        word = __builtin_bswap64(word);
#endif
        /* The product puts the top bit of byte i at bit 56 + i. */
        signs |= (word & 0x8080808080808080u) * 0x0002040810204081u >> 56 << first;
    }
    return signs;
}

Lanes lanes_with_source(const signed char sources[MAX_LANES])
{
    return ~signs_of(sources);
}

Lanes lanes_named(const signed char sources[MAX_LANES], Lanes readers)
{
    Lanes named = 0;
    FOR_EACH_LANE(lane, readers & lanes_with_source(sources))
        named |= (Lanes)1 << sources[lane];
    return named;
}

Lanes lanes_getting(const signed char sources[MAX_LANES], int what)
{
    signed char matches[MAX_LANES];
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        matches[lane] = sources[lane] == (signed char)what ? -1 : 0;
    return signs_of(matches);
}

int move_if_inactive(const Move *move)
{
    switch ((MoveKind)move->kind) {
    case MOVE_DPP:
    case MOVE_PERMLANE16:
    case MOVE_PERMLANEX16:
        return move->zero_fills ? GETS_ZERO : GETS_FILL;
    case MOVE_DPP8:
    case MOVE_SWIZZLE:
    case MOVE_READLANE_OR_ZERO:
        return GETS_ZERO;
    default:
        return GETS_ANYTHING;
    }
}

Lanes lanes_in_masks(unsigned row_mask, unsigned bank_mask)
{
    /* The product puts bit i of the row mask at bit 16 * i. */
    Lanes first_of_rows = (row_mask & FULL_MASK) * 0x0000200040008001u & 0x0001000100010001u;
    Lanes first_of_banks =
        (bank_mask & 1) | (bank_mask & 2) << 3 | (bank_mask & 4) << 6 | (bank_mask & 8) << 9;
    return first_of_rows * first_of_banks * low_bits(BANK_LANES);
}
