/* Buffer descriptors: which address an access goes to, and whether it is in range. */
#ifndef WAVEFOLD_CHECK_MACHINE_BUFFER_RANGES_H
#define WAVEFOLD_CHECK_MACHINE_BUFFER_RANGES_H

#include "check/running/environment.h"

typedef struct BufferAccess {
    uint64_t descriptor[2];
    bool has_index;
    bool is_scalar; /* s_buffer_load, which checks the sum of its offsets */
    uint32_t index;
    uint32_t scalar_offset;
    uint64_t offset; /* of one dword or less; past 32 bits it is out of range */
    unsigned size;
} BufferAccess;

typedef enum BufferRange {
    BUFFER_INSIDE,
    BUFFER_OUTSIDE,
    BUFFER_SWIZZLED /* or indexed by thread, neither of which is modelled */
} BufferRange;

static inline uint64_t buffer_base(const BufferAccess *access)
{
    return access->descriptor[0] & ones(48);
}

BufferRange machine_locate_in_buffer(Processor processor, const BufferAccess *access,
                                     uint64_t *address);

#endif
