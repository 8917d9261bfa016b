/* Follows four bytes back side by side, for as long as the same operation makes each of them, and
 * plans the word that holds them. */
#ifndef WAVEFOLD_RULES_BYTES_LIFT_H
#define WAVEFOLD_RULES_BYTES_LIFT_H

#include "rules/bytes/word_program.h"

enum {
    MAX_ROOT_WORDS = 4
};

typedef struct Lifted {
    WordProgram program;
    Word results[MAX_ROOT_WORDS];
    unsigned count;
    unsigned steps;      /* of single bytes, other than moves and bit operations */
    unsigned idle_steps; /* those of them that the back end would fold away */
    ValueList phis;      /* those that the program has its own for */
} Lifted;

/* The root is an i32, or a vector of bytes that fills words. False if some bytes have no word.
 * Release the result either way. */
bool lift_to_words(Facts *facts, LLVMValueRef root, bool follows_phis, Lifted *lifted);
void free_lifted(Lifted *lifted);

#endif
