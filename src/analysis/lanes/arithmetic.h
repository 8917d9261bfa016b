/* Integer operations on partly known numbers, for every lane of a wave. Where LLVM's result
 * would be poison because of a flag, the answer is the one without the flag. */
#ifndef WAVEFOLD_ANALYSIS_LANES_ARITHMETIC_H
#define WAVEFOLD_ANALYSIS_LANES_ARITHMETIC_H

#include "analysis/lanes/cache.h"

typedef struct PartialNumber {
    uint64_t bits;  /* zero where unknown */
    uint64_t known; /* zero above the width */
} PartialNumber;

typedef struct LaneValues {
    PartialNumber lane[MAX_LANES];
    Lanes surely[2]; /* where the lowest bit is known to be 0, and to be 1 */
} LaneValues;

/* `lanes`, or if that is NULL the same number in every lane. */
typedef struct LaneOperand {
    const LaneValues *lanes;
    PartialNumber everywhere;
} LaneOperand;

enum {
    MAX_LANE_OPERANDS = 3
};

/* As an operation on a condition. No value has this opcode. */
#define MAY_BE_TRUE LLVMRet

/* A memo's key, so it has no padding. LLVMPHI stands for either of two operands. */
typedef struct LaneOperation {
    uint16_t opcode;
    uint16_t detail; /* an icmp's predicate, or a call's IntrinsicId */
    uint8_t width;
    uint8_t operand_width; /* of the first */
    uint16_t wave_size;
    LaneOperand operands[MAX_LANE_OPERANDS];
} LaneOperation;

/* How many leading operands the operation reads, or -1 if it is not one that we evaluate. */
int lane_operand_count(LLVMOpcode opcode, unsigned intrinsic_id);

/* False if nothing is known in any lane. */
bool evaluate_in_lanes(const LaneOperation *operation, LaneValues *result);

static inline PartialNumber number_in_lane(const LaneOperand *operand, size_t lane)
{
    return operand->lanes ? operand->lanes->lane[lane] : operand->everywhere;
}

#endif
