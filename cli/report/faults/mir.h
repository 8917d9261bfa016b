/* Reads the machine IR that llc prints after a pass, as far as cross-lane moves need it. */
#ifndef WAVEFOLD_CLI_REPORT_FAULTS_MIR_H
#define WAVEFOLD_CLI_REPORT_FAULTS_MIR_H

#include "support/memory.h"
#include "support/text.h"

#define NO_RESULT UINT64_MAX

/* All texts point into llc's output. */
typedef struct MirInstruction {
    uint64_t result; /* the number of the virtual register that it defines, or NO_RESULT */
    uint64_t block;
    Text opcode;
    Text operands;
} MirInstruction;

typedef struct MirBlock {
    uint64_t number;
    Text predecessors;
    bool widens_exec;  /* at its start, where divergent paths join */
    bool changes_exec; /* anywhere else */
} MirBlock;

typedef struct MirFunction {
    Text name;
    Text pass; /* after which it was printed */
    bool is_ssa;
    VEC(MirBlock) blocks;
    VEC(MirInstruction) instructions;
} MirFunction;

/* Reads the next function that -print-changed wrote to `*log`, and moves past it. False if there
 * is none. Call free_mir_function after true. */
bool read_mir_function(const char **log, MirFunction *function);
void free_mir_function(MirFunction *function);

/* NULL if no instruction defines that register. */
const MirInstruction *mir_definition(const MirFunction *function, uint64_t result);

/* Takes operands off `operands` up to the next virtual register that is not tied to the result,
 * and gives it without flags and class, as in "%7.sub0". */
bool take_mir_source(Text *operands, Text *source);

/* Whether anything but dead copies reads the part `subregister`, such as "sub1", of a register, or
 * for "" any part. */
bool is_part_read(const MirFunction *function, uint64_t result, Text subregister);

/* Whether a move between the two blocks may change the lanes that run it. */
bool active_lanes_may_differ(const MirFunction *function, uint64_t block, uint64_t other);

/* The position of `part` in `text`, or NULL. */
const char *find_in_text(Text text, const char *part);
bool are_equal_texts(Text a, Text b);

#endif
