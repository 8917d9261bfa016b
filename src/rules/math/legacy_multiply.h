/* Direct3D 9's multiplication, in which a zero factor gives +0 whatever the other is. */
#ifndef WAVEFOLD_RULES_MATH_LEGACY_MULTIPLY_H
#define WAVEFOLD_RULES_MATH_LEGACY_MULTIPLY_H

#include "analysis/float_class.h"

/* Whether IEEE multiplication gives the same as the legacy one when `factor` is a zero. */
static inline bool zero_multiplies_alike(FloatClasses factor, FloatClasses other, bool sign_matters)
{
    if (!(factor & CLASS_ZERO))
        return true;
    bool may_be_negative = ((factor & CLASS_NEGATIVE_ZERO) && (other & CLASS_POSITIVE)) ||
                           ((factor & CLASS_POSITIVE_ZERO) && (other & CLASS_NEGATIVE));
    return !(other & (CLASS_INFINITY | CLASS_NAN)) && !(sign_matters && may_be_negative);
}

/* With a zero factor, AMD's guides say that fma.legacy gives its addend, and LLVM that it adds +0
 * to it. The two differ for an addend of -0, so no rewrite may meet that case. */
static inline bool addend_is_in_doubt(LLVMValueRef sum, FloatClasses addend)
{
    return (addend & CLASS_NEGATIVE_ZERO) && !(fast_math_flags(sum) & LLVMFastMathNoSignedZeros);
}

#endif
