/* What all the bytes of a constant table have in common, and so holds of whatever is loaded from
 * it. Each table is read once. */
#ifndef WAVEFOLD_ANALYSIS_TABLE_BYTES_H
#define WAVEFOLD_ANALYSIS_TABLE_BYTES_H

#include "analysis/bits/bounds.h"
#include "analysis/facts.h"

/* Whether neither the linker nor the host can put other bytes into a global variable. */
bool has_fixed_content(LLVMValueRef global);

/* Of each byte of `value`. Nothing is known unless it is such a load. */
KnownBits known_table_byte(Facts *facts, LLVMValueRef value);

#endif
