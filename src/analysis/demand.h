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
    Map states; /* one for each element that a search has met */
    Map slots;  /* alloca -> whether it is private */
    Map swept;  /* values that list_undemanded_users has been through */
    VEC(DemandFrame) path;
    VEC(const void *) open; /* elements that this search has met and not found unused */
    uint64_t searches;
    bool met_escaping_slot; /* which the removal of dead code could make private */
} DemandCache;

/* Bit i is set if element i is demanded. A scalar, an aggregate and a vector of more than 64
 * elements count as one element. */
uint64_t demanded_elements(Facts *facts, LLVMValueRef instruction);

/* The same for one of those elements. */
bool is_element_demanded(Facts *facts, LLVMValueRef instruction, unsigned element);

/* Appends the instructions that depend on `instruction` and of which nothing is demanded,
 * or that may_be_taken_for_nan. Before an unused element may become poison these must go, since
 * poison could make them undefined behaviour, as in a division. */
void list_undemanded_users(Facts *facts, LLVMValueRef instruction, ValueList *users);

void demand_forget(DemandCache *cache, LLVMValueRef instruction);
void demand_reset(DemandCache *cache);

#endif
