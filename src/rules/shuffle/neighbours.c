#include "rules/shuffle/neighbours.h"

enum {
    NEIGHBOURHOOD = 24 /* instructions on each side */
};

bool move_alike(const Call *a, const Call *b)
{
    if (a->intrinsic != b->intrinsic ||
        LLVMGetInstructionParent(a->value) != LLVMGetInstructionParent(b->value))
        return false;
    for (unsigned i = LLVMGetNumArgOperands(a->value); i-- > 0;)
        if (i != position_of(a, ROLE_SOURCE) && argument(a, i) != argument(b, i))
            return false;
    return true;
}

/* The last operand of a call's bundles, which for a shuffle is its convergence token, or NULL. */
static LLVMValueRef token_of(LLVMValueRef value)
{
    if (!LLVMIsACallInst(value))
        return NULL;
    unsigned callee = (unsigned)LLVMGetNumOperands(value) - 1;
    return callee > LLVMGetNumArgOperands(value) ? LLVMGetOperand(value, callee - 1) : NULL;
}

bool has_other_token(const Call *call, LLVMValueRef instruction)
{
    LLVMValueRef token = token_of(call->value);
    return token && (LLVMTypeOf(instruction) == LLVMTypeOf(token) ||
                     (token_of(instruction) && token_of(instruction) != token));
}

unsigned count_neighbours(const Call *call, unsigned limit)
{
    unsigned position = position_of(call, has_operand(call, ROLE_LANE) ? ROLE_LANE : ROLE_SELECT);
    LLVMValueRef callee = LLVMGetCalledValue(call->value);
    unsigned count = 0;
    for (unsigned side = 0; side < 2; side++) {
        LLVMValueRef other = call->value;
        for (unsigned distance = 0; distance < NEIGHBOURHOOD && count < limit; distance++) {
            other = side ? LLVMGetPreviousInstruction(other) : LLVMGetNextInstruction(other);
            if (!other)
                break;
            count += LLVMIsACallInst(other) && LLVMGetCalledValue(other) == callee &&
                     LLVMGetOperand(other, position) == argument(call, position);
        }
    }
    return count;
}
