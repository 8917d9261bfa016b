/* Makes one operation of the steps of four bytes. */
#ifndef WAVEFOLD_RULES_BYTES_ALIGN_H
#define WAVEFOLD_RULES_BYTES_ALIGN_H

#include "rules/bytes/step.h"

/* Puts operands that belong together in the same position. A byte whose operation LLVM has folded
 * away, as in x + 0, gets it back. `is_read` says which steps are there. False if they differ too
 * much. */
bool align_steps(const ByteView views[BYTES_IN_WORD], const bool is_read[BYTES_IN_WORD],
                 Step steps[BYTES_IN_WORD]);

/* The second operand that leaves the first as it is, if the operation has one. */
bool find_neutral(const Step *step, uint8_t *neutral);

#endif
