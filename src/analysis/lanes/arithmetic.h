/* Integer operations on partly known numbers, for every lane of a wave: those of bits/transfer.h,
 * and those whose result depends on the lane. */
#ifndef WAVEFOLD_ANALYSIS_LANES_ARITHMETIC_H
#define WAVEFOLD_ANALYSIS_LANES_ARITHMETIC_H

#include "analysis/bits/transfer.h"
#include "analysis/lanes/cache.h"

typedef struct LaneValues {
    PartialNumber lane[MAX_LANES];
    Lanes surely[2]; /* where a condition is known to be false, and to be true */
} LaneValues;

/* `lanes`, or if that is NULL the same number in every lane. */
typedef struct LaneOperand {
    const LaneValues *lanes;
    PartialNumber everywhere;
} LaneOperand;

/* As an operation on a condition. No value has this opcode. */
#define MAY_BE_TRUE LLVMRet

/* A memo's key, so it has no padding. */
typedef struct LaneOperation {
    IntegerOperation integer;
    uint16_t wave_size;
    LaneOperand operands[MAX_INTEGER_OPERANDS];
} LaneOperation;

/* How many leading operands the operation reads, or -1 if it is not one that we evaluate. */
int lane_operand_count(LLVMOpcode opcode, unsigned intrinsic_id);

/* False if nothing is known in any lane. */
bool evaluate_in_lanes(const LaneOperation *operation, LaneValues *result);

/* Whether some lane is known to have another number than the first. */
bool differs_between_lanes(const LaneOperand *operand);

static inline PartialNumber number_in_lane(const LaneOperand *operand, size_t lane)
{
    return operand->lanes ? operand->lanes->lane[lane] : operand->everywhere;
}

#endif
