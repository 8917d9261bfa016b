/* An object file, loaded at fixed addresses and linked to the variables of its module. */
#ifndef WAVEFOLD_CHECK_MACHINE_OBJECT_H
#define WAVEFOLD_CHECK_MACHINE_OBJECT_H

#include "check/machine/toolchain.h"
#include "check/running/program.h"

/* Section n is at OBJECT_BASE + (n << GLOBAL_SLOT_SHIFT). Section 0 is the global offset table. */
#define OBJECT_BASE UINT64_C(0x700000000000)

typedef struct Section {
    const char *name;
    uint8_t *bytes; /* NULL if all are zero */
    uint64_t size;
    bool is_code;
} Section;

typedef struct Symbol {
    const char *name;
    uint64_t address; /* 0 if it is undefined */
    uint64_t size;
    uint64_t variable_address; /* the one that the interpreter gives it, or 0 */
} Symbol;

/* Kernels by their order in the module. */
typedef struct KernelRange {
    unsigned first;
    unsigned end;
} KernelRange;

typedef struct Object {
    Compilation compilation;
    const char *processor;
    KernelRange kernels; /* it holds those of them that are for its processor */
    const char *failure; /* why it cannot be used */
    Section *sections;
    size_t section_count;
    Symbol *symbols;
    size_t symbol_count;
    Table relocated;    /* the addresses of the words that linking has changed */
    Table instructions; /* by address */
    Pool pool;
    struct Object *next;
} Object;

/* Reads `object->compilation`. Returns NULL, or the cause of a failure. */
const char *machine_load_object(Object *object, const Program *program);
void machine_free_object(Object *object);

/* NULL if the object does not define it. */
const Symbol *machine_find_symbol(const Object *object, const char *name);

static inline uint64_t section_address(size_t index)
{
    return OBJECT_BASE + ((uint64_t)index << GLOBAL_SLOT_SHIFT);
}

/* Up to 8 bytes. Those outside the sections are zero. */
uint64_t machine_read_object(const Object *object, uint64_t address, unsigned size);

/* An address in one of the module's variables as the interpreter has it. Others stay. */
uint64_t machine_variable_address(const Object *object, uint64_t address);

#endif
