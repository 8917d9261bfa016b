/* Which elements of a value can affect the program.
 *
 * An element is demanded if a path of uses leads from it to an effect, a branch or a return.
 * Paths run through loops and through stack slots that do not escape. Answers hold only while
 * rewrites add no use to an unused element, so the cache lasts for one phase.
 */
#ifndef WAVEFOLD_ANALYSIS_DEMAND_H
#define WAVEFOLD_ANALYSIS_DEMAND_H

#include "ir/values.h"
#include "support/map.h"

typedef struct Facts Facts;
typedef struct DemandFrame DemandFrame;

typedef struct DemandCache {
    Map first_state;      /* value -> where its elements' states start */
    VEC(uint32_t) states; /* one word of flags for each value, then one for each element */
    VEC(DemandFrame) path;
    VEC(uint32_t) open; /* the states of visited elements whose answer is still to come */
} DemandCache;

/* Bit i is set if element i is demanded. A scalar, an aggregate and a vector of more than 64
 * elements count as one element. */
uint64_t demanded_elements(Facts *facts, LLVMValueRef instruction);

/* Appends the instructions that depend on `instruction` and of which nothing is demanded,
 * or that may_be_taken_for_nan. Before an unused element may become poison these must go, since
 * poison could make them undefined behaviour, as in a division. */
void list_undemanded_users(Facts *facts, LLVMValueRef instruction, ValueList *users);

void demand_forget(DemandCache *cache, LLVMValueRef instruction);
void demand_reset(DemandCache *cache);

#endif
