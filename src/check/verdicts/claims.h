/* Changes that no trial can judge, because they change no simulated value: how a symbol is linked
 * or called, and what the IR newly claims or permits. A function that takes `why` prints the first
 * that it finds there, and returns whether there was one. */
#ifndef WAVEFOLD_CHECK_VERDICTS_CLAIMS_H
#define WAVEFOLD_CHECK_VERDICTS_CLAIMS_H

#include "check/running/program.h"

#include <stdio.h>

/* interface.c */

bool sim_is_local(LLVMValueRef global);
/* Whether a module need not keep a definition that it does not use. */
bool sim_may_vanish(LLVMValueRef global);

/* Whether the linker and the loader see two functions, variables or aliases alike. */
bool sim_keeps_linkage(LLVMValueRef global, LLVMValueRef twin);

/* Why a function of `before` cannot be held against its counterpart, or NULL. */
const char *sim_interface_change(Program *before, LLVMValueRef function, Program *after);

/* Those of a function, whose counterpart has the closure `after`, and of what that calls outside
 * the module. */
bool sim_changes_attributes(LLVMValueRef function, const Closure *after, FILE *why);

/* licences.c: approximations, fast-math flags, metadata and attributes of calls. */
bool sim_adds_licence(const Closure *before, const Closure *after, FILE *why);
uint64_t sim_licence_hash(const Function *function, LLVMValueRef instruction);

/* inference.c: each says whether a claim is evident from the code of `closure->at[0]`. */

/* What it may do to memory, encoded as the `memory` attribute is. */
uint64_t sim_memory_effects(const Closure *closure);

/* The attribute `name` of the function, or of a parameter. */
bool sim_has_evidently(const Closure *closure, const char *name);
bool sim_parameter_has_evidently(LLVMValueRef parameter, const char *name);

/* The attribute "amdgpu-no-`input`". */
bool sim_evidently_ignores(const Closure *closure, const char *input);

#endif
