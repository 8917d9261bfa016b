/* The cheapest sequence of moves for a request. */
#ifndef WAVEFOLD_RULES_SHUFFLE_SELECTION_SEARCH_H
#define WAVEFOLD_RULES_SHUFFLE_SELECTION_SEARCH_H

#include "rules/shuffle/selection/sequence.h"

/* NULL if there is none. The sequence is confirmed, and lasts as long as the module's facts. */
const Sequence *find_sequence(Facts *facts, const Request *request);

#endif
