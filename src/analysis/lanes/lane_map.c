#include "analysis/lanes/lane_map.h"

static LLVMValueRef role_operand(LLVMValueRef call, const Intrinsic *intrinsic, Role role)
{
    return LLVMGetOperand(call, role_position(intrinsic, role));
}

static uint64_t role_immediate(LLVMValueRef call, const Intrinsic *intrinsic, Role role)
{
    return LLVMConstIntGetZExtValue(role_operand(call, intrinsic, role));
}

IndexField index_field(const Target *target, const Intrinsic *intrinsic)
{
    if (intrinsic->family == FAMILY_WAVE_SHUFFLE)
        return (IndexField){0, target->wave_size};
    if (target->generation == 0 && target->wave_size == 64)
        return (IndexField){2, 0};
    bool in_halves = target->generation == 10 || target->generation == 11;
    return (IndexField){2, in_halves ? 32 : target->wave_size};
}

static bool read_dpp(LLVMValueRef call, const Intrinsic *intrinsic, Move *move)
{
    uint64_t rows = role_immediate(call, intrinsic, ROLE_ROW_MASK);
    uint64_t banks = role_immediate(call, intrinsic, ROLE_BANK_MASK);
    *move = (Move){role_immediate(call, intrinsic, ROLE_SELECT), MOVE_DPP, (uint8_t)rows,
                   (uint8_t)banks, role_immediate(call, intrinsic, ROLE_BOUND_CONTROL) != 0};
    return (rows | banks) <= FULL_MASK;
}

static bool read_permlane16(LLVMValueRef call, const Intrinsic *intrinsic, Move *move)
{
    uint64_t low;
    uint64_t high;
    if (!has_role(intrinsic, ROLE_SELECT_HIGH) ||
        role_immediate(call, intrinsic, ROLE_FETCH_INACTIVE) ||
        !constant_integer(role_operand(call, intrinsic, ROLE_SELECT), &low) ||
        !constant_integer(role_operand(call, intrinsic, ROLE_SELECT_HIGH), &high))
        return false;
    *move = plain_move(intrinsic->id == INTR_PERMLANE16 ? MOVE_PERMLANE16 : MOVE_PERMLANEX16,
                       high << 32 | low);
    move->zero_fills = role_immediate(call, intrinsic, ROLE_BOUND_CONTROL) != 0;
    return true;
}

static bool read_controls(LLVMValueRef call, const Intrinsic *intrinsic, Move *move)
{
    switch (intrinsic->family) {
    case FAMILY_DPP:
        return read_dpp(call, intrinsic, move);
    case FAMILY_DPP8:
        *move = plain_move(MOVE_DPP8, role_immediate(call, intrinsic, ROLE_SELECT));
        return move->control < bit(24);
    case FAMILY_SWIZZLE:
        *move = plain_move(MOVE_SWIZZLE, role_immediate(call, intrinsic, ROLE_SELECT));
        return true;
    case FAMILY_PERMLANE16:
        return read_permlane16(call, intrinsic, move);
    case FAMILY_PERMLANE64:
        *move = plain_move(MOVE_PERMLANE64, 0);
        return true;
    case FAMILY_READLANE:
        *move = plain_move(MOVE_READLANE, 0);
        return constant_integer(role_operand(call, intrinsic, ROLE_LANE), &move->control);
    default:
        return false;
    }
}

bool read_move(Facts *facts, LLVMValueRef call, const Intrinsic *intrinsic, Move *move)
{
    return read_controls(call, intrinsic, move) && has_move(&facts->target, move);
}

/* A memo's key, so it has no padding. */
typedef struct SourcesKey {
    LaneOperand index;
    uint16_t shift;
    uint16_t span;
    uint32_t wave_size;
} SourcesKey;

/* Where the lanes read. A module has few of these, each many times over. */
typedef struct Sources {
    SourcesKey key;
    signed char source[MAX_LANES];
    Lanes unknown;
} Sources;

static void list_sources(Sources *sources)
{
    const SourcesKey key = sources->key;
    unsigned last = key.span - 1u;
    sources->unknown = 0;
    for (unsigned lane = 0; lane < key.wave_size; lane++) {
        PartialNumber number = number_in_lane(&key.index, lane);
        sources->source[lane] = (signed char)((lane & ~last) | (number.bits >> key.shift & last));
        if (~number.known >> key.shift & last)
            sources->unknown |= bit(lane);
    }
    memset(sources->source + key.wave_size, 0, MAX_LANES - key.wave_size);
}

static bool read_sources(Facts *facts, SourcesKey key, LaneMap *map)
{
    bool is_new;
    key.wave_size = facts->target.wave_size;
    Sources *sources =
        memo_find(facts->memory, &facts->lanes.sources, &key, sizeof key, sizeof *sources, &is_new);
    if (!sources)
        return false;
    if (is_new)
        list_sources(sources);
    memcpy(map->source, sources->source, sizeof map->source);
    map->unknown = sources->unknown;
    return true;
}

static bool read_index(Facts *facts, LLVMValueRef call, const Intrinsic *intrinsic, LaneMap *map)
{
    IndexField field = index_field(&facts->target, intrinsic);
    if (!field.span)
        return false;
    map->if_inactive = intrinsic->family == FAMILY_BPERMUTE ? GETS_ZERO : GETS_ANYTHING;
    SourcesKey key = {.index = lane_values(facts, role_operand(call, intrinsic, ROLE_LANE)),
                      .shift = (uint8_t)field.shift,
                      .span = (uint8_t)field.span};
    return read_sources(facts, key, map);
}

/* What the fill operand amounts to. Anything may be another lane's poison, which undef is not. */
static int kind_of_fill(LLVMValueRef fill)
{
    if (!fill || LLVMIsPoison(fill))
        return GETS_ANYTHING;
    return LLVMIsNull(fill) || is_undefined(fill) ? GETS_ZERO : GETS_FILL;
}

bool read_lane_map(Facts *facts, LLVMValueRef call, const Intrinsic *intrinsic, LaneMap *map)
{
    *map = (LaneMap){0};
    if (in_families(intrinsic, INDEXED_SHUFFLES))
        return read_index(facts, call, intrinsic, map);
    Move move;
    if (!read_move(facts, call, intrinsic, &move))
        return false;
    if (has_role(intrinsic, ROLE_OLD))
        map->fill = role_operand(call, intrinsic, ROLE_OLD);
    int fill = kind_of_fill(map->fill);
    map->if_inactive = move_if_inactive(&move) == GETS_FILL ? fill : move_if_inactive(&move);
    unsigned wave_size = facts->target.wave_size;
    list_move_sources(&move, wave_size, map->source);
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        map->source[lane] = map->source[lane] == GETS_FILL ? (signed char)fill : map->source[lane];
    memset(map->source + wave_size, 0, MAX_LANES - wave_size);
    return true;
}

Lanes lanes_read_by(const LaneMap *map, Lanes readers)
{
    return readers & map->unknown ? UINT64_MAX : lanes_named(map->source, readers);
}
