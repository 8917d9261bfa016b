/* The classes that a float may be in: NaN, infinity, normal, denormal or zero, by sign. A query
 * looks at a bounded number of instructions, so nothing is cached. As in LLVM, the facts hold
 * unless the value is poison. */
#ifndef WAVEFOLD_ANALYSIS_FLOAT_CLASS_H
#define WAVEFOLD_ANALYSIS_FLOAT_CLASS_H

#include "analysis/float_mode.h"

/* For a half, bfloat, float or double. Any other value may be in any class. */
FloatClasses float_classes(Facts *facts, LLVMValueRef value);

/* The same for an argument of a call, with what the call's flags and attributes exclude. */
FloatClasses argument_classes(Facts *facts, LLVMValueRef call, unsigned position);

/* The classes as arithmetic on `type` reads them: a denormal may count as a zero. */
FloatClasses classes_as_input(Facts *facts, LLVMTypeRef type, FloatClasses classes);

static inline bool is_only(FloatClasses classes, FloatClasses allowed)
{
    return (classes & ~allowed) == 0;
}

/* 0 for a value that cannot have any. */
static inline LLVMFastMathFlags fast_math_flags(LLVMValueRef value)
{
    return LLVMIsAInstruction(value) && LLVMCanValueUseFastMathFlags(value)
               ? LLVMGetFastMathFlags(value)
               : 0;
}

#endif
