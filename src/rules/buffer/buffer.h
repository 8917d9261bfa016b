/* What the buffer rules share. */
#ifndef WAVEFOLD_RULES_BUFFER_BUFFER_H
#define WAVEFOLD_RULES_BUFFER_BUFFER_H

#include "engine/emit.h"

enum {
    DWORD_BYTES = 4
};

static inline bool is_scalar_load(const Call *call)
{
    return call->intrinsic->family == FAMILY_SCALAR_LOAD;
}

/* Whether neighbouring offsets may not be neighbours in memory. */
bool may_be_swizzled(Rewriter *rw, const Call *call);

/* The size of one element of the result, or 0 if no rule handles such elements. */
unsigned element_bytes(const Call *call);

/* The fewest elements, at least `count`, that the back end can load with this kind of call.
 * UINT_MAX if there is no such width. */
unsigned loadable_count(Rewriter *rw, const Call *call, unsigned count);

#endif
