/* What keeps a lane read whose result is already uniform. */
#ifndef WAVEFOLD_RULES_LANE_SCALAR_RESULT_H
#define WAVEFOLD_RULES_LANE_SCALAR_RESULT_H

#include "analysis/scalar_use.h"
#include "engine/rewriter.h"

/* Whether a user may miss the call's scalar register if it got the uniform `source` instead. */
static inline bool is_needed_as_scalar(Facts *facts, const Call *call, LLVMValueRef source)
{
    return is_always_uniform(facts, call->value) && !is_in_scalar_register(facts, source) &&
           may_need_scalar_register(facts, call->value);
}

static inline Outcome decline_vector_register(Rewriter *rw)
{
    return decline(rw,
                   "the result would be in a vector register, and a user may need a scalar one");
}

#endif
