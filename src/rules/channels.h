/* What the rules for unused channels share. They run in PHASE_CHANNELS. */
#ifndef WAVEFOLD_RULES_CHANNELS_H
#define WAVEFOLD_RULES_CHANNELS_H

#include "engine/elements.h"
#include "engine/emit.h"

/* Starts an edit after which the unused elements of `value` may become poison: it first erases
 * the users of which nothing is demanded. NULL as for begin_edit. */
Edit *begin_dropping_elements(Rewriter *rw, LLVMValueRef value);

/* A whole edit: removes a call of which nothing is demanded. */
Outcome remove_unused_call(Rewriter *rw, const Call *call);

/* Replaces `old` by a narrower `source`, which holds its `kept` elements in order. */
Outcome replace_with_kept_elements(Edit *edit, LLVMValueRef old, uint64_t kept,
                                   LLVMValueRef source);

/* Whether the user has ruled this shape out, with --no-16bit-vec3. */
static inline bool is_forbidden_width(Rewriter *rw, unsigned count, unsigned element_width)
{
    return count == 3 && element_width == 16 && settings_of(rw)->no_16bit_vec3;
}

#endif
