#include "rules/scalar/scalar_unit.h"

#include "analysis/effects.h"
#include "target/address_space.h"
#include "target/convention.h"

enum {
    MAX_STEPS = 8,
    MAX_ARGUMENTS = 64,
    MAX_DISTANCE = 256, /* from the kernel's start, in instructions */
    FIRST_GENERATION_TO_LOAD_BYTES = 12
};

static bool is_in_read_only_argument(Facts *facts, LLVMValueRef pointer)
{
    for (unsigned steps = 0; steps < MAX_STEPS && LLVMIsAGetElementPtrInst(pointer); steps++)
        pointer = LLVMGetOperand(pointer, 0);
    for (unsigned i = 0; LLVMIsAArgument(pointer) && i < MAX_ARGUMENTS; i++)
        if (LLVMGetParam(facts->function, i) == pointer)
            return declared_attribute(&facts->attribute_kinds, facts->function, ON_ARGUMENT(i),
                                      ATTRIBUTE_NOALIAS) &&
                   declared_attribute(&facts->attribute_kinds, facts->function, ON_ARGUMENT(i),
                                      ATTRIBUTE_READONLY);
    return false;
}

/* It looks only at the blocks that dominate the load. */
static bool precedes_all_writes(Facts *facts, LLVMValueRef load)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(load);
    LLVMValueRef at = load;
    for (unsigned distance = 0; distance < MAX_DISTANCE; distance++) {
        at = LLVMGetPreviousInstruction(at);
        if (at && is_barrier_to_reads(facts, at))
            return false;
        if (at)
            continue;
        if (block == LLVMGetEntryBasicBlock(facts->function))
            return true;
        block = may_repeat(facts, block) ? NULL : immediate_dominator(facts, block);
        if (!block)
            return false;
        at = LLVMGetBasicBlockTerminator(block);
    }
    return false;
}

bool is_scalar_load(Facts *facts, LLVMValueRef load)
{
    LLVMValueRef pointer = LLVMGetOperand(load, 0);
    unsigned space = address_space_of(pointer);
    if (!is_removable(facts, load) ||
        (LLVMGetAlignment(load) < 4 && facts->target.generation < FIRST_GENERATION_TO_LOAD_BYTES))
        return false;
    if (space != GLOBAL_SPACE)
        return space == CONSTANT_SPACE || space == CONSTANT_32BIT_SPACE;
    return is_kernel_convention(LLVMGetFunctionCallConv(facts->function)) &&
           (is_in_read_only_argument(facts, pointer) || precedes_all_writes(facts, load));
}

/* gfx1150 brought these together with a scalar second source for DPP. */
static bool is_scalar_float(const Facts *facts, LLVMValueRef value)
{
    return target_has(&facts->target, FEATURE_DPP_SCALAR_SOURCE) &&
           total_bits(LLVMTypeOf(value)) <= 32;
}

static bool is_scalar_call(Facts *facts, LLVMValueRef call)
{
    const Intrinsic *intrinsic = intrinsic_called(facts, call);
    if (!intrinsic)
        return false;
    if (intrinsic->traits & TRAIT_ELEMENTWISE)
        return !is_float_type(LLVMTypeOf(call)) || is_scalar_float(facts, call);
    return intrinsic->id == INTR_MAKE_BUFFER_RSRC || intrinsic->family == FAMILY_SCALAR_LOAD ||
           is_always_uniform(facts, call);
}

bool runs_on_scalar_unit(Facts *facts, LLVMValueRef instruction)
{
    switch (opcode_of(instruction)) {
    case LLVMLoad:
        return is_scalar_load(facts, instruction);
    case LLVMCall:
        return is_scalar_call(facts, instruction);
    case LLVMFDiv:
    case LLVMFRem:
        return false;
    case LLVMFAdd:
    case LLVMFSub:
    case LLVMFMul:
    case LLVMFCmp:
    case LLVMFPExt:
    case LLVMFPTrunc:
    case LLVMFPToSI:
    case LLVMFPToUI:
    case LLVMSIToFP:
    case LLVMUIToFP:
        return is_scalar_float(facts, instruction) &&
               is_scalar_float(facts, LLVMGetOperand(instruction, 0));
    default: /* an integer division reads its result back by itself */
        return true;
    }
}

bool is_descriptor_operand(Facts *facts, LLVMValueRef call, unsigned position)
{
    static const Role roles[] = {ROLE_RESOURCE, ROLE_SAMPLER, ROLE_SCALAR_OFFSET};
    const Intrinsic *intrinsic = intrinsic_called(facts, call);
    if (!intrinsic)
        return false;
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (has_role(intrinsic, roles[i]) && role_position(intrinsic, roles[i]) == position)
            return true;
    return intrinsic->id == INTR_MAKE_BUFFER_RSRC;
}
