/* The cheapest sequence of moves for a request. */
#ifndef WAVEFOLD_RULES_SHUFFLE_SELECTION_SEARCH_H
#define WAVEFOLD_RULES_SHUFFLE_SELECTION_SEARCH_H

#include "rules/shuffle/selection/move_costs.h"

/* NULL if there is none. The sequence is confirmed, and lasts as long as the module's facts. */
const Sequence *find_sequence(Facts *facts, const Request *request);

/* If the moves for the call are the same whether or not they fuse, sets `user_fuses` and
 * `guard_size` to either and returns true. That saves foresee_fusion. */
bool presume_fusion(Rewriter *rw, const Call *call, Sharing sharing, Request *request);

#endif
