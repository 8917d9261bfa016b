/* A decoded load, store or atomic. */
#ifndef WAVEFOLD_CHECK_MACHINE_ACCESS_H
#define WAVEFOLD_CHECK_MACHINE_ACCESS_H

#include "check/machine/alu/alu.h"

typedef enum Direction {
    DIRECTION_LOAD,
    DIRECTION_STORE,
    DIRECTION_UPDATE
} Direction;

/* An operand that the instruction lacks is the constant zero. */
typedef struct Access {
    Direction direction;
    Segment segment;
    bool is_scalar;
    unsigned size; /* in bytes, at each address */
    bool extends_sign;
    bool is_half;           /* d16: it takes half of a register */
    bool is_upper_half;     /* d16_hi */
    unsigned address_count; /* 2 for ds_read2 and the like */
    uint64_t offsets[2];
    Operand vector_address;
    Operand scalar_address;
    Operand descriptor; /* of a buffer */
    Operand index;
    Operand result;
    Operand data[2];           /* for each address; or an atomic's first and second */
    unsigned transposed_width; /* of the elements of ds_read_b64_tr, or 0 */
    Formula update;
    bool is_packed; /* the update applies to each half */
} Access;

void machine_run_access(MachineWave *wave, Instruction *instruction);

#endif
