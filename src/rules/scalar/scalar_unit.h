/* What the back end gives to the scalar unit once it knows that the operands are uniform. These are
 * estimates, on which only costs rest. */
#ifndef WAVEFOLD_RULES_SCALAR_SCALAR_UNIT_H
#define WAVEFOLD_RULES_SCALAR_SCALAR_UNIT_H

#include "analysis/facts.h"

/* Its cache does not see the kernel's own writes, so none may have come before. */
bool is_scalar_load(Facts *facts, LLVMValueRef load);

/* For any instruction with a result. */
bool runs_on_scalar_unit(Facts *facts, LLVMValueRef instruction);

/* Whether the back end loops over the lanes if this operand of a call is in a vector register. */
bool is_descriptor_operand(Facts *facts, LLVMValueRef call, unsigned position);

#endif
