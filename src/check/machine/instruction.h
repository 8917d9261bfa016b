/* A machine instruction, as read from the disassembler's text. */
#ifndef WAVEFOLD_CHECK_MACHINE_INSTRUCTION_H
#define WAVEFOLD_CHECK_MACHINE_INSTRUCTION_H

#include "check/machine/object.h"

/* Register numbers. The scalar ones are those of gfx11's encoding. */
enum {
    FLAT_SCRATCH = 102, /* before gfx10, which has ordinary registers there */
    VCC = 106,
    FIRST_TTMP = 108,
    M0 = 125,
    EXEC = 126,
    SCALAR_REGISTERS = 128,
    FIRST_AGPR = 256,
    VECTOR_REGISTERS = 512
};

enum {
    MAX_OPERANDS = 6
};

typedef enum OperandKind {
    OPERAND_INTEGER, /* also `off` and `null`, which read as zero and ignore writes */
    OPERAND_REAL,
    OPERAND_SCALAR,
    OPERAND_VECTOR,
    OPERAND_SCC
} OperandKind;

typedef struct Operand {
    OperandKind kind;
    unsigned number; /* of the first register */
    unsigned count;  /* of registers */
    uint64_t bits;
    double real;
    bool is_literal; /* a constant in a word of its own */
    bool is_high;    /* v1.h */
    bool negates;
    bool is_absolute;
    bool extends_sign;
} Operand;

typedef enum InstructionKind {
    KIND_SCALAR_ALU,
    KIND_VECTOR_ALU,
    KIND_MATRIX,
    KIND_REGISTER_SHUFFLE,
    KIND_LDS_SHUFFLE,
    KIND_LDS,
    KIND_SCALAR_MEMORY,
    KIND_VECTOR_MEMORY,
    KIND_BRANCH,
    KIND_BARRIER,
    KIND_TIMING,
    INSTRUCTION_KINDS
} InstructionKind;

typedef struct MachineWave MachineWave;
typedef struct Instruction Instruction;
typedef void (*Semantics)(MachineWave *wave, Instruction *instruction);

struct Instruction {
    Op op; /* stands for it in outcomes and incidents, and holds its text */
    uint64_t address;
    unsigned size;
    uint16_t immediate; /* the low half of its first word */
    Instruction *next;  /* NULL at the end of its section */

    /* Set by machine_parse. */
    const char *name; /* without _e32, _e64, _dpp or _sdwa */
    const char *modifiers;
    Operand *operands;
    unsigned operand_count;
    Instruction *partner; /* the second half of a dual issue */
    bool is_understood;   /* all its operands and modifiers are */

    /* Set by machine_decode. */
    Semantics run;
    InstructionKind kind;
    const void *data;
    const Operand *result; /* the register that a trace shows, or NULL */
    bool is_invalid;       /* the processor has no such instruction */
    bool is_atomic;

    const Instruction *suspect; /* for a store, as of its last execution */
};

/* What a family of instructions needs in order to decode one. */
typedef struct Decoding {
    Object *object;
    Processor processor;
    Instruction *instruction;
} Decoding;

/* disassembly.c: fills `object->instructions`. Returns NULL, or the cause of a failure. */
const char *machine_read_listing(Object *object);

static inline Instruction *instruction_at(const Object *object, uint64_t address)
{
    return sim_table_get(&object->instructions, address).pointer;
}

/* syntax.c */
void machine_parse(Object *object, Instruction *instruction);
/* What follows "name:", or "" for a bare modifier. NULL if the instruction lacks it. */
const char *machine_modifier(const Instruction *instruction, const char *name);
uint64_t machine_modifier_number(const Instruction *instruction, const char *name,
                                 uint64_t otherwise);
/* A list such as [1,0,3,2], with `width` bits for each item and the first item lowest. */
unsigned machine_modifier_list(const Instruction *instruction, const char *name, unsigned width,
                               unsigned otherwise);
/* Whether `word` is one of `words`, which spaces separate. A final '*' matches any ending. */
bool machine_is_among(const char *word, const char *words);
/* A copy of `name` without its first `part`, or NULL if it has none. */
const char *machine_without(Pool *pool, const char *name, const char *part);

/* decode.c: gives the instruction its semantics, unless it has them already. */
void machine_decode(Object *object, Processor processor, Instruction *instruction);

/* The families. Each returns false if the instruction is not one of its own. */
bool machine_decode_control(const Decoding *decoding);
bool machine_decode_shuffle(const Decoding *decoding);
bool machine_decode_access(const Decoding *decoding);
bool machine_decode_matrix(const Decoding *decoding);
bool machine_decode_alu(const Decoding *decoding);

#endif
