/* The range checks of "Range Checking" in the guides. */
#include "check/machine/buffer_ranges.h"

/* The descriptor's choice from gfx10 on. */
enum {
    CHECK_INDEX_AND_OFFSET,
    CHECK_INDEX,
    CHECK_EMPTINESS,
    CHECK_BYTES
};

enum {
    ADDS_THREAD_ID = 32 + 23,
    CHECK_SHIFT = 32 + 28
};

static bool is_outside(unsigned generation, const BufferAccess *access, uint64_t stride)
{
    uint64_t records = access->descriptor[1] & UINT32_MAX;
    uint64_t last = access->offset + (generation >= 11 ? access->size - 1 : 0);
    if (access->is_scalar)
        return access->offset + access->scalar_offset >= (stride ? stride : 1) * records;
    if (generation < 10)
        return access->has_index && stride ? access->index >= records : last >= records;
    switch ((access->descriptor[1] >> CHECK_SHIFT) & 3) {
    case CHECK_INDEX_AND_OFFSET:
        return access->index >= records || last >= stride;
    case CHECK_INDEX:
        return access->index >= records;
    case CHECK_EMPTINESS:
        return !records;
    default:
        return last + access->scalar_offset >= records;
    }
}

BufferRange machine_locate_in_buffer(Processor processor, const BufferAccess *access,
                                     uint64_t *address)
{
    unsigned generation = generation_of(processor);
    uint64_t stride = (access->descriptor[0] >> 48) & ones(14);
    bool is_swizzled = access->descriptor[0] >> (generation >= 11 ? 62 : 63) ||
                       has_bit(access->descriptor[1], ADDS_THREAD_ID);
    *address =
        buffer_base(access) + access->scalar_offset + (stride * access->index) + access->offset;
    if (is_swizzled && !access->is_scalar)
        return BUFFER_SWIZZLED;
    return is_outside(generation, access, stride) ? BUFFER_OUTSIDE : BUFFER_INSIDE;
}
