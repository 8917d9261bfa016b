/* A module decoded for execution.
 *
 * Every value is flattened into cells of at most 64 bits, and a cell is one register with
 * a value for each lane. Instructions that only rename or regroup cells, such as most
 * bitcasts and extractelement, cost nothing at run time. The rest become ops, each with the
 * function that executes it on a wave. */
#ifndef WAVEFOLD_CHECK_RUNNING_PROGRAM_H
#define WAVEFOLD_CHECK_RUNNING_PROGRAM_H

#include "check/running/environment.h"
#include "check/support/floats.h"
#include "check/support/sparse_memory.h"

#include <llvm-c/Target.h>

typedef struct Wave Wave;
typedef struct Op Op;

/* An index into a frame's registers or, with CELL_CONSTANT, into its function's constants. */
typedef uint32_t Cell;
#define CELL_CONSTANT UINT32_C(0x80000000)

typedef struct Cells {
    const Cell *at;
    unsigned count;
} Cells;

typedef struct Register {
    LaneMask poison;
    LaneMask hazy; /* the lanes whose `unknown` is valid and not zero */
    uint64_t bits[MAX_LANES];
    uint64_t unknown[MAX_LANES];
} Register;

/* A cell's width and what the code uses it for, which guides the invention of inputs. */
typedef struct Usage {
    uint8_t width;
    uint8_t format;
    bool is_pointer;
    uint8_t address_space;
    uint8_t shifted_width; /* if it is the amount of a shift, which gives poison from there on */
    bool bounds_loop;
    bool becomes_pointer; /* an integer, by inttoptr */
    bool meets_null;      /* a pointer that is compared with it */
    bool is_setting;      /* loaded from constant memory, where sizes and flags are */
} Usage;

/* One cell of a type. */
typedef struct Field {
    Usage usage;
    uint32_t offset; /* in memory, in bytes */
} Field;

typedef struct Layout {
    const Field *fields;
    unsigned count;
    bool is_addressable; /* false if fields share bytes, as in <8 x i1> */
} Layout;

/* The low bits are LLVM's fast-math flags. */
enum {
    OP_REASSOC = LLVMFastMathAllowReassoc,
    OP_NO_NANS = LLVMFastMathNoNaNs,
    OP_NO_INFS = LLVMFastMathNoInfs,
    OP_NO_SIGNED_ZEROS = LLVMFastMathNoSignedZeros,
    OP_RECIPROCAL = LLVMFastMathAllowReciprocal,
    OP_CONTRACT = LLVMFastMathAllowContract,
    OP_APPROXIMATE = LLVMFastMathApproxFunc,
    OP_NO_SIGNED_WRAP = 1 << 7,
    OP_NO_UNSIGNED_WRAP = 1 << 8,
    OP_EXACT = 1 << 9,    /* also disjoint, nneg and samesign */
    OP_PARTIAL = 1 << 10, /* some operands give poison whatever the flags */
    OP_INEXACT = 1 << 11, /* other roundings of the result are allowed */
    OP_PURE = 1 << 12,    /* may be left out when nothing uses its result */
    OP_MOVES = 1 << 13,   /* its result is one of its operands, perhaps of another lane */
    OP_VOLATILE = 1 << 14,
    OP_INVARIANT = 1 << 15 /* promises that nothing has written what it reads */
};

/* How unknown operand bits reach the result of a LaneFunction. */
typedef enum Spread {
    SPREAD_ANYWHERE,
    SPREAD_BITWISE, /* each result bit depends on one bit of each operand */
    SPREAD_SHIFT,   /* bitwise in the first operand */
    SPREAD_UPWARD,  /* a result bit depends on no higher operand bit */
    SPREAD_FLOAT    /* a NaN's sign and payload do not matter */
} Spread;

typedef void (*OpFunction)(Wave *wave, const Op *op);
typedef Scalar (*LaneFunction)(Wave *wave, const Op *op, const uint64_t *x);

struct Op {
    OpFunction run;
    LaneFunction lane; /* for sim_run_lanes */
    const Cell *in;
    const void *data;
    uint64_t detail; /* a predicate, a control word, an offset */
    LLVMValueRef source;
    const char *listing; /* in place of `source`, if it stands for a machine instruction */
    Cell out;            /* the first of `out_count` consecutive cells */
    uint32_t policy;     /* of an access: its cache policy, or its atomic ordering and scope */
    uint16_t in_count;
    uint16_t out_count;
    uint16_t flags;
    uint8_t width; /* of the result */
    uint8_t in_width;
    uint8_t format;
    uint8_t in_format;
    uint8_t float_inputs; /* how many leading operands have `in_format` */
    uint8_t spread;
    uint8_t alignment; /* the logarithm of what an access claims */
    bool is_atomic;
    bool is_unclobbered; /* a load that promises to follow no store to its place */
    bool is_whole_wave;  /* it runs in inactive lanes too */
};

typedef struct Edge {
    uint64_t value;    /* of the condition; the first edge is the default */
    unsigned target;   /* a block */
    unsigned first_op; /* the copies into the target's phis */
    unsigned op_count;
} Edge;

enum {
    EVIDENCE_AGREED = 1,
    EVIDENCE_AGREED_ANYWAY = 2, /* although BEFORE allowed anything */
    EVIDENCE_EXCUSED = 4        /* they disagreed, but BEFORE allowed anything */
};

/* Code that a run may or may not take: a block, another round of a loop, or an arm of a select. */
typedef struct Way {
    unsigned agreements; /* of the trials that reached it */
    bool is_changed;     /* the other module has no such code */
    bool is_reached;     /* in the last run */
    uint8_t evidence;    /* what the trials that reached it found */
} Way;

/* Blocks are in the order of execution: a wave always runs the first block that has lanes
 * waiting. A loop's blocks are adjacent and end with a latch, which has no source and
 * collects the lanes that go round again. So lanes rejoin as early as they can. */
typedef struct Block {
    LLVMBasicBlockRef source;
    unsigned first_op; /* in a latch, the loop's header block */
    unsigned shuffles;
    Way way;
} Block;

/* A `select`. Its first arm is taken where the condition holds. */
typedef struct Choice {
    LLVMValueRef source;
    Way arms[2];
    struct Choice *next; /* in its function */
} Choice;

typedef struct Function {
    struct Program *program;
    LLVMValueRef source;
    bool is_decoded;
    const char *failure; /* why it cannot be run */
    FloatMode mode;
    unsigned assumptions;
    Op *ops;
    size_t op_count;
    Block *blocks;
    unsigned block_count;
    Choice *choices;
    Usage *cells; /* the parameters come first */
    size_t cell_count;
    size_t parameter_cells;
    Register *constants;
    struct Function **callees;
    size_t callee_count;
    uint64_t *landmarks; /* integers that the code compares with */
    size_t landmark_count;
    uint64_t stated_implicit_bytes; /* the most that a `dereferenceable` claims */
    bool has_policies; /* loads with a cache policy, or values computed in whole quads */
    bool has_barrier;
    bool uses_workgroup; /* ids, sizes or LDS */
    bool reassociates;
    bool has_atomics;
    bool tests_null;
} Function;

typedef struct Variable {
    LLVMValueRef source;
    uint64_t size;       /* 0 if unknown */
    bool is_initialized; /* its contents are in `Program.initializers` */
    bool is_undefined;
    bool is_unreadable; /* its initializer is not modelled */
    bool is_constant;
    bool is_internal;
    bool may_be_read; /* by any code, as BEFORE has it */
    bool may_be_written;
    bool has_several_users; /* more than one function can reach it */
} Variable;

typedef struct Program {
    LLVMModuleRef module;
    /* The module whose variables' addresses and whose assumptions this one shares. */
    const struct Program *reference;
    const wavefold_options *options;
    unsigned block[3]; /* of every launch, if the user gave one */
    /* Track everything that the code is allowed to do, as BEFORE needs, not only one
     * possible execution. */
    bool is_loose;
    bool traces;
    bool ignores_assumptions;
    /* Its runs are compared with machine code, so buffers are plain memory, and nothing outside
     * the workgroup writes to it. */
    bool matches_machine;
    LLVMTargetDataRef data_layout;
    LLVMModuleRef scratch;
    Pool pool;
    Table layouts;
    Table ranges;
    Table hashes;
    Table function_table;
    Function **functions;
    size_t function_count;
    size_t function_capacity;
    Table variable_slots;
    Variable *variables; /* by slot */
    size_t variable_count;
    Words initializers;
} Program;

/* The address map. Each object has a slot of its own, so that an address names its object. */
#define GLOBAL_SLOT_SHIFT 32
#define LOCAL_SLOT_SHIFT 20 /* LDS and private memory */
#define ARGUMENT_BASE UINT64_C(0x100000000000)
#define INVENTED_BASE UINT64_C(0x200000000000)
#define DISPATCH_BASE UINT64_C(0x300000000000)
#define IMPLICIT_BASE UINT64_C(0x310000000000)
#define SYSTEM_BASE UINT64_C(0x320000000000)
#define KERNARG_BASE (SYSTEM_BASE + (UINT64_C(1) << GLOBAL_SLOT_SHIFT))
#define VARIABLE_BASE UINT64_C(0x400000000000)
#define LDS_APERTURE UINT64_C(0x500000000000)
#define PRIVATE_APERTURE UINT64_C(0x600000000000)
#define LOCAL_ARGUMENT_BASE UINT64_C(0x80000000)

enum {
    MAX_LOCAL_SLOTS = 2000,
    ADDRESS_FLAT = 0,
    ADDRESS_GLOBAL = 1,
    ADDRESS_REGION = 2,
    ADDRESS_LDS = 3,
    ADDRESS_CONSTANT = 4,
    ADDRESS_PRIVATE = 5,
    ADDRESS_CONSTANT_32 = 6,
    ADDRESS_BUFFER_FAT = 7
};

/* `reference` is NULL for the first of two modules. */
void sim_program_init(Program *program, LLVMModuleRef module, const Program *reference,
                      const wavefold_options *options);
void sim_program_free(Program *program);

/* The record of a function, which may not be decoded yet. */
Function *sim_function(Program *program, LLVMValueRef source);

/* The function of the other module that has the same name, or the same place among those
 * without a name. NULL if it defines none. */
LLVMValueRef sim_counterpart(LLVMValueRef function, LLVMModuleRef other);

/* A function, first, and all that it may call, decoded. The caller frees `at`. */
typedef struct Closure {
    Function **at;
    size_t count;
} Closure;

Closure sim_closure(Program *program, LLVMValueRef source);

/* Every function that the module defines. */
Closure sim_all_functions(Program *program);

/* Without the functions that only a chain of more than `depth` functions leads to. */
Closure sim_closure_within(Program *program, LLVMValueRef source, size_t depth);

/* NULL if the type is too large or has no fixed size. */
const Layout *sim_layout(Program *program, LLVMTypeRef type);

const char *sim_name(LLVMValueRef value);

/* The next in its function, or NULL. */
LLVMValueRef sim_next_instruction(LLVMValueRef instruction);

#define FOR_EACH_INSTRUCTION(at, function)                                                         \
    for (LLVMValueRef at = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)); at;          \
         (at) = sim_next_instruction(at))

#endif
