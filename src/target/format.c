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
