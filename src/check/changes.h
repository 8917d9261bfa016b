/* Finds which code differs between two versions of a function. */
#ifndef WAVEFOLD_CHECK_CHANGES_H
#define WAVEFOLD_CHECK_CHANGES_H

#include "check/program.h"

/* Marks the blocks of both that are new or use a new value. True if the functions are identical
 * but for names, debug information and their callees' bodies. */
bool sim_mark_changes(Function *before, Function *after);

/* The function's counterpart in `other`, if it has the same signature, or else NULL. */
LLVMValueRef sim_comparable(Program *own, LLVMValueRef function, Program *other);

/* Whether two comparable functions are also called, or launched, in the same way. */
bool sim_keeps_interface(LLVMValueRef function, LLVMValueRef twin);

/* Whether `other` defines the variable too, with the same initial value. */
bool sim_keeps_variable(Program *own, LLVMValueRef variable, Program *other);

#endif
