/* A rule: a name, the calls it applies to, what it needs, and a function.
 *
 * The laws, which the engine keeps wherever it can:
 *  - A rule changes nothing until its match is certain. It gets the means to, an Edit, only from
 *    begin_edit, which checks the rule's needs and the rewrite limit.
 *  - The output verifies, and compiles wherever the input did.
 *  - Volatile accesses never reach a rule. Under strictfp nothing that could raise or round
 *    is folded. A convergent call never moves to where other lanes are active.
 *  - No result depends on addresses or on the order of uses.
 *  - Every rewrite lowers a cost that no rule raises: the number of calls, their operands,
 *    the bits they move, or the depth of a lane operation's source. So folding ends, and since
 *    the engine stops only after a round without a change, a second run changes nothing.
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

/* A round takes every call of a function through each phase in turn. */
typedef enum Phase {
    PHASE_FOLD,     /* from a call's operands alone */
    PHASE_IDIOMS,   /* several lane operations as one, before they are selected singly */
    PHASE_SHUFFLES, /* lane maps and used lanes */
    PHASE_CHANNELS, /* demanded elements; these rules add no use to an unused element */
    PHASE_NARROW,   /* 16-bit data, once the channels are settled */
    PHASE_MERGE,    /* groups of loads, and changes to control flow */
    PHASE_FINISH,   /* only in a round in which nothing else changed */
    PHASE_COUNT
} Phase;

typedef struct Rule {
    wavefold_rule_info info;
    Phase phase;
    Families families;
    Features needs;
    Assumptions assumes;    /* for every rewrite */
    Assumptions may_assume; /* for some: see rely_on */
    /* One of the two is set. apply_to_function runs once in a phase, on all the function's calls
     * of these families in program order, for rules that group calls. Its edits may erase calls
     * that are still in the array: see is_pending. */
    Outcome (*apply)(Rewriter *rw, const Call *call);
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
