#include "rules/buffer/buffer.h"

#include "rules/channels.h"
#include "support/bits.h"

#include <limits.h>

enum {
    SWIZZLE_BIT = 3,
    GFX12_SWIZZLE_BIT = 6
};

bool may_be_swizzled(Rewriter *rw, const Call *call)
{
    if (is_scalar_load(call))
        return false;
    unsigned generation = target_of(rw)->generation;
    uint64_t policy = immediate(call, ROLE_CACHE);
    return (generation < 12 && has_bit(policy, SWIZZLE_BIT)) ||
           ((generation >= 12 || generation == 0) && has_bit(policy, GFX12_SWIZZLE_BIT));
}

static unsigned pointer_bytes(LLVMTypeRef pointer)
{
    static const uint8_t by_address_space[] = {8, 8, 4, 4, 8, 4, 4};
    unsigned space = LLVMGetPointerAddressSpace(pointer);
    return space < COUNT_OF(by_address_space) ? by_address_space[space] : 0;
}

unsigned element_bytes(const Call *call)
{
    LLVMTypeRef element = element_type(result_type(call));
    if (LLVMGetTypeKind(element) == LLVMPointerTypeKind)
        return pointer_bytes(element);
    unsigned bits = element_bits(element);
    return bits == 8 || bits == 16 || bits == 32 || bits == 64 ? bits / 8 : 0;
}

/* Bit n is set if n elements can be loaded. On other widths llc aborts. */
static uint64_t loadable_counts(Rewriter *rw, const Call *call)
{
    const uint64_t one_to_four = 0x1E;
    const uint64_t powers_of_two = bit(1) | bit(2) | bit(4) | bit(8) | bit(16) | bit(32);
    unsigned size = element_bytes(call);
    if (call->intrinsic->family == FAMILY_FORMAT_LOAD) {
        if (size != 2 && size != DWORD_BYTES)
            return 0;
        if (element_kind(result_type(call)) == LLVMBFloatTypeKind)
            return bit(2) | bit(4);
        return is_forbidden_width(rw, 3, size * 8) ? one_to_four & ~bit(3) : one_to_four;
    }
    if (size == 0)
        return 0;
    if (size == DWORD_BYTES)
        return powers_of_two | (element_bits(result_type(call)) ? bit(3) : 0);
    /* Scalar loads read whole dwords. */
    if (is_scalar_load(call) && size < DWORD_BYTES)
        return powers_of_two & ~low_bits(DWORD_BYTES / size);
    return size == 1 ? powers_of_two & ~bit(2) : powers_of_two;
}

unsigned loadable_count(Rewriter *rw, const Call *call, unsigned count)
{
    uint64_t wide_enough = loadable_counts(rw, call) & ~low_bits(count);
    return wide_enough ? trailing_zeros(wide_enough) : UINT_MAX;
}
