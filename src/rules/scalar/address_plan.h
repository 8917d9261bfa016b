/* Which parts of an address go into its scalar base and which into its 32-bit offset, whether that
 * is right, and whether it pays. */
#ifndef WAVEFOLD_RULES_SCALAR_ADDRESS_PLAN_H
#define WAVEFOLD_RULES_SCALAR_ADDRESS_PLAN_H

#include "rules/scalar/address_terms.h"
#include "support/bits.h"
#include "target/cost.h"

/* Accesses whose addresses differ by small constants. */
typedef struct AccessGroup {
    LLVMValueRef first;   /* it runs before each of the others */
    AddressTerms address; /* of the first */
    bool spans_blocks;    /* so the back end adds base and offset in registers after all */
} AccessGroup;

typedef struct AddressPlan {
    bool exists;
    uint8_t in_base;   /* bit i: term i is added to the base */
    uint64_t constant; /* the part that is added to the offset; the instruction adds the rest */
    Assumptions assumes;
    Cost cost;
} AddressPlan;

/* Whether every processor's access has room for this constant. gfx10 has 12 bits. */
static inline bool fits_instruction(uint64_t constant)
{
    return constant + bit(11) < bit(12);
}

/* Whether this term and the next are added up before they are scaled. */
static inline bool shares_scale_with_next(const AddressTerms *address, const AddressPlan *plan,
                                          unsigned i)
{
    const Term *term = &address->terms[i];
    return i + 1 < address->count && !has_bit(plan->in_base, i + 1) && term[1].step == term->step &&
           term[1].scale == term->scale;
}

/* Maps each step to the number of groups that pass through it, which share its cost. */
typedef Map Sharers;

/* The cheapest plan that is right. None exists if the back end finds that form by itself. */
AddressPlan plan_address(Facts *facts, const AccessGroup *group, const Sharers *sharers);

/* Of what would go if the group were rewritten. The steps in `kept` stay. Like that of a plan, it
 * is in finer units than other costs. */
Cost cost_of_address(Facts *facts, const AccessGroup *group, const Sharers *sharers,
                     const Map *kept);

#endif
