/* Turns a function's instructions into ops. The files in model/ each decode and execute one
 * family of operations through this interface. */
#ifndef WAVEFOLD_CHECK_DECODE_DECODER_H
#define WAVEFOLD_CHECK_DECODE_DECODER_H

#include "check/running/wave.h"

/* Where a cell was cut from, so that joining the pieces again costs nothing. */
typedef struct Origin {
    Cell whole;
    uint8_t offset;
    bool is_piece;
} Origin;

typedef struct Constant {
    Scalar value;
    unsigned width;
} Constant;

typedef struct Decoder {
    Program *program;
    Function *function;
    LLVMValueRef instruction;
    Block *block;
    unsigned implied_flags; /* fast-math flags from the function's attributes */
    Table values;           /* to Cells */
    Table constant_cells;
    Table whole_wave; /* the instructions that run in inactive lanes too */
    Origin *origins;
    Constant *constants;
    size_t constant_count;
    size_t op_capacity, cell_capacity, origin_capacity, constant_capacity;
    size_t callee_capacity, landmark_capacity;
} Decoder;

/* An instruction or a call being decoded. A model sets `result`. */
typedef struct Operation {
    LLVMValueRef source;
    LLVMOpcode opcode;
    const char *name; /* of the callee */
    Cells *operands;
    unsigned operand_count;
    const Layout *layout; /* of the result */
    Cells result;
} Operation;

/* function.c */
void sim_decode_function(Function *function);
LLVMValueRef sim_incoming_value(LLVMValueRef phi, LLVMBasicBlockRef from);

/* order.c: sets the function's blocks, and returns their numbers with definitions before uses.
 * `numbers` maps a block to its number plus one; `latches[n]` is the latch of header n, or 0. */
unsigned *sim_order_blocks(Function *function, Table *numbers, unsigned **latches, unsigned *count);

/* Whether a terminator can go to its successor `index`, given a constant condition. */
bool sim_edge_is_live(LLVMValueRef terminator, unsigned index);

/* The value that leads a switch to its successor `index`, which is not 0. */
LLVMValueRef sim_case_value(LLVMValueRef terminator, unsigned index);

/* unused_ops.c: removes unused ops, and finds what each cell is used for. */
void sim_finish_ops(Function *function);
/* Whether `condition` asks if the address of a variable in global memory equals null. */
bool sim_is_never_null_test(LLVMValueRef condition);
/* Notes what an instruction tells about its own operands and results. */
void sim_note_usage(Decoder *decoder, const Operation *operation);

/* cells.c. An Op pointer is valid until the next op is emitted. */
Cell sim_new_cell(Decoder *decoder, Usage usage);
Cells sim_new_cells(Decoder *decoder, const Layout *layout);
Cell *sim_cell_array(Decoder *decoder, size_t count);
Cells sim_one_cell(Decoder *decoder, Cell cell);
unsigned sim_cell_width(const Decoder *decoder, Cell cell);
void sim_use_as_float(Decoder *decoder, Cell cell, Format format);
Op *sim_emit(Decoder *decoder, Op model, const Cell *in, unsigned count);
/* Emits an op with one result of `model.width` bits. Without `model.run` it applies
 * `model.lane` and is pure. */
Cell sim_emit_cell(Decoder *decoder, Op model, const Cell *in, unsigned count);
/* Emits an op whose results are the operation's. */
void sim_emit_result(Decoder *decoder, Operation *operation, Op model, const Cell *in,
                     unsigned count);
/* Emits an op with all of the call's operands and results. */
void sim_emit_call(Decoder *decoder, Operation *call, Op model);
/* Emits `model` for each element of the result, on the first `count` operands. Widths and
 * formats come from the types. */
void sim_emit_elementwise(Decoder *decoder, Operation *operation, Op model, unsigned count);
/* Folds the cells with a binary `model`, from the left, into the result. */
void sim_emit_reduction(Decoder *decoder, Operation *operation, Op model, Cells cells);
/* All cells of operands `first` to `end - 1`. */
Cells sim_join_operands(Decoder *decoder, const Operation *operation, unsigned first, unsigned end);
/* Bits `offset` to `offset + width - 1` of the cells laid end to end, with zeros outside. */
Cell sim_bit_field(Decoder *decoder, Cells from, int64_t offset, unsigned width);
/* Cells of `layout` that hold the bits of `from`, starting at `offset`. */
Cells sim_regroup(Decoder *decoder, Cells from, int64_t offset, const Layout *layout);
/* The run will stop here as undecided. Always true. */
bool sim_unmodelled(Decoder *decoder, Operation *operation, const char *what);

Usage sim_operand_usage(Decoder *decoder, const Operation *operation, unsigned index);
/* Whether an operand is a scalar integer constant of at most 64 bits. */
bool sim_is_immediate(const Operation *operation, unsigned index);
/* Its value, or 0 if it is not. */
uint64_t sim_immediate(const Operation *operation, unsigned index);
/* The instruction's fast-math flags and those that its function implies. */
uint16_t sim_fast_math_flags(const Decoder *decoder, LLVMValueRef instruction);
LLVMValueRef sim_metadata(LLVMValueRef instruction, const char *kind);

/* constants.c */
void sim_place_variables(Program *program);
Cells sim_cells_of(Decoder *decoder, LLVMValueRef value);
Cell sim_constant_cell(Decoder *decoder, Scalar value, unsigned width);
void sim_build_constants(Decoder *decoder);
uint64_t sim_cast_address(uint64_t address, unsigned from, unsigned to);
/* Steps a getelementptr to its operand `index`, from 1. Returns the bytes that one unit of
 * the operand adds; a struct member's offset goes to `offset` instead. */
uint64_t sim_index_stride(const Program *program, LLVMValueRef gep, unsigned index,
                          LLVMTypeRef *type, uint64_t *offset);

/* variables.c */
void sim_find_variable_users(const Program *program, size_t slot);

/* poison_claims.c */
typedef struct Limits {
    bool has_range;
    uint64_t low, high; /* half-open, and may wrap */
    unsigned excluded_classes;
    bool is_nonnull;
    bool is_noundef;
    uint64_t dereferenceable; /* bytes */
    uint64_t stated_alignment;
} Limits;

/* `holder` is a function or a call, and `index` as in LLVMGetEnumAttributeAtIndex. */
LLVMAttributeRef sim_attribute(LLVMValueRef holder, unsigned index, const char *name);
Limits sim_limits_of(Program *program, LLVMValueRef holder, unsigned index, LLVMTypeRef type);
/* Returns `cells`, turned to poison where they break the limits. */
Cells sim_apply_limits(Decoder *decoder, Cells cells, LLVMTypeRef type, Limits limits);
Cells sim_apply_metadata(Decoder *decoder, Cells cells, LLVMValueRef instruction);
/* Applies nnan, ninf and nsz to a value that an instruction only passes on. */
Cells sim_apply_fast_math(Decoder *decoder, Cells cells, LLVMTypeRef type, unsigned flags);
/* The bits of `memory` that both a call and its callee allow. */
uint64_t sim_stated_effects(LLVMValueRef call);
/* Whether a call, or else its callee, is declared to touch no memory. */
bool sim_touches_no_memory(LLVMValueRef call);

/* pointer_claims.c: what attributes, and the flags of a decoded getelementptr, claim of memory. */
void sim_emit_pointer_claims(Decoder *decoder, Cells cells, LLVMTypeRef type, Limits limits);
void sim_emit_address_claims(Decoder *decoder, const Operation *gep);

/* calls.c */
void sim_decode_call(Decoder *decoder, Operation *call);
/* Whether `name` is `base`, perhaps followed by type suffixes. */
bool sim_name_is(const char *name, const char *base);
bool sim_is_type_suffix(const char *text);

/* The models. Each returns false if the operation is not one of its own. For the amdgcn
 * families `name` lacks "llvm.amdgcn.", and for the generic ones "llvm.". */
bool sim_decode_move(Decoder *decoder, Operation *operation);
bool sim_decode_integer(Decoder *decoder, Operation *operation);
bool sim_decode_integer_call(Decoder *decoder, Operation *call);
bool sim_decode_float(Decoder *decoder, Operation *operation);
bool sim_decode_float_call(Decoder *decoder, Operation *call);
bool sim_decode_memory(Decoder *decoder, Operation *operation);
bool sim_decode_memory_call(Decoder *decoder, Operation *call);
bool sim_decode_hardware_math(Decoder *decoder, Operation *call);
bool sim_decode_dot(Decoder *decoder, Operation *call);
bool sim_decode_frexp(Decoder *decoder, Operation *call);
bool sim_decode_transpose(Decoder *decoder, Operation *call);
bool sim_decode_shuffle(Decoder *decoder, Operation *call);
bool sim_decode_vote(Decoder *decoder, Operation *call);
bool sim_decode_image(Decoder *decoder, Operation *call);
bool sim_decode_buffer(Decoder *decoder, Operation *call);
bool machine_decode_buffer_call(Decoder *decoder, Operation *call);
bool sim_decode_system(Decoder *decoder, Operation *call);
bool sim_decode_intel(Decoder *decoder, Operation *call);
bool sim_decode_matrix(Decoder *decoder, Operation *call);
bool sim_decode_whole_wave(Decoder *decoder, Operation *call);
void sim_find_whole_wave_code(Decoder *decoder);
void sim_decode_poll(Decoder *decoder, const Operation *load);
void sim_decode_intrusion(Decoder *decoder, const Operation *exchange);
void sim_decode_assembly(Decoder *decoder, Operation *call);
void sim_decode_opaque(Decoder *decoder, Operation *call);

/* Pieces that several models share. */
/* A hash of the ordering and the scope of a fence or an atomic access, or 0 if it has none. */
uint64_t sim_ordering_of(LLVMValueRef instruction);
LLVMAtomicOrdering sim_strongest_ordering(LLVMValueRef instruction);
/* Emits what makes the instruction's ordering, if it has one, noticed. */
void sim_emit_ordering(Decoder *decoder, LLVMValueRef instruction);
/* Emits what excuses an access that breaks offset32. Any other operation gets nothing. */
void sim_emit_offset_limits(Decoder *decoder, const Operation *access);
uint16_t sim_integer_flags(LLVMValueRef source);
Op sim_integer_comparison(unsigned predicate);
/* The binary operation that a reduction or an atomic names, such as "add" or "umax". */
bool sim_integer_combiner(const char *name, Op *model);
bool sim_float_combiner(const char *name, Op *model);
Op sim_float_comparison(unsigned predicate, unsigned flags);
Op sim_class_test(void);
/* Excuses the run if its launch breaks that assumption. */
void sim_check_wave_aligned(Wave *wave, const Op *op);
bool sim_is_uniform(const Wave *wave, const Register *value);
Cell sim_emit_select(Decoder *decoder, Cell condition, Cell if_true, Cell if_false);
/* The outside world sees the call happen, with these cells. */
void sim_emit_event(Decoder *decoder, const Operation *call, Cells operands);
void sim_emit_event_of_kind(Decoder *decoder, uint64_t kind, Cells operands);
/* The call's result is an arbitrary function of `operands`, which `identity` chooses. */
void sim_emit_opaque(Decoder *decoder, Operation *call, Cells operands, uint64_t identity,
                     bool crosses_lanes);
void sim_emit_barrier(Decoder *decoder);
/* A plain load of a value of `layout`. */
Cells sim_emit_load(Decoder *decoder, Cell pointer, unsigned address_space, const Layout *layout);
/* A hash of the callee's name without its type suffixes. */
uint64_t sim_callee_hash(const Operation *call);

/* describe.c: prints `op->in`, which has the Layout `op->data`, for each lane. */
void sim_run_trace(Wave *wave, const Op *op);

#endif
