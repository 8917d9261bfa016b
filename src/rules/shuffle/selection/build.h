/* Turning a sequence of moves into IR. */
#ifndef WAVEFOLD_RULES_SHUFFLE_SELECTION_BUILD_H
#define WAVEFOLD_RULES_SHUFFLE_SELECTION_BUILD_H

#include "rules/lane/words.h"
#include "rules/shuffle/selection/sequence.h"

/* Whether the sequence moves such a value as it is, rather than as 32-bit words. */
bool moves_natively(Rewriter *rw, const Sequence *sequence, LLVMTypeRef type);

/* `fill` has the source's type, and may be NULL if it is zero or unused. The new calls take the
 * metadata of `original`, which may be NULL. */
LLVMValueRef build_sequence(Rewriter *rw, Edit *edit, const Sequence *sequence, LLVMValueRef source,
                            LLVMValueRef fill, LLVMValueRef original);

/* A condition that is true in these lanes. */
LLVMValueRef build_lane_condition(Rewriter *rw, Edit *edit, Lanes lanes);

/* Whether a lane is active. Its number is a uniform i32 below the wave size. */
LLVMValueRef build_is_active(Rewriter *rw, Edit *edit, LLVMValueRef lane);

/* Begins an edit that may leave anything, poison too, in the unused lanes of `value`, and of
 * `other` unless that is NULL. */
Edit *begin_edit_of_lanes_of_two(Rewriter *rw, LLVMValueRef value, LLVMValueRef other);

static inline Edit *begin_edit_of_lanes(Rewriter *rw, LLVMValueRef value)
{
    return begin_edit_of_lanes_of_two(rw, value, NULL);
}

#endif
