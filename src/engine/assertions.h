/* Checks that make a kernel trap where it breaks wave-aligned, linear-ids or full-waves.
 *
 * They are planned before the rules run, since a rewrite may remove the very shuffle at which an
 * assumption is broken. They are added afterwards, so that they test the code that the user will
 * ship and no rule can fold them by the assumption that they test.
 */
#ifndef WAVEFOLD_ENGINE_ASSERTIONS_H
#define WAVEFOLD_ENGINE_ASSERTIONS_H

#include "engine/rewriter.h"

/* The lanes that are active do not change within a block, so one check serves all its shuffles. */
typedef struct ShufflingBlock {
    LLVMBasicBlockRef block;
    LLVMMetadataRef location; /* of its first shuffle */
} ShufflingBlock;

typedef struct Assertions {
    Assumptions at_entry;                /* wave-aligned, linear-ids or none */
    VEC(ShufflingBlock) with_full_waves; /* in program order */
} Assertions;

/* Whether an earlier run has added checks to the function. */
bool has_assertions(LLVMValueRef function);

/* For the function in hand, whose calls have been collected and whose assumptions are set. */
Assertions plan_assertions(Rewriter *rw);

/* The block is about to be erased. */
void forget_asserted_block(Assertions *plan, LLVMBasicBlockRef block);

/* Makes one rewrite of the whole plan, and frees it. */
void add_assertions(Rewriter *rw, Assertions *plan);

#endif
