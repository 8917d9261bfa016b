/* Image formats, as a driver states them: "r32float", "rgba8unorm". */
#ifndef WAVEFOLD_TARGET_FORMAT_H
#define WAVEFOLD_TARGET_FORMAT_H

#include "support/text.h"

#include <stdint.h>

typedef enum ChannelKind {
    CHANNEL_UNORM,
    CHANNEL_SNORM,
    CHANNEL_UINT,
    CHANNEL_SINT,
    CHANNEL_FLOAT
} ChannelKind;

typedef struct ImageFormat {
    unsigned channels; /* 1 to 4; 0 if the format is unknown */
    unsigned bits;     /* of one channel */
    ChannelKind kind;
} ImageFormat;

/* A format with no channels if the name is not one. */
ImageFormat parse_image_format(Text name);

/* Every name, for suggestions. NULL past the last. */
const char *image_format_at(size_t index);

#define IMAGE_FORMAT_GRAMMAR                                                                       \
    "write r, rg, rgb or rgba, then 8, 16 or 32, then unorm, snorm, uint, sint or float"

/* Whether the format operand of a typed buffer access names a format of integers. */
bool is_integer_buffer_format(unsigned generation, uint64_t format);

static inline bool is_integer_format(ImageFormat format)
{
    return format.kind == CHANNEL_UINT || format.kind == CHANNEL_SINT;
}

#endif
