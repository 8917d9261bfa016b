#include "analysis/lanes/wave_ids.h"

#include "analysis/base_offset.h"
#include "analysis/known_bits.h"
#include "support/bits.h"
#include "target/runtime.h"

enum {
    MAX_DEPTH = 6,
    /* Where the block's x size lies, as 16 bits. */
    OFFSET_IN_DISPATCH_PACKET = 4,
    OFFSET_IN_IMPLICIT_ARGUMENTS = 12
};

static bool is_resizing(LLVMValueRef value)
{
    LLVMOpcode opcode = opcode_of(value);
    return (opcode == LLVMZExt || opcode == LLVMSExt || opcode == LLVMTrunc) &&
           element_bits(LLVMTypeOf(value)) >= 8;
}

bool is_block_width(Facts *facts, LLVMValueRef value)
{
    if (!LLVMIsALoadInst(value) || element_bits(LLVMTypeOf(value)) != 16)
        return false;
    BaseOffset address = split_address(facts, LLVMGetOperand(value, 0));
    switch (address.index ? INTR_NONE : intrinsic_id_of(facts, address.base)) {
    case INTR_DISPATCH_PTR:
        return address.offset == OFFSET_IN_DISPATCH_PACKET;
    case INTR_IMPLICITARG_PTR:
        return address.offset == OFFSET_IN_IMPLICIT_ARGUMENTS &&
               is_for_system(facts->module, "amdhsa") && !has_old_code_object(facts->module);
    default:
        return false;
    }
}

static bool is_whole_waves(Facts *facts, LLVMValueRef value, unsigned depth)
{
    uint64_t lane_bits = facts->target.wave_size - 1;
    if ((known_bits(facts, value).zero & lane_bits) == lane_bits || is_block_width(facts, value))
        return true;
    if (depth == MAX_DEPTH)
        return false;
    if (is_resizing(value))
        return is_whole_waves(facts, LLVMGetOperand(value, 0), depth + 1);
    return opcode_of(value) == LLVMMul &&
           (is_whole_waves(facts, LLVMGetOperand(value, 0), depth + 1) ||
            is_whole_waves(facts, LLVMGetOperand(value, 1), depth + 1));
}

static bool add_term(Facts *facts, WaveIdTerms *terms, LLVMValueRef value)
{
    if (terms->count == MAX_WAVE_ID_TERMS || !is_whole_waves(facts, value, 0))
        return false;
    terms->values[terms->count++] = value;
    return true;
}

static bool keeps_lane_bits(Facts *facts, LLVMValueRef value)
{
    uint64_t mask;
    return opcode_of(value) == LLVMAnd && constant_integer(LLVMGetOperand(value, 1), &mask) &&
           (~mask & (facts->target.wave_size - 1)) == 0;
}

bool may_carry_thread_id(Facts *facts, LLVMValueRef instruction)
{
    return opcode_of(instruction) == LLVMAdd || opcode_of(instruction) == LLVMOr ||
           is_resizing(instruction) || keeps_lane_bits(facts, instruction);
}

/* Whether the value is threadIdx.x plus multiples of the wave size, so that only its low bits tell
 * the lanes apart. */
static bool is_thread_id(Facts *facts, LLVMValueRef value, WaveIdTerms *terms, unsigned depth)
{
    if (intrinsic_id_of(facts, value) == INTR_WORKITEM_ID_X)
        return true;
    if (depth == MAX_DEPTH)
        return false;
    if (is_resizing(value) || keeps_lane_bits(facts, value))
        return is_thread_id(facts, LLVMGetOperand(value, 0), terms, depth + 1);
    if (opcode_of(value) != LLVMAdd && opcode_of(value) != LLVMOr)
        return false;
    unsigned count = terms->count;
    for (unsigned side = 0; side < 2; side++) {
        terms->count = count;
        if (add_term(facts, terms, LLVMGetOperand(value, side)) &&
            is_thread_id(facts, LLVMGetOperand(value, 1 - side), terms, depth + 1))
            return true;
    }
    return false;
}

/* Whether comparing a thread id with `bound` draws the line between two waves. */
static bool parts_waves(Facts *facts, LLVMIntPredicate predicate, LLVMValueRef bound,
                        WaveIdTerms *terms)
{
    uint64_t constant;
    switch (predicate) {
    case LLVMIntULT:
    case LLVMIntSLT:
    case LLVMIntUGE:
    case LLVMIntSGE:
        return add_term(facts, terms, bound);
    case LLVMIntEQ:
    case LLVMIntNE:
        return false;
    default:
        return constant_integer(bound, &constant) && (constant + 1) % facts->target.wave_size == 0;
    }
}

static bool drops_lane_bits(Facts *facts, LLVMValueRef instruction, WaveIdTerms *terms)
{
    LLVMValueRef right = LLVMGetOperand(instruction, 1);
    uint64_t amount;
    switch (opcode_of(instruction)) {
    case LLVMICmp:
        return parts_waves(facts, LLVMGetICmpPredicate(instruction), right, terms);
    case LLVMAnd:
    case LLVMUDiv:
        return add_term(facts, terms, right);
    default:
        return constant_integer(right, &amount) &&
               amount >= trailing_zeros(facts->target.wave_size);
    }
}

bool is_wave_id(Facts *facts, LLVMValueRef instruction, WaveIdTerms *terms)
{
    terms->count = 0;
    switch (opcode_of(instruction)) {
    case LLVMCall: {
        IntrinsicId id = intrinsic_id_of(facts, instruction);
        return id == INTR_WORKITEM_ID_Y || id == INTR_WORKITEM_ID_Z;
    }
    case LLVMICmp:
    case LLVMAnd:
    case LLVMUDiv:
    case LLVMLShr:
    case LLVMAShr:
        return is_thread_id(facts, LLVMGetOperand(instruction, 0), terms, 0) &&
               drops_lane_bits(facts, instruction, terms);
    default:
        return false;
    }
}
