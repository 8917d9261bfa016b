/* Whether the back end is sure to hold a value in a vector register, as opposed to a scalar
 * register or a constant. This is not the opposite of uniformity: of many values neither is known.
 * The answer also holds after the function is inlined or its loops are unrolled. */
#ifndef WAVEFOLD_ANALYSIS_VARYING_H
#define WAVEFOLD_ANALYSIS_VARYING_H

#include "analysis/facts.h"

/* The answer if `ignored`, which may be NULL, were uniform. A query looks at a bounded number of
 * instructions. */
bool varies_without(Facts *facts, LLVMValueRef value, LLVMValueRef ignored);

static inline bool is_surely_varying(Facts *facts, LLVMValueRef value)
{
    return varies_without(facts, value, NULL);
}

/* Whether LLVM may yet fold the value to a constant. */
bool may_become_constant(Facts *facts, LLVMValueRef value);

/* Whether LLVM may yet put the function's body into a caller, which we cannot see. */
bool may_be_inlined(Facts *facts);

#endif
