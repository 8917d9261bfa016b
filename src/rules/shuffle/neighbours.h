/* How a shuffle stands to the calls around it. */
#ifndef WAVEFOLD_RULES_SHUFFLE_NEIGHBOURS_H
#define WAVEFOLD_RULES_SHUFFLE_NEIGHBOURS_H

#include "engine/rule.h"

/* Whether two calls in one block have the same map, since only their sources differ. */
bool move_alike(const Call *a, const Call *b);

/* Whether the call has a convergence token, and the instruction defines or uses another. The call
 * may not move past it then, since the regions of tokens must nest. */
bool has_other_token(const Call *call, LLVMValueRef instruction);

/* How many calls nearby have this one's index or swizzle pattern, up to `limit`. */
unsigned count_neighbours(const Call *call, unsigned limit);

#endif
