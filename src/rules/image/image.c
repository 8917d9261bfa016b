#include "rules/image/image.h"

#include "engine/elements.h"
#include "support/bits.h"

unsigned channels_of_elements(unsigned dmask, uint64_t elements)
{
    unsigned channels = 0;
    for (; dmask; dmask &= dmask - 1, elements >>= 1)
        if (elements & 1)
            channels |= dmask & -dmask;
    return channels;
}

unsigned channel_width(LLVMTypeRef type)
{
    unsigned width = element_bits(type);
    return (width == 16 || width == 32) && element_count(type) <= MAX_ELEMENTS ? width : 0;
}

const char *channel_letters(unsigned dmask)
{
    static const char *const letters[] = {"none", "r",  "g",  "rg",  "b",  "rb",  "gb",  "rgb",
                                          "a",    "ra", "ga", "rga", "ba", "rba", "gba", "rgba"};
    return letters[dmask & ALL_CHANNELS];
}

/* The single operand of the call's metadata of that kind, or NULL. */
static LLVMValueRef annotation(Rewriter *rw, const Call *call, const char *kind)
{
    LLVMValueRef node = LLVMGetMetadata(
        call->value, LLVMGetMDKindIDInContext(facts_of(rw)->context, kind, (unsigned)strlen(kind)));
    LLVMValueRef only = NULL;
    if (node && LLVMGetMDNodeNumOperands(node) == 1)
        LLVMGetMDNodeOperands(node, &only);
    return only;
}

static ImageFormat find_format(Rewriter *rw, const Call *call)
{
    const Settings *settings = settings_of(rw);
    if (!in_families(call->intrinsic, IMAGE_FAMILIES))
        return (ImageFormat){0};
    if (!LLVMHasMetadata(call->value))
        return settings->default_format;

    LLVMValueRef format = annotation(rw, call, "wavefold.format");
    if (format) {
        unsigned length;
        const char *name = LLVMGetMDString(format, &length);
        return parse_image_format((Text){name, length});
    }
    LLVMValueRef tag = annotation(rw, call, "wavefold.image");
    uint64_t number;
    if (tag && constant_integer(tag, &number))
        for (size_t i = settings->formats.count; i-- > 0;)
            if (settings->formats.items[i].tag == number)
                return settings->formats.items[i].format;
    return settings->default_format;
}

ImageFormat stated_format(Rewriter *rw, const Call *call)
{
    return assumes(rw, ASSUME_IMAGE_FORMATS) || is_explaining(rw) ? find_format(rw, call)
                                                                  : (ImageFormat){0};
}

bool holds_integers(Rewriter *rw, const Call *call)
{
    if (has_operand(call, ROLE_FORMAT))
        return is_integer_buffer_format(target_of(rw)->generation, immediate(call, ROLE_FORMAT));
    ImageFormat format = find_format(rw, call);
    return format.channels != 0 && is_integer_format(format);
}
