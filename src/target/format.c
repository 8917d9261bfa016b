#include "target/format.h"

#include "support/memory.h"

ImageFormat parse_image_format(Text name)
{
    static const char *const channel_names[] = {"r", "g", "b", "a"};
    static const char *const kind_names[] = {[CHANNEL_UNORM] = "unorm",
                                             [CHANNEL_SNORM] = "snorm",
                                             [CHANNEL_UINT] = "uint",
                                             [CHANNEL_SINT] = "sint",
                                             [CHANNEL_FLOAT] = "float"};

    unsigned channels = 0;
    while (channels < COUNT_OF(channel_names) && text_skip(&name, channel_names[channels]))
        channels++;
    unsigned bits = text_skip(&name, "8")    ? 8
                    : text_skip(&name, "16") ? 16
                    : text_skip(&name, "32") ? 32
                                             : 0;
    for (unsigned kind = 0; bits && kind < COUNT_OF(kind_names); kind++)
        if (text_is(name, kind_names[kind]))
            return (ImageFormat){channels, bits, (ChannelKind)kind};
    return (ImageFormat){0};
}

const char *image_format_at(size_t index)
{
#define KINDS(start) start "unorm", start "snorm", start "uint", start "sint", start "float"
#define WIDTHS(start) KINDS(start "8"), KINDS(start "16"), KINDS(start "32")
    static const char names[][sizeof "rgba32float"] = {WIDTHS("r"), WIDTHS("rg"), WIDTHS("rgb"),
                                                       WIDTHS("rgba")};
#undef WIDTHS
#undef KINDS
    return index < COUNT_OF(names) ? names[index] : NULL;
}

bool is_integer_buffer_format(unsigned generation, uint64_t format)
{
    /* Bit n is set if llvm-mc prints "format:n" as UINT or SINT. */
    static const uint64_t before_gfx10[] = {0, 0xFFFFFFFF};
    static const uint64_t on_gfx10[] = {0xF0C3060C183C1860, 0x1B60};
    static const uint64_t from_gfx11[] = {0x6D83C30C183C1860, 0};
    const uint64_t *integers = generation < 10    ? before_gfx10
                               : generation == 10 ? on_gfx10
                                                  : from_gfx11;
    return (integers[format / 64 % 2] >> format % 64 & 1) != 0;
}
