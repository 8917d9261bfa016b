/* Where a program begins: bytes that are taken from existing values. */
#ifndef WAVEFOLD_RULES_BYTES_SOURCES_H
#define WAVEFOLD_RULES_BYTES_SOURCES_H

#include "rules/bytes/word_program.h"

/* One poison byte makes a whole word poison. This says where that changes nothing. */
typedef enum PoisonReach {
    POISON_SPREADS,  /* the root is only used as words, which one byte spoiled before too */
    POISON_IN_BYTES, /* only a source that spoiled all four bytes needs no freeze */
    POISON_HIDDEN    /* a select may hide it, so every source is frozen */
} PoisonReach;

/* Whether one element holds all of the bytes, so that there is nothing to join behind them. */
bool is_one_word(const ByteView views[BYTES_IN_WORD]);

/* Shifts a word to the right, and gives each byte its view's mask and flip. */
Word with_masks_and_flips(WordProgram *program, Word word, int shift,
                          const ByteView views[BYTES_IN_WORD]);

/* The program fails unless the bytes lie in one word or, on the vector unit, in two. */
Word word_of_sources(WordProgram *program, const ByteView views[BYTES_IN_WORD], PoisonReach reach);

#endif
