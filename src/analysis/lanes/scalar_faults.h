/* What can go wrong if a value that differs between lanes, as far as the back end knows, is
 * replaced by a uniform one. All that is computed from it alone then moves to the scalar unit. */
#ifndef WAVEFOLD_ANALYSIS_LANES_SCALAR_FAULTS_H
#define WAVEFOLD_ANALYSIS_LANES_SCALAR_FAULTS_H

#include "analysis/facts.h"

/* Whether a fault of this back end could be met. A query looks at a bounded number of
 * instructions. */
bool may_fail_as_scalar(Facts *facts, LLVMValueRef value);

#endif
