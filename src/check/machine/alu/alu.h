/* The scalar and the vector ALU. The .def tables say what one lane computes from plain values.
 * decode_alu.c and execute.c add all that lies around that: encodings, modifiers and registers. */
#ifndef WAVEFOLD_CHECK_MACHINE_ALU_ALU_H
#define WAVEFOLD_CHECK_MACHINE_ALU_ALU_H

#include "check/machine/state.h"

enum {
    MAX_SOURCES = 4
};

typedef struct ValueType {
    char kind; /* as in a name's suffix: 'b', 'u', 'i' or 'f'; or 'm' for a lane mask; or 0 */
    uint8_t width;
    Format format;
    bool is_pair; /* two values of 16 bits and this format, with a width of 32 */
} ValueType;

/* One lane's computation. */
typedef struct Lane {
    const struct Formula *formula;
    uint32_t mode;
    unsigned number;
    uint64_t x[MAX_SOURCES]; /* extended to 64 bits as their types say */
    double f[MAX_SOURCES];   /* the same as numbers, if the row deals with floats */
    bool flag;               /* SCC before and after, or the lane's bit of a mask result */
} Lane;

enum {
    SETS_SCC = 1 << 0,     /* to the flag */
    TESTS_RESULT = 1 << 1, /* SCC says that it is not zero */
    SUBTRACTS_REVERSED = 1 << 2,
    SHIFTS_REVERSED = 1 << 3,
    ALWAYS_FLUSHES = 1 << 4,  /* denormals of 32 bits, whatever the mode */
    NEVER_FLUSHES = 1 << 5,   /* its sources */
    KEEPS_HIGH_HALF = 1 << 6, /* even on gfx9, where most 16-bit results clear it */
    WRITES_HIGH_HALF = 1 << 7,
    MIXES_PRECISIONS = 1 << 8, /* op_sel_hi marks the sources that are halves */
    SIGNS_BY_NEG = 1 << 9      /* neg_lo marks the sources that are signed */
};

/* `names` are separated by spaces. In them '*' stands for a type, which is a float type if the
 * row is a `real` one and else an integer type, and '#' stands for any type.
 *
 * `signature` is "RESULTS = SOURCES" in the order of the operands. Besides types it may have:
 *   m  a lane mask: as a result the flag, as a source 0 or 1. It is VCC if the text omits it.
 *   d  the old value of the result, which is no operand of its own. */
typedef struct Row {
    const char *names;
    const char *signature;
    unsigned traits;
    uint64_t (*integer)(Lane *lane);
    double (*real)(Lane *lane);
} Row;

/* A row with the types of one name filled in. */
typedef struct Formula {
    const Row *row;
    ValueType result;
    ValueType sources[MAX_SOURCES];
    unsigned source_count;
    bool gives_mask;
    bool accumulates;
    unsigned accumulator; /* which source that is */
    unsigned detail;      /* the relations that satisfy a comparison, a truth table, or signs */
    bool clamps;
    int output_exponent; /* of mul:2, mul:4 and div:2 */
} Formula;

typedef enum RowTable {
    ROWS_VECTOR,
    ROWS_SCALAR,
    ROWS_ATOMIC
} RowTable;

/* formulas.c. `name` lacks its "v_" or "s_". False if no row has it. */
bool machine_find_formula(RowTable table, const char *name, Formula *formula);
ValueType machine_type_named(const char *name);

/* evaluate.c: takes the raw bits of the sources in `lane->x`, and returns those of the result. */
uint64_t machine_evaluate(Lane *lane);

/* Each list ends with a row without names. */
extern const Row machine_vector_rows[], machine_scalar_rows[], machine_atomic_rows[];
extern const Row machine_real_rows[], machine_float_rows[];

/* The relations of a comparison, in the order of its opcodes. */
enum {
    RELATION_LESS = 1,
    RELATION_EQUAL = 2,
    RELATION_GREATER = 4,
    RELATION_UNORDERED = 8
};

/* Which bits of its operand a source takes. Packed math has two halves, and all else one. */
typedef struct Source {
    Operand operand;
    uint8_t offsets[2];
    uint8_t width;
    bool negates[2];
} Source;

typedef enum Filling {
    FILL_ZEROS,
    FILL_SIGN,
    FILL_NOTHING
} Filling;

typedef enum DppKind {
    DPP_NONE,
    DPP_ROWS,
    DPP_EIGHT
} DppKind;

typedef struct Dpp {
    DppKind kind;
    unsigned source;        /* which one is moved */
    int8_t from[MAX_LANES]; /* negative if out of range */
    LaneMask enabled;       /* by row_mask and bank_mask */
    bool gives_zero;        /* for a source that is out of range or inactive */
    bool reads_inactive;
    bool is_fused; /* the instruction does more than move */
} Dpp;

/* What the index in M0 is added to. */
enum {
    INDEXES_FIRST_SOURCE = 1,
    INDEXES_RESULT = 8
};

typedef struct Alu {
    Formula formula;
    Source sources[MAX_SOURCES];
    Operand result;
    uint8_t result_offset;
    uint8_t result_width;
    Filling filling; /* of the register's other bits */
    Operand mask;    /* where the flags go */
    Dpp dpp;
    unsigned relative_operands; /* of movrel: INDEXES_* */
    bool is_scalar;
    bool is_packed;
    bool writes_exec; /* cmpx, saveexec and wrexec */
    bool saves_exec;  /* the result operand gets the old one */
} Alu;

/* execute.c: runs the Alu in `data`, and that of the partner. */
void machine_run_alu(MachineWave *wave, Instruction *instruction);

/* dpp.c. Decoding may find the instruction invalid, and returns false if it is not modelled. */
bool machine_decode_dpp(const Decoding *decoding, Alu *alu);
/* Moves the values, and returns the lanes that still execute. */
LaneMask machine_apply_dpp(MachineWave *wave, const Instruction *instruction, const Dpp *dpp,
                           Lanes values);

#endif
