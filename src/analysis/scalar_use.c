#include "analysis/scalar_use.h"

#include "ir/version.h"
#include "target/address_space.h"
#include "target/convention.h"

enum {
    MAX_SOURCES = 32,
    MAX_CARRIERS = 64,
    MAX_USES = 1024
};

static bool is_mask(LLVMValueRef value)
{
    return element_bits(LLVMTypeOf(value)) == 1;
}

bool is_scalar_operation(LLVMValueRef operation)
{
    unsigned width = element_bits(LLVMTypeOf(operation));
    switch (opcode_of(operation)) {
    case LLVMAdd:
    case LLVMSub:
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return width >= 32;
    case LLVMMul:
        return width == 32;
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
    case LLVMBitCast:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
    case LLVMGetElementPtr:
    case LLVMExtractElement:
    case LLVMInsertElement:
    case LLVMShuffleVector:
        return !is_mask(LLVMGetOperand(operation, 0));
    case LLVMLoad: {
        unsigned space = address_space_of(LLVMGetOperand(operation, 0));
        return (space == CONSTANT_SPACE || space == CONSTANT_32BIT_SPACE) &&
               LLVMGetAlignment(operation) >= 4;
    }
    default:
        return false;
    }
}

/* The recursion is at most MAX_SOURCES deep. */
static bool is_scalar(Facts *facts, LLVMValueRef value, unsigned *visits_left)
{
    if (!LLVMIsAInstruction(value) || is_always_uniform(facts, value) ||
        intrinsic_id_of(facts, value) == INTR_S_BUFFER_LOAD)
        return true;
    if (*visits_left == 0 || !is_scalar_operation(value))
        return false;
    --*visits_left;
    for (int i = LLVMGetNumOperands(value); i-- > 0;)
        if (!is_scalar(facts, LLVMGetOperand(value, (unsigned)i), visits_left))
            return false;
    return true;
}

bool is_in_scalar_register(Facts *facts, LLVMValueRef value)
{
    unsigned visits_left = MAX_SOURCES;
    return is_scalar(facts, value, &visits_left);
}

static bool is_in_role(const Intrinsic *intrinsic, Role role, unsigned position)
{
    return has_role(intrinsic, role) && role_position(intrinsic, role) == position;
}

/* As in "=v,0,~{memory}". Clobbers come last. */
static bool takes_only_vectors(LLVMValueRef assembly)
{
    size_t length;
    const char *constraints = LLVMGetInlineAsmConstraintString(assembly, &length);
    for (size_t i = 0; i < length && constraints[i] != '~'; i++)
        if (!strchr("va=&,0123456789", constraints[i]))
            return false;
    return true;
}

static bool takes_scalar(Facts *facts, LLVMValueRef call, unsigned position)
{
    const Intrinsic *intrinsic = intrinsic_called(facts, call);
    if (intrinsic)
        return intrinsic->id == INTR_MAKE_BUFFER_RSRC ||
               is_in_role(intrinsic, ROLE_RESOURCE, position) ||
               is_in_role(intrinsic, ROLE_SAMPLER, position) ||
               is_in_role(intrinsic, ROLE_SCALAR_OFFSET, position);
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (LLVMIsAInlineAsm(callee))
        return !takes_only_vectors(callee);
    size_t length;
    const char *name = LLVMGetValueName2(callee, &length);
    /* Of an intrinsic that is not in the table, only the data to write is known to be a vector. */
    if (text_starts_with((Text){name, length}, "llvm.amdgcn."))
        return position > 0 || !(strstr(name, "buffer.store") || strstr(name, "buffer.atomic"));
    return !llvm_reads_lane_for_convention(facts->oldest_llvm) &&
           call_has(facts, call, ON_ARGUMENT(position), ATTRIBUTE_INREG);
}

static bool must_be_scalar(Facts *facts, LLVMValueRef value, LLVMValueRef user)
{
    /* A shader returns its floats in vector registers, and all else in scalar ones. */
    if (opcode_of(user) == LLVMRet)
        return !llvm_reads_lane_for_convention(facts->oldest_llvm) &&
               !is_float_type(LLVMTypeOf(value)) &&
               is_shader_convention(LLVMGetFunctionCallConv(facts->function));
    for (unsigned i = LLVMIsACallInst(user) ? LLVMGetNumArgOperands(user) : 0; i-- > 0;)
        if (LLVMGetOperand(user, i) == value && takes_scalar(facts, user, i))
            return true;
    return false;
}

/* Whether the user's result may be in a scalar register only because its operand is. */
static bool carries(Facts *facts, LLVMValueRef user)
{
    LLVMTypeRef type = LLVMTypeOf(user);
    bool computes = LLVMIsABinaryOperator(user) || LLVMIsACallInst(user);
    return LLVMGetTypeKind(type) != LLVMVoidTypeKind && !(computes && is_float_type(type)) &&
           !is_always_uniform(facts, user) &&
           (opcode_of(user) == LLVMFreeze || is_uniform_at(facts, user, user));
}

/* Reaching a limit gives the same answer as finding such an operand, so the order of uses does
 * not matter. */
bool may_need_scalar_register(Facts *facts, LLVMValueRef instruction)
{
    LLVMValueRef carriers[MAX_CARRIERS] = {instruction};
    unsigned count = 1;
    unsigned uses = 0;
    for (unsigned next = 0; next < count; next++) {
        FOR_EACH_USE(use, carriers[next]) {
            LLVMValueRef user = LLVMGetUser(use);
            if (++uses > MAX_USES || must_be_scalar(facts, carriers[next], user))
                return true;
            unsigned at = 0;
            while (at < count && carriers[at] != user)
                at++;
            if (at < count || !carries(facts, user))
                continue;
            if (count == MAX_CARRIERS)
                return true;
            carriers[count++] = user;
        }
    }
    return false;
}
