#include "analysis/lanes/move.h"

#include "support/bits.h"

enum {
    OUT_OF_RANGE = -1
};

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

/* Groups of 2^bits lanes, each of which has a selector of that many bits. */
static int select_in_group(uint64_t selectors, unsigned lane, unsigned bits)
{
    unsigned last = (1u << bits) - 1;
    return (int)((lane & ~last) | (selectors >> (lane & last) * bits & last));
}

static int wave_shift_source(unsigned control, int lane, int wave_size)
{
    int source = control == DPP_WAVE_SHL || control == DPP_WAVE_ROL ? lane + 1 : lane - 1;
    if (control == DPP_WAVE_ROL || control == DPP_WAVE_ROR)
        return (source + wave_size) % wave_size;
    return source < wave_size ? source : OUT_OF_RANGE;
}

static int dpp_source(unsigned control, int lane, int wave_size)
{
    int amount = (int)control % ROW_LANES;
    int column = lane % ROW_LANES;
    int row = lane - column;
    switch (control & ~15u) {
    case DPP_ROW_SHL:
        return column + amount < ROW_LANES ? lane + amount : OUT_OF_RANGE;
    case DPP_ROW_SHR:
        return column >= amount ? lane - amount : OUT_OF_RANGE;
    case DPP_ROW_ROR:
        return row + (column + ROW_LANES - amount) % ROW_LANES;
    case DPP_WAVE_SHL:
        return wave_shift_source(control, lane, wave_size);
    case DPP_ROW_MIRROR:
        if (control == DPP_ROW_BCAST15)
            return row ? row - 1 : OUT_OF_RANGE;
        if (control == DPP_ROW_BCAST31)
            return lane > 31 ? 31 : OUT_OF_RANGE;
        return lane ^ (control == DPP_ROW_MIRROR ? 15 : 7);
    case DPP_ROW_SHARE:
        return row + amount;
    case DPP_ROW_XMASK:
        return lane ^ amount;
    default:
        return select_in_group(control, (unsigned)lane, 2);
    }
}

static int swizzle_source(unsigned pattern, unsigned lane)
{
    if (pattern >= SWIZZLE_QUAD && pattern < SWIZZLE_ROTATE)
        return select_in_group(pattern, lane, 2);
    unsigned amount = pattern >> SWIZZLE_ROTATE_SHIFT;
    unsigned source = pattern & SWIZZLE_BACKWARDS ? lane - amount : lane + amount;
    if (pattern < SWIZZLE_QUAD)
        source = ((lane & pattern) | pattern >> SWIZZLE_OR_SHIFT) ^ pattern >> SWIZZLE_XOR_SHIFT;
    return (int)((lane & 32) | (source & 31));
}

int move_source(const Move *move, unsigned lane, unsigned wave_size)
{
    switch ((MoveKind)move->kind) {
    case MOVE_DPP: {
        if (!has_bit(move->row_mask, lane / ROW_LANES) ||
            !has_bit(move->bank_mask, lane % ROW_LANES / BANK_LANES))
            return GETS_FILL;
        int source = dpp_source((unsigned)move->control, (int)lane, (int)wave_size);
        return source == OUT_OF_RANGE ? move_if_inactive(move) : source;
    }
    case MOVE_DPP8:
        return select_in_group(move->control, lane, 3);
    case MOVE_PERMLANE16:
        return select_in_group(move->control, lane, 4);
    case MOVE_PERMLANEX16:
        return select_in_group(move->control, lane, 4) ^ ROW_LANES;
    case MOVE_PERMLANE64:
        return (int)lane ^ 32;
    case MOVE_SWAP:
        return (int)(move->control & 1 ? lane | swap_distance(move) : lane & ~swap_distance(move));
    case MOVE_READLANE:
    case MOVE_READLANE_OR_ZERO:
        return (int)(move->control % wave_size);
    case MOVE_SWIZZLE:
        return swizzle_source((unsigned)move->control, lane);
    default:
        return has_bit(move->control, lane) ? (int)lane : GETS_FILL;
    }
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
