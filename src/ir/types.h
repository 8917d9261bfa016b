/* Questions about LLVM types that treat a scalar as a vector of one element. */
#ifndef WAVEFOLD_IR_TYPES_H
#define WAVEFOLD_IR_TYPES_H

#include <llvm-c/Core.h>
#include <stdbool.h>

static inline bool is_vector_type(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind;
}

static inline unsigned element_count(LLVMTypeRef type)
{
    return is_vector_type(type) ? LLVMGetVectorSize(type) : 1;
}

static inline LLVMTypeRef element_type(LLVMTypeRef type)
{
    return is_vector_type(type) ? LLVMGetElementType(type) : type;
}

static inline LLVMTypeKind element_kind(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind == LLVMVectorTypeKind ? LLVMGetTypeKind(LLVMGetElementType(type)) : kind;
}

/* A vector of `count` elements, or the element itself for a count of one. */
static inline LLVMTypeRef vector_or_scalar(LLVMTypeRef element, unsigned count)
{
    return count == 1 ? element : LLVMVectorType(element, count);
}

/* `type` with another element type. */
static inline LLVMTypeRef with_element_type(LLVMTypeRef type, LLVMTypeRef element)
{
    return is_vector_type(type) ? LLVMVectorType(element, LLVMGetVectorSize(type)) : element;
}

/* For element_bits, which keeps the commonest kind inline. */
unsigned element_bits_of_kind(LLVMTypeRef type, LLVMTypeKind kind);

/* The width of an integer or of half, bfloat, float or double, alone or in a fixed vector.
 * 0 for any other type, pointers included. */
static inline unsigned element_bits(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type)
                                       : element_bits_of_kind(type, kind);
}

unsigned total_bits(LLVMTypeRef type); /* of all elements; UINT_MAX if that is less */

bool is_float_type(LLVMTypeRef type); /* half, bfloat, float or double, or a vector of them */

#endif
