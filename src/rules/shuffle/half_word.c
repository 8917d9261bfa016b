#include "rules/shuffle/half_word.h"

enum {
    MAX_USERS = 8
};

bool is_used_as_half_word(LLVMValueRef value)
{
    unsigned count = 0;
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (++count > MAX_USERS || opcode_of(user) != LLVMTrunc ||
            element_bits(LLVMTypeOf(user)) > 16 || LLVMGetNSW(user))
            return false;
    }
    return count > 0 && !is_vector_type(LLVMTypeOf(value));
}
