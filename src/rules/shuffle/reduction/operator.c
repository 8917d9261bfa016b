#include "rules/shuffle/reduction/operator.h"

#include "support/bits.h"

#include <math.h>

static const Operator operators[] = {
    {LLVMAdd, .identity = IDENTITY_ZERO},
    {LLVMMul, .identity = IDENTITY_ONE},
    {LLVMXor, .identity = IDENTITY_ZERO},
    {LLVMAnd, .identity = IDENTITY_ALL_ONES, .is_idempotent = true},
    {LLVMOr, .identity = IDENTITY_ZERO, .is_idempotent = true},
    {LLVMFAdd, .identity = IDENTITY_SIGN_BIT, .rounds = true},
    {LLVMFMul, .identity = IDENTITY_FLOAT_ONE, .rounds = true},
    {LLVMCall, INTR_LLVM_UMIN, IDENTITY_ALL_ONES, .is_idempotent = true},
    {LLVMCall, INTR_LLVM_UMAX, IDENTITY_ZERO, .is_idempotent = true},
    {LLVMCall, INTR_LLVM_SMIN, IDENTITY_LARGEST_SIGNED, .is_idempotent = true},
    {LLVMCall, INTR_LLVM_SMAX, IDENTITY_SIGN_BIT, .is_idempotent = true},
    {LLVMCall, INTR_LLVM_MINIMUM, IDENTITY_INFINITY, .is_idempotent = true},
    {LLVMCall, INTR_LLVM_MAXIMUM, IDENTITY_MINUS_INFINITY, .is_idempotent = true},
    {LLVMCall, INTR_LLVM_MINNUM, IDENTITY_INFINITY, .is_idempotent = true, .skips_nans = true},
    {LLVMCall, INTR_LLVM_MAXNUM, IDENTITY_MINUS_INFINITY, .is_idempotent = true,
     .skips_nans = true},
    {LLVMCall, INTR_LLVM_MINIMUMNUM, IDENTITY_INFINITY, .is_idempotent = true, .skips_nans = true},
    {LLVMCall, INTR_LLVM_MAXIMUMNUM, IDENTITY_MINUS_INFINITY, .is_idempotent = true,
     .skips_nans = true},
};

const Operator *operator_with(LLVMOpcode opcode, IntrinsicId id)
{
    for (const Operator *op = operators; op < operators + COUNT_OF(operators); op++)
        if (op->opcode == opcode && op->id == id)
            return op;
    return NULL;
}

const Operator *operator_of(Facts *facts, LLVMValueRef value)
{
    LLVMOpcode opcode = opcode_of(value);
    return operator_with(opcode, opcode == LLVMCall ? intrinsic_id_of(facts, value) : INTR_NONE);
}

LLVMValueRef identity_of(const Operator *op, LLVMTypeRef type)
{
    if (is_vector_type(type)) {
        LLVMValueRef element = identity_of(op, element_type(type));
        return LLVMConstVector((LLVMValueRef[]){element, element}, element_count(type));
    }
    unsigned width = element_bits(type);
    switch (op->identity) {
    case IDENTITY_ZERO:
        return LLVMConstNull(type);
    case IDENTITY_ONE:
        return constant_from_bits(type, 1);
    case IDENTITY_ALL_ONES:
        return LLVMConstAllOnes(type);
    case IDENTITY_SIGN_BIT:
        return constant_from_bits(type, bit(width - 1));
    case IDENTITY_LARGEST_SIGNED:
        return constant_from_bits(type, low_bits(width - 1));
    case IDENTITY_FLOAT_ONE:
        return LLVMConstReal(type, 1);
    default:
        return LLVMConstReal(type, op->identity == IDENTITY_INFINITY ? INFINITY : -INFINITY);
    }
}

LLVMValueRef build_operator(Edit *edit, const Operator *op, LLVMValueRef left, LLVMValueRef right,
                            LLVMFastMathFlags flags)
{
    LLVMValueRef result =
        op->opcode == LLVMCall
            ? emit_intrinsic(edit, op->id, LLVMTypeOf(left), (LLVMValueRef[]){left, right}, 2)
            : LLVMBuildBinOp(builder_of(edit), op->opcode, left, right, "");
    return flags ? with_flags(result, flags) : result;
}
