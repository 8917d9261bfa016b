/* Reading the benchmarks' inputs. */
#ifndef WAVEFOLD_BENCH_LOAD_H
#define WAVEFOLD_BENCH_LOAD_H

#include <llvm-c/Types.h>

/* In a context of its own, as in a driver. Exits on failure. */
LLVMModuleRef load_or_exit(const char *path);

_Noreturn void exit_with(const char *message);

#endif
