/* Putting instructions under a condition. */
#ifndef WAVEFOLD_ENGINE_GUARD_H
#define WAVEFOLD_ENGINE_GUARD_H

#include "engine/edit.h"

typedef struct Guard {
    LLVMValueRef condition;
    LLVMValueRef otherwise; /* each result where the condition is false; NULL if there are none */
    const char *body_name;
    const char *join_name;
} Guard;

/* Moves instructions of one block, given in order, into a new block at the place of the first.
 * Their operands and the guard's values must be available there. What follows them stays in their
 * old block, so guarding a block from the top down takes linear time. */
void guard_instructions(Edit *edit, const Guard *guard, const LLVMValueRef *instructions,
                        size_t count);

#endif
