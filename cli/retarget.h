/* Writes -mtriple, -mcpu and -mattr into a module, so that later tools see the target
 * that the rules were chosen for. */
#ifndef WAVEFOLD_CLI_RETARGET_H
#define WAVEFOLD_CLI_RETARGET_H

#include "arguments.h"

#include <llvm-c/Types.h>

/* A function's own values win, so a second call changes nothing. */
void retarget_module(LLVMModuleRef module, const Arguments *arguments);

/* Only -mtriple, which is safe in a module that has not been verified. */
void replace_triple(LLVMModuleRef module, const Arguments *arguments);

bool targets_amdgpu(LLVMModuleRef module);

/* A string attribute of `function`, or "". The caller frees it. */
char *function_attribute(LLVMValueRef function, const char *key);

#endif
