/* A rule: a name, the calls or instructions that it applies to, what it needs, and a function.
 *
 * The laws, which the engine keeps wherever it can:
 *  - A rule changes nothing until its match is certain. It gets the means to, an Edit, only from
 *    begin_edit, which checks the rule's needs and the rewrite limit.
 *  - The output verifies, and compiles wherever the input did.
 *  - Volatile accesses never reach a rule. Under strictfp nothing that could raise or round
 *    is folded. A convergent call never moves to where other lanes are active.
 *  - No result depends on addresses or on the order of uses.
 *  - A rule goes in the direction of its Phase, and no phase goes against another. So rewriting
 *    ends, and since it ends with a round without a change, a second run changes nothing. Should
 *    two rules fight all the same, the engine stops after MAX_ROUNDS and says so in a note.
 */
#ifndef WAVEFOLD_ENGINE_RULE_H
#define WAVEFOLD_ENGINE_RULE_H

#include "analysis/facts.h"

typedef struct Rewriter Rewriter;

typedef struct Call {
    LLVMValueRef value;
    const Intrinsic *intrinsic;
} Call;

typedef enum Outcome {
    UNCHANGED,
    CHANGED
} Outcome;

/* A round takes a function through each phase in turn. Each says what its rewrites lower. */
typedef enum Phase {
    /* Simpler calls, from their operands alone: fewer operands, narrower or constant ones, a source
     * nearer to its origin, or ordinary instructions in place of the call. */
    PHASE_FOLD,
    /* A whole reduction or scan at a lower cost, before its moves are selected singly. */
    PHASE_IDIOMS,
    /* A lane map at a lower cost, which may take more calls. */
    PHASE_SHUFFLES,
    /* Fewer elements. These rules add no use to an unused element. */
    PHASE_CHANNELS,
    /* Fewer bits in each element, once the channels are settled. */
    PHASE_NARROW,
    /* Fewer loads executed, by merging them or by putting them under a condition. */
    PHASE_MERGE,
    /* One call in place of several ordinary instructions. See `Rule.expands`. */
    PHASE_FORM,
    /* Less work for the vector unit, which the scalar unit takes over. It runs only in a round in
     * which nothing else changed. */
    PHASE_SCALAR,
    /* Fewer places at which the back end can go wrong or miss an instruction, each mended once. It
     * runs only in a round in which nothing else changed. */
    PHASE_FINISH,
    PHASE_COUNT
} Phase;

enum {
    MAX_ROUNDS = 32 /* for one function */
};

/* A set of the opcodes other than terminators. */
typedef uint64_t Opcodes;
#define OPCODE(name) ((Opcodes)1 << (LLVM##name - LLVMAdd))

static inline Opcodes opcode_bit(LLVMOpcode opcode)
{
    unsigned place = (unsigned)opcode - LLVMAdd;
    return place < 64 ? (Opcodes)1 << place : 0;
}

typedef uint32_t TypeKinds;
#define TYPE_KIND(name) ((TypeKinds)1 << LLVM##name##TypeKind)

typedef struct Rule {
    wavefold_rule_info info;
    Families families;
    /* For a rule on instructions that have no family. OPCODE(Call) covers the other calls. */
    Opcodes opcodes;
    /* With `opcodes`: a quick look at the instruction and its operands, which rules out nearly
     * all. Of the facts it may use only intrinsic_of and the assumptions, since the target is not
     * known yet. */
    bool (*is_candidate)(Facts *facts, LLVMValueRef instruction);
    TypeKinds results; /* optional with `opcodes`: only those of these types can be candidates */
    Phase phase;
    /* It turns a call into several ordinary instructions, and so never gets one that PHASE_FORM
     * built. Yet the next run will: a rule of that phase must build none that this one takes. */
    bool expands;
    Features needs;
    Assumptions assumes;    /* for every rewrite */
    Assumptions may_assume; /* for some: see rely_on */
    /* One of the three is set, or the first two. apply_to_function runs once in a phase, on all the
     * function's calls of these families, or its candidates, in program order, for rules that group
     * them. Its edits may erase calls that are still in the array: see is_erased. */
    Outcome (*apply)(Rewriter *rw, const Call *call);
    Outcome (*apply_to_instruction)(Rewriter *rw, LLVMValueRef instruction);
    void (*apply_to_function)(Rewriter *rw, const Call *calls, size_t count);
    /* Optional. It completes the rewrites of other rules, so it runs on every function in which
     * they built a convergent call: even if this rule is disabled, the limit is reached or memory
     * has run out. See begin_amendment. */
    void (*amend)(Rewriter *rw);
} Rule;

static inline LLVMValueRef argument(const Call *call, unsigned position)
{
    return LLVMGetOperand(call->value, position);
}

static inline bool has_operand(const Call *call, Role role)
{
    return has_role(call->intrinsic, role);
}

static inline unsigned position_of(const Call *call, Role role)
{
    return role_position(call->intrinsic, role);
}

static inline LLVMValueRef operand(const Call *call, Role role)
{
    return argument(call, position_of(call, role));
}

/* For an operand that the verifier requires to be constant. */
static inline uint64_t immediate(const Call *call, Role role)
{
    return LLVMConstIntGetZExtValue(operand(call, role));
}

static inline LLVMTypeRef result_type(const Call *call)
{
    return LLVMTypeOf(call->value);
}

#endif
