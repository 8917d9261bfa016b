/* offset32 speaks of the user's source. These find addresses that LLVM may have rearranged since.
 */
#ifndef WAVEFOLD_RULES_SCALAR_REARRANGED_H
#define WAVEFOLD_RULES_SCALAR_REARRANGED_H

#include "rules/scalar/address_terms.h"

/* Whether lanes may choose, within the index, a part that does not depend on the thread. LLVM turns
 * `c ? p + u : p + w` into `p + (c ? u : w)`. */
bool may_choose_between_pointers(Facts *facts, LLVMValueRef index);

/* How far the base may lie from the pointer that the user indexed. LLVM turns p[u + v] into
 * (p + u)[v], without inbounds, and may then merge several such bases in a phi or a select. */
typedef enum Shift {
    SHIFT_NONE,
    SHIFT_UP,
    SHIFT_ANY
} Shift;

Shift shift_of_base(Facts *facts, const AddressTerms *address);

#endif
