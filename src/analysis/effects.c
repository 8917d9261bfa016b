#include "analysis/effects.h"

#include "ir/assembly.h"
#include "support/bits.h"
#include "target/address_space.h"

enum {
    VOLATILE_BIT = 31
};

/* The memory attribute has a read bit and a write bit for each location. */
#define MEMORY_WRITE_BITS 0xAAAAAAAAAAAAAAAAu

bool is_plain_access(LLVMValueRef access)
{
    return !LLVMGetVolatile(access) && LLVMGetOrdering(access) == LLVMAtomicOrderingNotAtomic;
}

static bool forbids_writes(LLVMAttributeRef memory)
{
    return memory && (LLVMGetEnumAttributeValue(memory) & MEMORY_WRITE_BITS) == 0;
}

bool writes_no_memory(Facts *facts, LLVMValueRef call)
{
    AttributeKinds *kinds = &facts->attribute_kinds;
    LLVMValueRef callee = LLVMGetCalledValue(call);
    return forbids_writes(call_site_attribute(kinds, call, ON_FUNCTION, ATTRIBUTE_MEMORY)) ||
           (LLVMIsAFunction(callee) &&
            forbids_writes(declared_attribute(kinds, callee, ON_FUNCTION, ATTRIBUTE_MEMORY)));
}

static bool only_reads_and_returns(Facts *facts, LLVMValueRef call)
{
    return writes_no_memory(facts, call) &&
           call_has(facts, call, ON_FUNCTION, ATTRIBUTE_NOUNWIND) &&
           call_has(facts, call, ON_FUNCTION, ATTRIBUTE_WILLRETURN);
}

bool is_removable_by_attributes(Facts *facts, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (is_guard(call))
        return !LLVMGetInlineAsmHasSideEffects(callee) && only_reads_and_returns(facts, call);
    if (!LLVMIsAFunction(callee) || !only_reads_and_returns(facts, call))
        return false;
    /* Other buffer intrinsics have a volatile bit too, in a place that the table does not give. */
    size_t length;
    return LLVMGetIntrinsicID(callee) == 0 ||
           !strstr(LLVMGetValueName2(callee, &length), "buffer.");
}

bool is_removable(Facts *facts, LLVMValueRef instruction)
{
    switch (opcode_of(instruction)) {
    case LLVMCall:
        return is_removable_call(facts, instruction, intrinsic_called(facts, instruction));
    case LLVMLoad:
        return is_plain_access(instruction);
    case LLVMStore:
    case LLVMFence:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
    case LLVMVAArg:
    case LLVMLandingPad:
    case LLVMCatchPad:
    case LLVMCleanupPad:
        return false;
    default:
        return !LLVMIsATerminatorInst(instruction);
    }
}

static bool is_outside_global_memory(LLVMValueRef pointer)
{
    unsigned space = address_space_of(pointer);
    return space == LDS_SPACE || space == SCRATCH_SPACE || space == GDS_SPACE;
}

static bool is_barrier_call(Facts *facts, LLVMValueRef call)
{
    switch (intrinsic_id_of(facts, call)) {
    case INTR_LLVM_LIFETIME_START:
    case INTR_LLVM_LIFETIME_END:
    case INTR_LLVM_ASSUME:
    case INTR_LLVM_SIDEEFFECT:
        return false;
    default:
        return !is_removable_call(facts, call, intrinsic_called(facts, call));
    }
}

bool is_barrier_to_reads(Facts *facts, LLVMValueRef instruction)
{
    switch (opcode_of(instruction)) {
    case LLVMCall:
        return is_barrier_call(facts, instruction);
    case LLVMStore:
        return !is_plain_access(instruction) ||
               !is_outside_global_memory(LLVMGetOperand(instruction, 1));
    case LLVMLoad:
        return !is_plain_access(instruction);
    case LLVMFence:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
    case LLVMVAArg:
    case LLVMInvoke:
    case LLVMCallBr:
        return true;
    default:
        return false;
    }
}
