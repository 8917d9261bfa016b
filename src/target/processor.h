/* What each AMD processor can do, and the target of one function. */
#ifndef WAVEFOLD_TARGET_PROCESSOR_H
#define WAVEFOLD_TARGET_PROCESSOR_H

#include "support/text.h"

/* tools/generate_processors.py shows the instruction behind each. */
typedef enum Feature {
    FEATURE_IMAGES = 1 << 0,
    FEATURE_D16 = 1 << 1,
    FEATURE_PACKED_D16 = 1 << 2,
    FEATURE_A16 = 1 << 3,
    FEATURE_G16 = 1 << 4,
    FEATURE_MSAA_LOAD = 1 << 5,  /* the instruction exists */
    FEATURE_MSAA_MERGE = 1 << 6, /* and is right for every format */
    FEATURE_BPERMUTE = 1 << 7,
    FEATURE_SWIZZLE_ROTATE = 1 << 8,
    FEATURE_DPP = 1 << 9,
    FEATURE_DPP_WAVE_SHIFTS = 1 << 10,
    FEATURE_DPP_ROW_BCAST = 1 << 11,
    FEATURE_DPP_ROW_SHARE = 1 << 12,
    FEATURE_DPP_ROW_XMASK = 1 << 13,
    FEATURE_DPP8 = 1 << 14,
    FEATURE_PERMLANE16 = 1 << 15,
    FEATURE_PERMLANE16_VAR = 1 << 16,
    FEATURE_PERMLANE64 = 1 << 17,
    FEATURE_PERMLANE16_SWAP = 1 << 18,
    FEATURE_PERMLANE32_SWAP = 1 << 19,
    FEATURE_MED3_16 = 1 << 20,
    FEATURE_MUL_LEGACY = 1 << 21,
    FEATURE_FMA_LEGACY = 1 << 22,
    FEATURE_WAVE32 = 1 << 23,
    FEATURE_DPP_SCALAR_SOURCE = 1 << 24,
    FEATURE_MIN_NUM = 1 << 25, /* min and max ignore a signalling NaN, and there is no IEEE mode */
    FEATURE_DOT = 1 << 26,     /* of bytes and of nibbles; from gfx11 on, also of mixed signs */
    FEATURE_DOT_IN_PLACE = 1 << 27, /* a short form that overwrites its accumulator */
    FEATURE_HALF_DOT = 1 << 28,
    FEATURE_BFLOAT_ROUNDING = 1 << 29
} Feature;

typedef uint32_t Features;

typedef struct Processor {
    const char *name;
    unsigned generation; /* 6 for gfx6 and so on; 0 for "generic" */
    Features features;
} Processor;

typedef struct Target {
    const Processor *processor; /* NULL if unknown */
    unsigned generation;        /* 0 if unknown */
    unsigned wave_size;         /* 32, 64, or 0 if unknown */
    Features features;
} Target;

/* Both return NULL if there is no such processor. */
const Processor *find_processor(Text name);
const Processor *processor_at(size_t index);

/* `defaults` and `overrides` are lists such as "+wavefrontsize64,-dpp". `processor` may be NULL,
 * and so may `overrides.start` for a function without a list, which is not an empty list. */
Target make_target(const Processor *processor, Text defaults, Text overrides);

static inline bool target_has(const Target *target, Features features)
{
    return (target->features & features) == features;
}

/* For remarks: the name of the lowest feature in a non-empty set. */
const char *feature_name(Features features);

#endif
