/* Finds the rewrite that makes a function differ. */
#ifndef WAVEFOLD_CHECK_VERDICTS_BISECT_H
#define WAVEFOLD_CHECK_VERDICTS_BISECT_H

#include "check/check.h"

#include <stdio.h>

/* A copy in the same context. */
LLVMModuleRef check_copy_module(LLVMModuleRef module);

/* wavefold_optimize, or a stand-in for it. */
typedef wavefold_status (*Optimizer)(LLVMModuleRef module, const wavefold_options *options,
                                     size_t *rewrites);

/* `settings` names a function that differs once `original` is optimized. Optimizes copies under
 * ever tighter limits, prints the first rewrite after which it differs, and returns its number,
 * from 1. Returns 0 if no rewrite is to blame. */
size_t check_bisect(LLVMModuleRef original, const CheckSettings *settings, Optimizer optimize,
                    FILE *out);

#endif
