/* Stretches of a function in which no image can change.
 *
 * An epoch is named by where it starts: at a write, or at a block where different epochs meet.
 * If one instruction dominates another in the same epoch, no path between them has a write.
 */
#ifndef WAVEFOLD_ANALYSIS_MEMORY_EPOCHS_H
#define WAVEFOLD_ANALYSIS_MEMORY_EPOCHS_H

#include "analysis/facts.h"

typedef const void *Epoch;

typedef bool WriteTest(Facts *facts, LLVMValueRef instruction);

/* The epoch at the start of each block, by its number, or NULL. Release it with free. */
Epoch *find_entry_epochs(Facts *facts, WriteTest *is_write);

#endif
