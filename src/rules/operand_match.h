/* Finding calls whose operands agree, behind casts that cancel. */
#ifndef WAVEFOLD_RULES_OPERAND_MATCH_H
#define WAVEFOLD_RULES_OPERAND_MATCH_H

#include "engine/rule.h"

uint64_t hash_value(uint64_t hash, LLVMValueRef value);
bool same_value(LLVMValueRef a, LLVMValueRef b);

/* These cover the intrinsic and every argument whose bit is not in `ignored`. */
uint64_t hash_call(const Call *call, uint64_t ignored);
bool same_call(const Call *a, const Call *b, uint64_t ignored);

/* A hash as the key of a Map. */
static inline const void *hash_key(uint64_t hash)
{
    return (const void *)(uintptr_t)(hash | 1); /* NOLINT(performance-no-int-to-ptr) */
}

#endif
