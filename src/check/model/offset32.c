/* The assumption offset32: where an address adds an index that depends on the thread to a pointer
 * that is the same in a whole wave, the access lies less than 4 GiB above that pointer. */
#include "check/decode/decoder.h"

enum {
    MAX_STEPS = 16,
    MAX_SOURCES = 64 /* of one index; with more, it is taken to depend on the thread */
};

typedef enum Source {
    SOURCE_COMMON, /* to the wave */
    SOURCE_OPERANDS,
    SOURCE_THREAD
} Source;

static Source source_of_call(LLVMValueRef call)
{
    static const char *const common[] = {"workgroup.id.", "readfirstlane",   "readlane",
                                         "dispatch.",     "implicitarg.ptr", "kernarg."};
    size_t length;
    const char *name = LLVMGetValueName2(LLVMGetCalledValue(call), &length);
    if (!sim_skip(&name, "llvm."))
        return SOURCE_THREAD;
    if (!sim_skip(&name, "amdgcn."))
        return SOURCE_OPERANDS;
    for (size_t i = 0; i < SIM_COUNT(common); i++)
        if (sim_skip(&name, common[i]))
            return SOURCE_COMMON;
    return SOURCE_THREAD;
}

static Source source_of_argument(LLVMValueRef argument)
{
    LLVMValueRef function = LLVMGetParamParent(argument);
    unsigned position = 0;
    while (LLVMGetParam(function, position) != argument)
        position++;
    return sim_is_kernel(function) || sim_attribute(function, position + 1, "inreg")
               ? SOURCE_COMMON
               : SOURCE_THREAD;
}

static Source source_of(LLVMValueRef value)
{
    if (LLVMIsAArgument(value))
        return source_of_argument(value);
    if (!LLVMIsAInstruction(value))
        return SOURCE_COMMON;
    if (LLVMIsACallInst(value))
        return source_of_call(value);
    return LLVMIsAAllocaInst(value) || LLVMIsAAtomicRMWInst(value) ||
                   LLVMIsAAtomicCmpXchgInst(value)
               ? SOURCE_THREAD
               : SOURCE_OPERANDS;
}

static bool index_depends_on_thread(LLVMValueRef step)
{
    LLVMValueRef sources[MAX_SOURCES] = {step};
    unsigned count = 1;
    for (unsigned next = 0; next < count; next++) {
        for (int i = next == 0; i < LLVMGetNumOperands(sources[next]); i++) {
            LLVMValueRef value = LLVMGetOperand(sources[next], (unsigned)i);
            Source source = source_of(value);
            unsigned at = 0;
            while (at < count && sources[at] != value)
                at++;
            if (source == SOURCE_THREAD || at == MAX_SOURCES)
                return true;
            if (source == SOURCE_OPERANDS && at == count)
                sources[count++] = value;
        }
    }
    return false;
}

/* Operands: the address, and a pointer that it is indexed from. */
static void run_offset_limit(Wave *wave, const Op *op)
{
    const Register *address = input(wave, op, 0);
    const Register *base = input(wave, op, 1);
    if (!sim_is_uniform(wave, base))
        return;
    FOR_EACH_LANE(lane, wave->exec)
        if (address->bits[lane] - base->bits[lane] > UINT32_MAX)
            sim_excuse(wave, op, bit_at((unsigned)lane), "an address breaks offset32");
}

void sim_emit_offset_limits(Decoder *decoder, const Operation *access)
{
    LLVMOpcode opcode = access->opcode;
    if (!(decoder->function->assumptions & ASSUMED_OFFSET32) ||
        (opcode != LLVMLoad && opcode != LLVMStore && opcode != LLVMAtomicRMW &&
         opcode != LLVMAtomicCmpXchg))
        return;
    unsigned position = opcode == LLVMStore;
    unsigned space = sim_operand_usage(decoder, access, position).address_space;
    if (space != ADDRESS_GLOBAL && space != ADDRESS_CONSTANT)
        return;
    LLVMValueRef step = LLVMGetOperand(access->source, position);
    for (unsigned steps = 0; steps < MAX_STEPS && LLVMIsAGetElementPtrInst(step); steps++) {
        LLVMValueRef base = LLVMGetOperand(step, 0);
        if (index_depends_on_thread(step))
            sim_emit(decoder, (Op){.run = run_offset_limit},
                     (Cell[]){access->operands[position].at[0], sim_cells_of(decoder, base).at[0]},
                     2);
        step = base;
    }
}
