/* One step of demand: which elements of a user an element of its operand reaches. */
#ifndef WAVEFOLD_ANALYSIS_ELEMENT_FLOW_H
#define WAVEFOLD_ANALYSIS_ELEMENT_FLOW_H

#include "analysis/facts.h"

enum {
    MAX_TRACKED_ELEMENTS = 64
};

/* How many separately tracked elements a value of this type has. */
static inline unsigned tracked_elements(LLVMTypeRef type)
{
    unsigned count = element_count(type);
    return count <= MAX_TRACKED_ELEMENTS ? count : 1;
}

/* Sets `reached` to the elements of `user` that could change, or turn to poison, with
 * `element` of `value`. Returns false if `user` observes the element by an effect. */
bool follow_element(Facts *facts, LLVMValueRef value, unsigned element, LLVMValueRef user,
                    uint64_t *reached);

/* Float arithmetic with an undef operand, which may be NaN. No element is followed through it,
 * so it must become NaN before its other operand becomes poison. */
bool may_be_taken_for_nan(LLVMValueRef instruction);

/* An alloca that is only ever loaded and stored whole, so that its contents act as a value. */
bool is_private_slot(Facts *facts, LLVMValueRef alloca);

#endif
