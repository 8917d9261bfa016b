/* Whether the back end is sure to hold a value in a vector register, as opposed to a scalar
 * register or a constant. This is not the opposite of uniformity: of many values neither is known.
 * The answer also holds after the function is inlined or its loops are unrolled. */
#ifndef WAVEFOLD_ANALYSIS_VARYING_H
#define WAVEFOLD_ANALYSIS_VARYING_H

#include "ir/values.h"
#include "support/map.h"

typedef struct Facts Facts;

/* Lets many queries look at each instruction once, at any depth. Zero-initialize it. Its answers
 * are true only as long as edits do nothing but add guards, which makes no value vary less. */
typedef struct VaryingCache {
    Map states;
    ValueList doubtful;
} VaryingCache;

void varying_cache_free(VaryingCache *cache);

/* Without a cache, a query looks at a bounded number of instructions, and may so answer no. */
bool is_surely_varying(Facts *facts, VaryingCache *cache, LLVMValueRef value);

/* The answer without a cache if `ignored` were uniform. */
bool varies_without(Facts *facts, LLVMValueRef value, LLVMValueRef ignored);

/* Whether LLVM may yet fold the value to a constant. The cache may be NULL. */
bool may_become_constant(Facts *facts, VaryingCache *cache, LLVMValueRef value);

/* Whether LLVM may yet put the function's body into a caller, which we cannot see. */
bool may_be_inlined(Facts *facts);

#endif
