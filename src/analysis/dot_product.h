/* The calls of FAMILY_DOT in one form: factors[0] . factors[1] + addend. */
#ifndef WAVEFOLD_ANALYSIS_DOT_PRODUCT_H
#define WAVEFOLD_ANALYSIS_DOT_PRODUCT_H

#include "analysis/signed_range.h"

typedef struct DotProduct {
    LLVMValueRef factors[2];
    bool is_signed[2];
    unsigned element_bits;
    LLVMValueRef addend;
    bool has_signed_sum;
    bool clamps;
} DotProduct;

static inline bool is_dot_product(Facts *facts, LLVMValueRef value)
{
    const Intrinsic *intrinsic = intrinsic_of(facts, value);
    return intrinsic && intrinsic->family == FAMILY_DOT;
}

DotProduct read_dot_product(Facts *facts, LLVMValueRef call);

/* The range of the result with an addend in that range. False if it may wrap or be clamped. */
bool dot_product_range(const DotProduct *dot, SignedRange addend, SignedRange *range);

#endif
