/* AMDGPU's address spaces. */
#ifndef WAVEFOLD_TARGET_ADDRESS_SPACE_H
#define WAVEFOLD_TARGET_ADDRESS_SPACE_H

#include "ir/types.h"

enum {
    FLAT_SPACE = 0,
    GLOBAL_SPACE = 1,
    GDS_SPACE = 2,
    LDS_SPACE = 3,
    CONSTANT_SPACE = 4,
    SCRATCH_SPACE = 5,
    CONSTANT_32BIT_SPACE = 6,
    BUFFER_FAT_POINTER_SPACE = 7,
    BUFFER_RESOURCE_SPACE = 8,
    BUFFER_STRIDED_POINTER_SPACE = 9
};

/* For a pointer or a vector of them. */
static inline unsigned address_space_of(LLVMValueRef pointer)
{
    return LLVMGetPointerAddressSpace(element_type(LLVMTypeOf(pointer)));
}

#endif
