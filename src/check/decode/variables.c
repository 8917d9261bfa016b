/* Finds who else may read or write a variable, which decides what a function may find in it and
 * whether what it leaves there matters. */
#include "check/decode/decoder.h"

enum {
    MAX_DERIVATIONS = 8
};

typedef struct Users {
    Variable *variable;
    LLVMValueRef function; /* the last one seen */
} Users;

static bool derives_a_pointer(LLVMValueRef user)
{
    if (!LLVMIsAConstantExpr(user))
        return LLVMIsAGetElementPtrInst(user) || LLVMIsAAddrSpaceCastInst(user);
    return LLVMGetConstOpcode(user) == LLVMGetElementPtr ||
           LLVMGetConstOpcode(user) == LLVMAddrSpaceCast;
}

static void note_uses(Users *users, LLVMValueRef pointer, unsigned depth)
{
    Variable *variable = users->variable;
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (derives_a_pointer(user) && depth < MAX_DERIVATIONS) {
            note_uses(users, user, depth + 1);
            continue;
        }
        variable->may_be_read |= !LLVMIsAStoreInst(user) || LLVMGetOperand(user, 0) == pointer;
        variable->may_be_written |= !LLVMIsALoadInst(user);
        LLVMValueRef function = LLVMIsAInstruction(user)
                                    ? LLVMGetBasicBlockParent(LLVMGetInstructionParent(user))
                                    : NULL;
        variable->has_several_users |=
            !function || (users->function && users->function != function);
        users->function = function;
    }
}

void sim_find_variable_users(const Program *program, size_t slot)
{
    Variable *variable = &program->variables[slot];
    const Program *reference = program->reference;
    if (reference != program && slot < reference->variable_count) {
        /* Both versions must start from the same world. */
        variable->may_be_read = reference->variables[slot].may_be_read;
        variable->may_be_written = reference->variables[slot].may_be_written;
        variable->has_several_users = reference->variables[slot].has_several_users;
    } else if (!variable->is_internal) {
        variable->may_be_read = variable->may_be_written = variable->has_several_users = true;
    } else if (reference == program && !variable->is_constant) {
        note_uses(&(Users){.variable = variable}, variable->source, 0);
    }
}
