#include "target/assumption.h"

#include "support/memory.h"

static const wavefold_assumption_info catalogue[] = {
    {"lod-clamp", "A negative lod samples as lod 0 does: no sampler has a positive bias.", true},
    {"d16-rounding",
     "A texel may reach 16 bits by truncation instead of fptrunc's rounding, and texels that are "
     "converted from or to half are not integers.",
     true},
    {"active-sources", "What a shuffle reads from an inactive lane is never used.", false},
    {"samples-in-range",
     "A constant sample index exists in its image, and fetching the rest of its group of four is "
     "harmless.",
     true},
    {"d16-pack", "A texel may reach 16 bits by rounding instead of cvt.pkrtz's truncation.", false},
    {"full-waves", "Every lane is active at each shuffle.", false},
    {"reassoc", "Float additions in a reduction or scan may be reordered.", false},
    {"linear-ids", "workitem.id.x modulo the wave size is the lane id.", false},
    {"image-formats",
     "Reads are in bounds, and their images have the stated formats with no swizzle. "
     "--image-format turns this on.",
     false},
    {"no-offset-wrap", "Adding a constant to a buffer offset never wraps around 32 bits.", false},
    {"buffer-range",
     "A buffer load is aligned, and does not straddle the buffer's end or wrap around 32 bits.",
     true},
    {"wave-aligned",
     "Every block's x size is a multiple of the wave size. So linear-ids holds, and every wave "
     "starts full.",
     false},
    {"gfx10-msaa-load",
     "On gfx10, image_msaa_load with a dmask of 15 returns four samples of a one-channel image. "
     "No guide confirms it.",
     false},
    {"offset32",
     "Where a global address adds an index that depends on the thread to a pointer that is the "
     "same in a whole wave, the access lies at or above that pointer, by less than 4 GiB.",
     false},
};

const wavefold_assumption_info *assumption_at(size_t index)
{
    return index < COUNT_OF(catalogue) ? &catalogue[index] : NULL;
}

Assumptions default_assumptions(void)
{
    Assumptions defaults = 0;
    for (unsigned i = 0; i < COUNT_OF(catalogue); i++)
        if (catalogue[i].on_by_default)
            defaults |= 1u << i;
    return defaults;
}

Assumptions find_assumption(Text name)
{
    for (unsigned i = 0; i < COUNT_OF(catalogue); i++)
        if (text_is(name, catalogue[i].name))
            return 1u << i;
    return 0;
}

Text adjust_assumptions(Assumptions *assumptions, Text list)
{
    Text unknown = {0};
    for (Text item; text_next_item(&list, &item);) {
        Text name = item;
        /* An assumption's own name may start with "no-". */
        bool withdrawn = !find_assumption(name) && text_skip(&name, "no-");
        Assumptions named = find_assumption(name);
        if (!named && unknown.length == 0)
            unknown = item;
        *assumptions = withdrawn ? *assumptions & ~named : *assumptions | named;
    }
    return unknown;
}
