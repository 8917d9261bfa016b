/* The ranges that attributes and metadata claim for integers of at most 64 bits. */
#ifndef WAVEFOLD_IR_RANGE_H
#define WAVEFOLD_IR_RANGE_H

#include "support/map.h"

#include <llvm-c/Types.h>

/* Both ends belong to it. It wraps round if `last` is below `first`. */
typedef struct Range {
    uint64_t first;
    uint64_t last;
} Range;

/* The attributes read so far. Zero-initialize it. */
typedef struct RangeCache {
    Map places;
    VEC(Range) ranges;
} RangeCache;

/* `type` is the scalar type of the value that has the attribute. Reading is slow the first time,
 * unless the guess is right. */
Range read_range_attribute(Memory *memory, RangeCache *cache, LLVMAttributeRef attribute,
                           LLVMTypeRef type, Range guess);

/* The range must leave out some value. `kind` is LLVM's number for the attribute. */
LLVMAttributeRef make_range_attribute(Memory *memory, RangeCache *cache, unsigned kind,
                                      LLVMTypeRef type, Range range);

/* An instruction's !range, or NULL. */
LLVMValueRef range_metadata(LLVMValueRef instruction);

/* A range that covers an instruction's !range, if it has any. */
bool read_range_metadata(LLVMValueRef instruction, Range *range);

void range_cache_free(RangeCache *cache);

#endif
