/* The code that a program of words would replace, and its size as the back end compiles it. */
#ifndef WAVEFOLD_RULES_BYTES_PRESENT_H
#define WAVEFOLD_RULES_BYTES_PRESENT_H

#include "rules/bytes/lift.h"

/* Lists the root and the instructions that nothing else needs. False if a phi that was lifted is
 * not among them. */
bool find_replaced(const Lifted *lifted, ValueList *replaced);

typedef struct Sizes {
    unsigned present; /* at least */
    unsigned in_words;
} Sizes;

Sizes compare_sizes(const Lifted *lifted, const ValueList *replaced);

#endif
