#include "analysis/pressure.h"

#include "target/address_space.h"
#include "target/registers.h"

static bool is_scalar(Facts *facts, LLVMValueRef value)
{
    if (LLVMIsALoadInst(value)) {
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(value, 0)));
        return space == CONSTANT_SPACE || space == CONSTANT_32BIT_SPACE;
    }
    const Intrinsic *intrinsic = intrinsic_of(facts, value);
    return intrinsic && in_families(intrinsic, FAMILY(SCALAR_LOAD) | FAMILY(READLANE) |
                                                   FAMILY(READFIRSTLANE) | FAMILY(BALLOT));
}

static unsigned registers_of(Facts *facts, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    return element_bits(type) == 1 || is_scalar(facts, value) ? 0 : registers_for(type);
}

unsigned peak_registers(Facts *facts)
{
    Map live = {0};
    unsigned registers = 0;
    unsigned peak = 0;
    for (LLVMBasicBlockRef block = LLVMGetLastBasicBlock(facts->function); block;
         block = LLVMGetPreviousBasicBlock(block)) {
        for (LLVMValueRef instruction = LLVMGetLastInstruction(block); instruction;
             instruction = LLVMGetPreviousInstruction(instruction)) {
            if (map_remove(&live, instruction))
                registers -= registers_of(facts, instruction);
            /* A phi's inputs share its registers. */
            for (int i = LLVMIsAPHINode(instruction) ? 0 : LLVMGetNumOperands(instruction);
                 i-- > 0;) {
                LLVMValueRef input = LLVMGetOperand(instruction, (unsigned)i);
                if (LLVMIsAInstruction(input) && map_add(facts->memory, &live, input))
                    registers += registers_of(facts, input);
            }
            peak = registers > peak ? registers : peak;
        }
    }
    map_clear(&live);
    return peak;
}
