/* What the models of memory, buffers and images share. */
#ifndef WAVEFOLD_CHECK_MODEL_STORAGE_H
#define WAVEFOLD_CHECK_MODEL_STORAGE_H

#include "check/decode/decoder.h"

/* A hash of operands that knows whether any was poison or not wholly known. */
typedef struct Key {
    uint64_t hash;
    bool poison;
    bool is_hazy;
} Key;

/* Some of an op's input cells. */
typedef struct Slice {
    uint16_t first;
    uint16_t count;
} Slice;

static inline void key_add(Key *key, Scalar value)
{
    key->hash = mix(key->hash, value.bits);
    key->poison |= value.poison;
    key->is_hazy |= value.unknown != 0;
}

static inline void key_add_slice(Key *key, const Wave *wave, const Op *op, Slice slice,
                                 uint64_t lane)
{
    for (unsigned i = 0; i < slice.count; i++)
        key_add(key, lane_value(input(wave, op, slice.first + i), lane));
}

/* A value that was found by `key`, and so is no better known. */
static inline Scalar keyed(Key key, Scalar value, unsigned width)
{
    return (Scalar){value.bits, key.is_hazy ? ones(width) : value.unknown,
                    value.poison || key.poison};
}

/* Where operands `first` to `end - 1` lie among all of an operation's cells. */
Slice sim_slice(const Operation *operation, unsigned first, unsigned end);

/* Writes memory and notes it in the thread's outcome. */
void sim_write(Wave *wave, const Op *op, uint64_t lane, Place place, unsigned size, Scalar value);

/* Fills in the `missing` bytes of `value` from the trial's memory, inventing them if need be. */
void sim_read_invented(Wave *wave, uint64_t lane, Place place, uint64_t missing, Usage usage,
                       Scalar *value);

/* In a trial where everything aliases, a number that changes whenever the thread does something
 * that might alter `space` from outside it. Otherwise 0. */
uint64_t sim_outside_changes(Wave *wave, const Op *op, uint64_t lane, Space space);

typedef enum Touch {
    TOUCH_READ = 1,
    TOUCH_WRITE = 2,
    TOUCH_UPDATE = TOUCH_READ | TOUCH_WRITE
} Touch;

/* Notes an access whose result may depend on the order in which threads run. */
void sim_note_access(Wave *wave, const Op *op, uint64_t lane, Place place, Touch touch);

/* Notes that a read found a written value, which an invariant read promises not to. */
void sim_note_overwritten(Wave *wave, const Op *op, uint64_t lane);

/* OP_INVARIANT if the read is declared to see no writes. */
uint16_t sim_invariance(LLVMValueRef call);

/* Gives an access its cache policy, and OP_VOLATILE if the policy says so. */
void sim_set_cache_policy(Decoder *decoder, Op *access, uint32_t policy, bool is_load);

/* In a run that separates cache policies, a number for the op's. Otherwise 0. */
static inline uint64_t policy_salt(const Wave *wave, const Op *op)
{
    return wave->trial->separates_policies ? (uint64_t)op->policy << 16 : 0;
}

/* texels.c: images and typed buffers hold texels of four 32-bit channels. */

typedef enum TexelKind {
    TEXEL_UNORM,
    TEXEL_SNORM,
    TEXEL_UINT,
    TEXEL_SINT,
    TEXEL_FLOAT
} TexelKind;

/* What the user assumes of an image. */
typedef struct TexelFormat {
    uint8_t channels; /* 0 if nothing */
    uint8_t bits;
    uint8_t kind;
} TexelFormat;

typedef struct Texel {
    Key key;           /* the resource and all that selects within it */
    uint64_t resource; /* the hash of the descriptor alone */
    uint64_t changes;  /* see sim_outside_changes */
    TexelFormat format;
    bool is_sampled;  /* its key is not that of a store to the same texel */
    bool is_filtered; /* a blend of stored texels */
    bool is_outside;  /* reads give zero and writes are dropped */
} Texel;

TexelFormat sim_assumed_format(const Decoder *decoder, LLVMValueRef call, bool is_read);

/* The hash of a descriptor. Where everything aliases, all give the same. */
Key sim_resource_key(Wave *wave, const Op *op, Slice descriptor, uint64_t lane);

/* A channel as the type `usage`, which may be 16 bits wide. */
Scalar sim_read_channel(Wave *wave, const Op *op, uint64_t lane, const Texel *texel,
                        unsigned channel, Usage usage);

/* Stores the op's `data` cells, of the op's `in_width` and `in_format`, to the channels in
 * `mask`, and the processor's defaults to the others. */
void sim_write_texel(Wave *wave, const Op *op, uint64_t lane, const Texel *texel, Slice data,
                     unsigned mask);

/* Faults or excuses the lane if the place that it writes is not certain. */
void sim_require_known_place(Wave *wave, const Op *op, uint64_t lane, Key key);

/* A volatile access is an event, shape and all. */
void sim_note_volatile(Wave *wave, const Op *op, uint64_t lane, Key key);

#endif
