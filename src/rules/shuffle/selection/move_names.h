/* Moves in words, for remarks. */
#ifndef WAVEFOLD_RULES_SHUFFLE_SELECTION_MOVE_NAMES_H
#define WAVEFOLD_RULES_SHUFFLE_SELECTION_MOVE_NAMES_H

#include "rules/shuffle/selection/sequence.h"

/* Such as "permlanex16, then DPP row_shr:2". */
void name_sequence(const Sequence *sequence, char *text, size_t size);

#endif
