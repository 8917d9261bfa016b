#include "analysis/lanes/arithmetic.h"

#include "target/intrinsic.h"

enum {
    WORKITEM_ID_BITS = 10
};

/* The addend plus the number of mask bits that stand for lower lanes. */
static PartialNumber count_lower_lanes(PartialNumber mask, PartialNumber addend, unsigned lower)
{
    static const IntegerOperation sum = {LLVMAdd, 0, 32, 32};
    uint64_t counted = low_bits(lower < 32 ? lower : 32);
    if (~mask.known & counted)
        return (PartialNumber){0};
    PartialNumber terms[] = {addend, {count_bits(mask.bits & counted), UINT32_MAX}};
    return transfer_of(LLVMAdd, 0).function(&sum, terms);
}

static PartialNumber evaluate_by_lane(const LaneOperation *operation, const PartialNumber *in,
                                      unsigned lane)
{
    if (operation->integer.opcode == MAY_BE_TRUE)
        return (PartialNumber){in[0].bits | ~in[0].known, UINT64_MAX};
    switch (operation->integer.detail) {
    case INTR_MBCNT_LO:
        return count_lower_lanes(in[0], in[1], lane);
    case INTR_MBCNT_HI:
        return count_lower_lanes(in[0], in[1], lane > 32 ? lane - 32 : 0);
    case INTR_WORKITEM_ID_X:
        return (PartialNumber){lane, (operation->wave_size - 1u) | ~low_bits(WORKITEM_ID_BITS)};
    case INTR_WAVEFRONTSIZE:
        return (PartialNumber){operation->wave_size, UINT64_MAX};
    case INTR_INVERSE_BALLOT:
        return (PartialNumber){in[0].bits >> lane, in[0].known >> lane};
    default: /* a freeze */
        return in[0];
    }
}

bool evaluate_in_lanes(const LaneOperation *operation, LaneValues *result)
{
    const IntegerOperation integer = operation->integer;
    const Transfer transfer = transfer_of((LLVMOpcode)integer.opcode, integer.detail);
    const LaneOperand *operands = operation->operands;
    const uint64_t within = low_bits(integer.width);
    PartialNumber in[] = {operands[0].everywhere, operands[1].everywhere, operands[2].everywhere};
    Lanes known = 0;
    Lanes ones = 0;
    uint64_t any_known = 0;
    for (unsigned lane = operation->wave_size; lane-- > 0;) {
        if (operands[0].lanes)
            in[0] = operands[0].lanes->lane[lane];
        if (operands[1].lanes)
            in[1] = operands[1].lanes->lane[lane];
        if (operands[2].lanes)
            in[2] = operands[2].lanes->lane[lane];
        PartialNumber out = transfer.function ? transfer.function(&integer, in)
                                              : evaluate_by_lane(operation, in, lane);
        out.known &= within;
        out.bits &= out.known;
        result->lane[lane] = out;
        known = known << 1 | (out.known & 1);
        ones = ones << 1 | (out.bits & 1);
        any_known |= out.known;
    }
    for (unsigned lane = operation->wave_size; lane < MAX_LANES; lane++)
        result->lane[lane] = (PartialNumber){0};
    result->surely[0] = known & ~ones;
    result->surely[1] = ones;
    return any_known != 0;
}

int lane_operand_count(LLVMOpcode opcode, unsigned intrinsic_id)
{
    Transfer transfer = transfer_of(opcode, intrinsic_id);
    if (transfer.function && opcode != LLVMPHI)
        return (int)transfer.operand_count;
    switch (intrinsic_id) {
    case INTR_WORKITEM_ID_X:
    case INTR_WAVEFRONTSIZE:
        return 0;
    case INTR_INVERSE_BALLOT:
        return 1;
    case INTR_MBCNT_LO:
    case INTR_MBCNT_HI:
        return 2;
    default:
        return opcode == LLVMFreeze ? 1 : -1;
    }
}
