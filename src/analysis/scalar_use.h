/* Uniform is not the same as in a scalar register. A uniform value from LDS, float arithmetic or a
 * division lives in a vector register, and only a lane read brings it out. Where an operand must
 * be scalar and is not, the back end fails, emits an invalid instruction, or loops over the lanes.
 */
#ifndef WAVEFOLD_ANALYSIS_SCALAR_USE_H
#define WAVEFOLD_ANALYSIS_SCALAR_USE_H

#include "analysis/facts.h"

/* Whether the scalar unit can do the operation, given operands in scalar registers. */
bool is_scalar_operation(LLVMValueRef operation);

/* Whether a value that is known to be uniform is certain to be in a scalar register. */
bool is_in_scalar_register(Facts *facts, LLVMValueRef value);

/* Whether an instruction's result may reach an operand that must be in a scalar register. */
bool may_need_scalar_register(Facts *facts, LLVMValueRef instruction);

#endif
