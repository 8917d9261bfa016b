/* The hardware's moves between lanes: which lane each lane reads. */
#ifndef WAVEFOLD_ANALYSIS_LANES_MOVE_H
#define WAVEFOLD_ANALYSIS_LANES_MOVE_H

#include "analysis/lanes/cache.h"
#include "target/processor.h"

enum {
    ROW_LANES = 16,
    BANK_LANES = 4,
    FULL_MASK = 15 /* of rows or of banks */
};

/* What a lane may get instead of some lane's value. */
enum {
    GETS_FILL = -1, /* a second operand's own value, such as DPP's `old` */
    GETS_ZERO = -2,
    GETS_ANYTHING = -3
};

typedef enum MoveKind {
    MOVE_DPP,
    MOVE_DPP8,
    MOVE_PERMLANE16, /* the control holds both selector words */
    MOVE_PERMLANEX16,
    MOVE_PERMLANE64,
    MOVE_SWAP, /* one result of swapping a value with itself: see swap_control */
    MOVE_READLANE,
    MOVE_SWIZZLE,
    MOVE_SELECT, /* the lanes in the control keep their value, and the others get the fill */
    MOVE_READLANE_OR_ZERO /* a readlane, and a select on whether that lane is active */
} MoveKind;

enum {
    DPP_IDENTITY = 0xE4,
    DPP_LAST_QUAD_PERM = 0xFF,
    DPP_ROW_SHL = 0x100,
    DPP_ROW_SHR = 0x110,
    DPP_ROW_ROR = 0x120,
    DPP_WAVE_SHL = 0x130,
    DPP_WAVE_ROL = 0x134,
    DPP_WAVE_SHR = 0x138,
    DPP_WAVE_ROR = 0x13C,
    DPP_ROW_MIRROR = 0x140,
    DPP_ROW_HALF_MIRROR = 0x141,
    DPP_ROW_BCAST15 = 0x142,
    DPP_ROW_BCAST31 = 0x143,
    DPP_ROW_SHARE = 0x150,
    DPP_ROW_XMASK = 0x160,
    DPP_END = 0x170,

    SWIZZLE_OR_SHIFT = 5,
    SWIZZLE_XOR_SHIFT = 10,
    SWIZZLE_QUAD = 0x8000,
    SWIZZLE_ROTATE = 0xC000,
    SWIZZLE_ROTATE_SHIFT = 5,
    SWIZZLE_BACKWARDS = 0x400
};

typedef struct Move {
    uint64_t control;
    uint8_t kind;
    uint8_t row_mask; /* DPP only */
    uint8_t bank_mask;
    bool zero_fills; /* bound_ctrl */
} Move;

static inline Move plain_move(MoveKind kind, uint64_t control)
{
    return (Move){control, (uint8_t)kind, FULL_MASK, FULL_MASK, true};
}

/* `distance` is 16 or 32. Each lane reads the lower or the upper lane of its pair. */
static inline uint64_t swap_control(unsigned distance, bool upper)
{
    return distance | upper;
}

static inline unsigned swap_distance(const Move *move)
{
    return (unsigned)move->control & ~1u;
}

/* Whether the target has the move, with a control whose meaning we know. */
bool has_move(const Target *target, const Move *move);

/* For each lane of the wave: a lane, or GETS_FILL or GETS_ZERO. The rest may hold anything. */
void list_move_sources(const Move *move, unsigned wave_size, signed char sources[MAX_LANES]);

/* Of all 64 entries: those that name a lane, and those that are `what`. */
Lanes lanes_with_source(const signed char sources[MAX_LANES]);
Lanes lanes_getting(const signed char sources[MAX_LANES], int what);

/* The lanes that the entries of `readers` name. */
Lanes lanes_named(const signed char sources[MAX_LANES], Lanes readers);

/* What a lane gets if its source is inactive. */
int move_if_inactive(const Move *move);

/* The lanes of these rows and banks, in a wave of 64. */
Lanes lanes_in_masks(unsigned row_mask, unsigned bank_mask);

#endif
