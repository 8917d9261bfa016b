/* The user's compiler as the checker sees it. The program supplies one that runs child processes.
 */
#ifndef WAVEFOLD_CHECK_MACHINE_TOOLCHAIN_H
#define WAVEFOLD_CHECK_MACHINE_TOOLCHAIN_H

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>

/* The receiver frees all three pointers. */
typedef struct Compilation {
    char *object; /* a relocatable ELF file */
    size_t object_size;
    char *listing;   /* what `llvm-objdump -d -z` prints for it */
    char *failure;   /* NULL on success */
    bool is_refusal; /* the compiler itself rejected the module, or crashed on it */
} Compilation;

typedef struct Toolchain {
    Compilation (*compile)(const struct Toolchain *toolchain, LLVMModuleRef module,
                           const char *processor);
} Toolchain;

#endif
