/* What a module says of the runtime that will launch its kernels. */
#ifndef WAVEFOLD_TARGET_RUNTIME_H
#define WAVEFOLD_TARGET_RUNTIME_H

#include "ir/values.h"

/* Such as "amdhsa", the third part of the triple arch-vendor-system. */
bool is_for_system(LLVMModuleRef module, const char *name);

/* Before code object 5 the implicit arguments are fewer, and hold no sizes. */
bool has_old_code_object(LLVMModuleRef module);

#endif
