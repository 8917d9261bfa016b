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

/* The data's type if `type` is {data, status word}, as with TFE or LWE. Otherwise NULL. */
LLVMTypeRef data_beside_status(LLVMTypeRef type);

/* The type of such a call's result with other data. */
LLVMTypeRef with_status_of(const Call *call, LLVMTypeRef data_type);

/* The users of a result with a status word. */
typedef struct StatusUse {
    bool all_extracts;
    bool status_used;
    uint64_t data_used;
} StatusUse;

StatusUse status_use(Rewriter *rw, const Call *call);

/* Replaces such a call, whose users are all extracts, by a `fetch` of its `kept` elements. */
void redirect_members(Edit *edit, const Call *call, uint64_t kept, LLVMValueRef fetch);

/* Whether the user has ruled this shape out, with --no-16bit-vec3. */
static inline bool is_forbidden_width(Rewriter *rw, unsigned count, unsigned element_width)
{
    return count == 3 && element_width == 16 && settings_of(rw)->no_16bit_vec3;
}

#endif
