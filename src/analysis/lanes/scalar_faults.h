/* What can go wrong if a value that differs between lanes, as far as the back end knows, is
 * replaced by a uniform one. All that is computed from it alone then moves to the scalar unit. */
#ifndef WAVEFOLD_ANALYSIS_LANES_SCALAR_FAULTS_H
#define WAVEFOLD_ANALYSIS_LANES_SCALAR_FAULTS_H

#include "analysis/facts.h"

/* Whether a fault of this back end could be met. A query looks at a bounded number of
 * instructions. */
bool may_fail_as_scalar(Facts *facts, LLVMValueRef value);

/* The back end may run the scalar code of a block that it takes for divergent with no lane active,
 * and let the result past a phi. A vote there gives 0, which can hide that. */
bool may_hide_scalar_fault(Facts *facts, LLVMValueRef vote);

/* The parts of may_fail_as_scalar, for a rule that follows the uses itself. An operand that may
 * itself depend on `origin` does not keep the user in a vector register. */
bool stays_in_vector_register(Facts *facts, LLVMValueRef user, LLVMValueRef origin);
Faults faults_of_scalar_user(Facts *facts, LLVMValueRef user, bool counts_wave_ids);

/* Lanes that leave a loop in different iterations each need the value of their own last one. */
bool may_leave_parted_loop(Facts *facts, LLVMValueRef value, LLVMValueRef user,
                           bool counts_wave_ids);

#endif
