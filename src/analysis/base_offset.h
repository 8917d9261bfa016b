/* An address as a base and an offset, for buffer offsets and for pointers alike:
 *
 *     add nuw (or disjoint %x, 4), 16                =>  %x + 20
 *     getelementptr [4 x i16], ptr %p, i64 1, i64 %i  =>  %p + 2 * %i + 8
 *
 * A query takes a bounded number of steps, and what it does not take apart is the base. */
#ifndef WAVEFOLD_ANALYSIS_BASE_OFFSET_H
#define WAVEFOLD_ANALYSIS_BASE_OFFSET_H

#include "analysis/facts.h"

/* base + scale * index + offset, in bytes, and modulo the width of the address. */
typedef struct BaseOffset {
    LLVMValueRef base;  /* NULL for a constant integer */
    LLVMValueRef index; /* only of a pointer, and may be NULL; it counts as signed */
    uint64_t scale;
    uint64_t offset;
    bool never_wraps; /* as unsigned numbers, unless the address is poison */
    bool has_flags;   /* so the address may be poison where its parts are not */
} BaseOffset;

/* For a scalar pointer, or an integer of at most 64 bits. */
BaseOffset split_address(Facts *facts, LLVMValueRef address);

enum {
    MAX_INDICES = 8
};

/* What one getelementptr adds: the offset, and each index that is not constant times its scale. */
typedef struct ElementSteps {
    uint64_t offset;
    unsigned count;
    LLVMValueRef indices[MAX_INDICES];
    uint64_t scales[MAX_INDICES];
} ElementSteps;

/* For a scalar pointer. False unless it is such an instruction. */
bool split_element_pointer(Facts *facts, LLVMValueRef pointer, ElementSteps *steps);

/* Whether `base + first` and `base + last` are known to lie on the same side of 2^32. */
bool wrap_together(Facts *facts, LLVMValueRef base, uint32_t first, uint32_t last);

#endif
