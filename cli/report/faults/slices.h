/* Copies of a module with fewer functions. */
#ifndef WAVEFOLD_CLI_REPORT_FAULTS_SLICES_H
#define WAVEFOLD_CLI_REPORT_FAULTS_SLICES_H

#include <llvm-c/Types.h>
#include <stddef.h>

size_t count_definitions(LLVMModuleRef module);

/* A copy that keeps the bodies of the definitions from number `first` up to `end`, and of those
 * that have an alias. The caller disposes of it. */
LLVMModuleRef slice_module(LLVMModuleRef module, size_t first, size_t end);

/* Destroys `function`, and leaves a declaration if anything refers to it. */
void remove_body(LLVMValueRef function);

#endif
