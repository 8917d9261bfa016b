/* The operation that makes one byte, whether the IR computes it in 8 bits, or wider and in any
 * position, or in an element of a vector. */
#ifndef WAVEFOLD_RULES_BYTES_STEP_H
#define WAVEFOLD_RULES_BYTES_STEP_H

#include "rules/bytes/view.h"

typedef enum ByteOperation {
    BYTE_AND,
    BYTE_OR,
    BYTE_XOR,
    BYTE_SUM,
    BYTE_SATURATED_SUM,
    BYTE_MINIMUM,
    BYTE_MAXIMUM,
    BYTE_AVERAGE_DOWN,
    BYTE_AVERAGE_UP,
    BYTE_DISTANCE,
    BYTE_UNEQUAL, /* comparisons give 0xff or 0; this is the last operation that commutes */
    BYTE_LESS,    /* unsigned: the views flip the signs */
    BYTE_DIFFERENCE,
    BYTE_SATURATED_DIFFERENCE,
    BYTE_ABSOLUTE,
    BYTE_SHIFT_LEFT,
    BYTE_SHIFT_RIGHT,
    BYTE_SELECT /* by a comparison's result */
} ByteOperation;

enum {
    MAX_STEP_OPERANDS = 3
};

/* The byte is (result >> shift & mask) ^ flip. Unless the operation is a select, it is poison if
 * any operand is. */
typedef struct Step {
    ByteOperation operation;
    bool is_signed;
    ByteView operands[MAX_STEP_OPERANDS]; /* those that it lacks are zero */
    int shift;                            /* negative for one to the left */
    uint8_t mask;
    uint8_t flip;
} Step;

static inline bool commutes(ByteOperation operation)
{
    return operation <= BYTE_UNEQUAL;
}

static inline bool is_arithmetic(ByteOperation operation)
{
    return operation > BYTE_XOR;
}

static inline bool is_shift(ByteOperation operation)
{
    return operation == BYTE_SHIFT_LEFT || operation == BYTE_SHIFT_RIGHT;
}

/* For a traced view. False if no operation on bytes is known to give it. */
bool read_step(Facts *facts, ByteView view, Step *step);

#endif
