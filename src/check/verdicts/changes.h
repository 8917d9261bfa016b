/* Finds which code differs between two versions of a function. */
#ifndef WAVEFOLD_CHECK_VERDICTS_CHANGES_H
#define WAVEFOLD_CHECK_VERDICTS_CHANGES_H

#include "check/running/program.h"

/* The function's counterpart in `other`, if it has the same signature, or else NULL. */
LLVMValueRef sim_comparable(Program *own, LLVMValueRef function, Program *other);

/* Whether `other` defines the variable or the alias too, with the same value and linkage, or may do
 * without it. */
bool sim_keeps_global(Program *own, LLVMValueRef global, Program *other);

/* Of the triple, the byte order, the code object version and the module's own assembly. */
uint64_t sim_target_hash(const Program *program);

/* Adds to `changed`, by the address of its Function, each of `functions` that is not identical in
 * `other` or calls such a one. Names and debug information do not count. Marks the blocks of both
 * versions that are new or use a new value. The functions must be decoded, and include all that
 * they call. */
void sim_find_changed_functions(const Closure *functions, Program *other, Table *changed);

#endif
