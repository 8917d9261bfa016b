#include "analysis/pressure.h"

enum {
    MAX_WAVES = 16,
    WAVE32_REGISTER_FILE = 1024,
    WAVE32_GRANULE = 16,
    CONSTANT_SPACE = 4,
    CONSTANT_32BIT_SPACE = 6
};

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
    unsigned bits = element_kind(type) == LLVMPointerTypeKind ? 64 : element_bits(type);
    if (bits <= 1 || is_scalar(facts, value))
        return 0;
    return (unsigned)(((uint64_t)bits * element_count(type) + 31) / 32);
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

unsigned waves_for_registers(const Target *target, unsigned registers)
{
    unsigned per_wave32 = target->wave_size == 32 ? registers : 2 * registers;
    unsigned granules = (per_wave32 + WAVE32_GRANULE - 1) / WAVE32_GRANULE;
    unsigned waves = WAVE32_REGISTER_FILE / WAVE32_GRANULE / (granules ? granules : 1);
    return waves < MAX_WAVES ? waves : MAX_WAVES;
}
