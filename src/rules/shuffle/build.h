/* Turning a sequence of moves into IR, and into words for a remark. */
#ifndef WAVEFOLD_RULES_SHUFFLE_BUILD_H
#define WAVEFOLD_RULES_SHUFFLE_BUILD_H

#include "engine/emit.h"
#include "rules/shuffle/sequence.h"

/* How many registers a value of this type takes; 0 if we cannot move it. */
unsigned registers_for(LLVMTypeRef type);

/* Whether the sequence moves such a value as it is, rather than as 32-bit words. */
bool moves_natively(const Sequence *sequence, LLVMTypeRef type);

/* `fill` has the source's type, and may be NULL if it is zero or unused. The new calls take the
 * metadata of `original`. */
LLVMValueRef build_sequence(Rewriter *rw, Edit *edit, const Sequence *sequence, LLVMValueRef source,
                            LLVMValueRef fill, LLVMValueRef original);

/* Applies `move` to each 32-bit word of `source` and of `fill`, which may be NULL. */
typedef LLVMValueRef WordMove(const void *context, LLVMValueRef word, LLVMValueRef fill);
LLVMValueRef build_in_words(Edit *edit, LLVMValueRef source, LLVMValueRef fill, WordMove *move,
                            const void *context);

/* A condition that is true in these lanes. */
LLVMValueRef build_lane_condition(Rewriter *rw, Edit *edit, Lanes lanes);

/* Begins an edit that may leave anything, poison too, in the unused lanes of `value`. */
Edit *begin_edit_of_lanes(Rewriter *rw, LLVMValueRef value);

/* Such as "permlanex16, then DPP row_shr:2". */
void name_sequence(const Sequence *sequence, char *text, size_t size);

#endif
