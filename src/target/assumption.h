/* The assumptions that a user can make about a program. */
#ifndef WAVEFOLD_TARGET_ASSUMPTION_H
#define WAVEFOLD_TARGET_ASSUMPTION_H

#include "support/text.h"
#include "wavefold.h"

/* Bit i is entry i of assumption_at. */
typedef enum Assumption {
    ASSUME_LOD_CLAMP = 1 << 0,
    ASSUME_D16_ROUNDING = 1 << 1,
    ASSUME_ACTIVE_SOURCES = 1 << 2,
    ASSUME_SAMPLES_IN_RANGE = 1 << 3,
    ASSUME_D16_PACK = 1 << 4,
    ASSUME_FULL_WAVES = 1 << 5,
    ASSUME_REASSOC = 1 << 6,
    ASSUME_LINEAR_IDS = 1 << 7,
    ASSUME_IMAGE_FORMATS = 1 << 8,
    ASSUME_NO_OFFSET_WRAP = 1 << 9,
    ASSUME_BUFFER_RANGE = 1 << 10,
    ASSUME_WAVE_ALIGNED = 1 << 11,
    ASSUME_GFX10_MSAA_LOAD = 1 << 12,
    ASSUME_OFFSET32 = 1 << 13
} Assumption;

typedef uint32_t Assumptions;

/* NULL past the end. */
const wavefold_assumption_info *assumption_at(size_t index);

Assumptions default_assumptions(void);

/* 0 for an unknown name. */
Assumptions find_assumption(Text name);

/* Applies a list such as "reassoc,no-lod-clamp". Returns the first unknown name, which it
 * skips, or an empty text. */
Text adjust_assumptions(Assumptions *assumptions, Text list);

#endif
