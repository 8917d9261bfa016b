#include "analysis/lanes/arithmetic.h"

#include "target/intrinsic.h"

#include <string.h>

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

static void compute_lanes(const LaneOperation *operation, PartialNumber *results)
{
    const IntegerOperation integer = operation->integer;
    const Transfer transfer = transfer_of((LLVMOpcode)integer.opcode, integer.detail);
    const LaneOperand *operands = operation->operands;
    if (transfer.function) {
        NumberList lists[MAX_INTEGER_OPERANDS];
        for (unsigned i = 0; i < MAX_INTEGER_OPERANDS; i++)
            lists[i] = operands[i].lanes ? (NumberList){operands[i].lanes->lane, 1}
                                         : (NumberList){&operands[i].everywhere, 0};
        transfer_each(transfer, integer, lists, operation->wave_size, results);
        return;
    }
    for (unsigned lane = 0; lane < operation->wave_size; lane++) {
        PartialNumber in[] = {number_in_lane(&operands[0], lane),
                              number_in_lane(&operands[1], lane)};
        results[lane] = fit_to_width(evaluate_by_lane(operation, in, lane), integer.width);
    }
}

static void list_outcomes(LaneValues *condition, unsigned wave_size)
{
    Lanes known = 0;
    Lanes ones = 0;
#pragma GCC unroll 8
    for (size_t lane = wave_size; lane-- > 0;) {
        known = 2 * known + condition->lane[lane].known;
        ones = 2 * ones + condition->lane[lane].bits;
    }
    condition->surely[0] = known & ~ones;
    condition->surely[1] = ones;
}

bool evaluate_in_lanes(const LaneOperation *operation, LaneValues *result)
{
    const unsigned wave_size = operation->wave_size;
    compute_lanes(operation, result->lane);
    unsigned first_known = 0;
    while (first_known < wave_size && !result->lane[first_known].known)
        first_known++;
    if (first_known == wave_size)
        return false;
    memset(result->lane + wave_size, 0, (MAX_LANES - wave_size) * sizeof *result->lane);
    result->surely[0] = result->surely[1] = 0;
    if (operation->integer.width == 1)
        list_outcomes(result, wave_size);
    return true;
}

bool differs_between_lanes(const LaneOperand *operand)
{
    const PartialNumber *numbers = operand->lanes ? operand->lanes->lane : NULL;
    for (unsigned lane = 1; numbers && lane < MAX_LANES; lane++)
        if ((numbers[0].bits ^ numbers[lane].bits) & numbers[0].known & numbers[lane].known)
            return true;
    return false;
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
