/* What the image rules share: dmasks and stated formats. */
#ifndef WAVEFOLD_RULES_IMAGE_IMAGE_H
#define WAVEFOLD_RULES_IMAGE_IMAGE_H

#include "engine/emit.h"

enum {
    CHANNEL_COUNT = 4,
    ALL_CHANNELS = 0xF,
    ALPHA = 3
};

static inline unsigned dmask_of(const Call *call)
{
    return (unsigned)immediate(call, ROLE_DMASK) & ALL_CHANNELS;
}

/* Whether a dmask is other than 0, 1, 3, 7 or 15. */
static inline bool has_gaps(unsigned dmask)
{
    return (dmask & (dmask + 1)) != 0;
}

/* With TFE or LWE, which add a status word to the result. */
static inline bool reports_status(const Call *call)
{
    return LLVMGetTypeKind(result_type(call)) == LLVMStructTypeKind ||
           (has_operand(call, ROLE_TEXFAIL) && immediate(call, ROLE_TEXFAIL) != 0);
}

/* A dmask packs its channels into the first elements. These are the channels of `elements`. */
unsigned channels_of_elements(unsigned dmask, uint64_t elements);

/* 16 or 32, if `type` is up to MAX_ELEMENTS channels of that width. Otherwise 0. */
unsigned channel_width(LLVMTypeRef type);

/* i16 or bfloat. The back end compiles image accesses of these at only a few widths. */
static inline bool has_odd_channels(LLVMTypeRef type)
{
    return element_bits(type) == 16 && element_kind(type) != LLVMHalfTypeKind;
}

/* For remarks: "rgba", "ga". */
const char *channel_letters(unsigned dmask);

/* The format stated for the image that `call` reads, or one with no channels. A rewrite that
 * uses it relies on ASSUME_IMAGE_FORMATS. */
ImageFormat stated_format(Rewriter *rw, const Call *call);

/* Whether a typed buffer's format, or one stated for an image, says that the texels are integers,
 * whatever the type of the call. D16 would keep their low bits instead of converting them. */
bool holds_integers(Rewriter *rw, const Call *call);

#endif
