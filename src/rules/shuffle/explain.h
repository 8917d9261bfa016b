/* Remarks on the shuffles that stay in LDS. */
#ifndef WAVEFOLD_RULES_SHUFFLE_EXPLAIN_H
#define WAVEFOLD_RULES_SHUFFLE_EXPLAIN_H

#include "rules/shuffle/selection/selection.h"

/* Attaches the map to the next remark, and for that blanks its unused lanes. */
void show_map(Rewriter *rw, LaneMap *map, Lanes used);

/* Says of each call that goes through LDS why it does. An assumption is named only after the rules
 * have been tried under it. */
void explain_shuffles(Rewriter *rw, const Call *calls, size_t count, const Survey *surveys);

#endif
