/* Finds which code differs between two versions of a function. */
#ifndef WAVEFOLD_CHECK_CHANGES_H
#define WAVEFOLD_CHECK_CHANGES_H

#include "check/program.h"

/* Marks the blocks of both that are new or use a new value. True if the functions are identical
 * but for names, debug information and their callees' bodies. */
bool sim_mark_changes(Function *before, Function *after);

/* The function's counterpart in `other`, if it has the same signature, or else NULL. */
LLVMValueRef sim_comparable(Program *own, LLVMValueRef function, Program *other);

#endif
