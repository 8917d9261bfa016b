/* Each operation on four bytes as operations on their word, in the shortest form that the ranges of
 * the bytes and the unit allow. docs/words.md lists the forms. */
#ifndef WAVEFOLD_RULES_BYTES_FORMS_H
#define WAVEFOLD_RULES_BYTES_FORMS_H

#include "rules/bytes/step.h"
#include "rules/bytes/word_program.h"

/* With `inverts`, the result's bits are inverted, which costs a comparison nothing. For a shift,
 * the lowest byte of the second operand is the amount for all. */
Word word_form(WordProgram *program, ByteOperation operation, bool is_signed, bool inverts,
               const Word operands[MAX_STEP_OPERANDS]);

#endif
