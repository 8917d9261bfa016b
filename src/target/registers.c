#include "target/registers.h"

#include "support/bits.h"
#include "target/address_space.h"

/* 0 for an unknown address space. */
static unsigned pointer_bits(LLVMTypeRef type)
{
    switch (LLVMGetPointerAddressSpace(type)) {
    case FLAT_SPACE:
    case GLOBAL_SPACE:
    case CONSTANT_SPACE:
        return 64;
    case GDS_SPACE:
    case LDS_SPACE:
    case SCRATCH_SPACE:
    case CONSTANT_32BIT_SPACE:
        return 32;
    case BUFFER_RESOURCE_SPACE:
        return 128;
    case BUFFER_FAT_POINTER_SPACE:
        return 160;
    case BUFFER_STRIDED_POINTER_SPACE:
        return 192;
    default:
        return 0;
    }
}

unsigned bits_in_element(LLVMTypeRef type)
{
    return element_kind(type) == LLVMPointerTypeKind ? pointer_bits(element_type(type))
                                                     : element_bits(type);
}

unsigned registers_for(LLVMTypeRef type)
{
    uint64_t bits = (uint64_t)bits_in_element(type) * element_count(type);
    uint64_t registers = (bits + REGISTER_BITS - 1) / REGISTER_BITS;
    return registers < UINT16_MAX ? (unsigned)registers : UINT16_MAX;
}

/* Bit n is set if there are registers for n elements. */
static uint64_t vector_lengths(unsigned width)
{
    const uint64_t powers_of_two = bit(2) | bit(4) | bit(8) | bit(16);
    switch (width) {
    case 16:
        return powers_of_two | bit(32);
    case 32:
        return powers_of_two | (low_bits(13) - low_bits(2)) | bit(32);
    case 64:
        return powers_of_two | bit(3);
    default:
        return 0;
    }
}

bool is_register_type(LLVMTypeRef type)
{
    unsigned width = bits_in_element(type);
    if (is_vector_type(type))
        return has_bit(vector_lengths(width), element_count(type));
    return width == 1 || width == 16 || width == 32 || width == 64;
}
