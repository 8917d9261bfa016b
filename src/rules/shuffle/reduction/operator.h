/* The commutative operations that reductions and scans are made of. */
#ifndef WAVEFOLD_RULES_SHUFFLE_REDUCTION_OPERATOR_H
#define WAVEFOLD_RULES_SHUFFLE_REDUCTION_OPERATOR_H

#include "engine/emit.h"

typedef enum Identity {
    IDENTITY_ZERO,
    IDENTITY_ONE,
    IDENTITY_ALL_ONES,
    IDENTITY_SIGN_BIT, /* the least signed integer, and -0.0 */
    IDENTITY_LARGEST_SIGNED,
    IDENTITY_FLOAT_ONE,
    IDENTITY_INFINITY,
    IDENTITY_MINUS_INFINITY
} Identity;

typedef struct Operator {
    LLVMOpcode opcode;
    IntrinsicId id; /* for a call */
    Identity identity;
    bool is_idempotent;
    bool rounds;     /* so that the order matters */
    bool skips_nans; /* a minimum or maximum whose inputs the back end quiets first */
} Operator;

/* `id` is for a call. NULL if there is none. */
const Operator *operator_with(LLVMOpcode opcode, IntrinsicId id);

/* NULL if the value is not such an operation. */
const Operator *operator_of(Facts *facts, LLVMValueRef value);

/* For a scalar or a pair. */
LLVMValueRef identity_of(const Operator *op, LLVMTypeRef type);

LLVMValueRef build_operator(Edit *edit, const Operator *op, LLVMValueRef left, LLVMValueRef right,
                            LLVMFastMathFlags flags);

#endif
