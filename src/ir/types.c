#include "ir/types.h"

#include <limits.h>
#include <stdint.h>

static unsigned scalar_bits(LLVMTypeRef type, LLVMTypeKind kind)
{
    switch (kind) {
    case LLVMIntegerTypeKind:
        return LLVMGetIntTypeWidth(type);
    case LLVMHalfTypeKind:
    case LLVMBFloatTypeKind:
        return 16;
    case LLVMFloatTypeKind:
        return 32;
    case LLVMDoubleTypeKind:
        return 64;
    default:
        return 0;
    }
}

unsigned element_bits_of_kind(LLVMTypeRef type, LLVMTypeKind kind)
{
    if (kind == LLVMVectorTypeKind) {
        type = LLVMGetElementType(type);
        kind = LLVMGetTypeKind(type);
    }
    return scalar_bits(type, kind);
}

unsigned total_bits(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind != LLVMVectorTypeKind)
        return scalar_bits(type, kind);
    LLVMTypeRef element = LLVMGetElementType(type);
    uint64_t bits =
        (uint64_t)scalar_bits(element, LLVMGetTypeKind(element)) * LLVMGetVectorSize(type);
    return bits < UINT_MAX ? (unsigned)bits : UINT_MAX;
}

bool is_float_type(LLVMTypeRef type)
{
    LLVMTypeKind kind = element_kind(type);
    return kind == LLVMHalfTypeKind || kind == LLVMBFloatTypeKind || kind == LLVMFloatTypeKind ||
           kind == LLVMDoubleTypeKind;
}
