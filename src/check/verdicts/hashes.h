/* Compares the parts of two modules by their hashes. */
#ifndef WAVEFOLD_CHECK_VERDICTS_HASHES_H
#define WAVEFOLD_CHECK_VERDICTS_HASHES_H

#include "check/running/program.h"

/* The function's counterpart in `other`, if it has the same signature, or else NULL. */
LLVMValueRef sim_comparable(Program *own, LLVMValueRef function, Program *other);

/* Whether `other` defines the variable or the alias too, with the same value and linkage, or may do
 * without it. */
bool sim_keeps_global(Program *own, LLVMValueRef global, Program *other);

/* Of the triple, the byte order, the code object version and the module's own assembly. */
uint64_t sim_target_hash(const Program *program);

/* Of a function's attributes and convention, and of its module apart from the functions. */
uint64_t sim_surroundings_hash(const Function *function);

uint64_t sim_type_hash(Program *program, LLVMTypeRef type);

/* An instruction, a parameter or a block. Any other operand has a constant's hash. */
bool sim_is_variable(LLVMValueRef value);
uint64_t sim_constant_hash(Program *program, LLVMValueRef value);

/* Of all of an instruction but its variable operands. Never 0. */
uint64_t sim_shape_of(const Function *function, LLVMValueRef instruction);

#endif
