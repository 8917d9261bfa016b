/* The engine's own state. Rules do not include this. */
#ifndef WAVEFOLD_ENGINE_STATE_H
#define WAVEFOLD_ENGINE_STATE_H

#include "engine/assertions.h"
#include "engine/edit.h"
#include "engine/sites.h"

enum {
    MESSAGE_SIZE = 240
};

/* The rule that is running, and what it has said so far. */
typedef struct Attempt {
    const Rule *rule;
    LLVMValueRef focus;
    Features needs;
    Assumptions assumes;
    const signed char *lane_sources;
    unsigned lane_count;
} Attempt;

struct Edit {
    Rewriter *rw;
    bool open;
    LLVMBuilderRef builder; /* made on first use */
    LLVMValueRef anchor;    /* where the builder goes when it is next asked for, or NULL */
    /* What the builder has inserted lies between these. The first is NULL at a block's start. */
    LLVMValueRef built_after, built_before;
    Map formed;        /* the function's calls that PHASE_FORM built */
    ValueList orphans; /* instructions that lost a use */
    Map live_orphans;  /* those of them not erased since */
    Map built;         /* the function's convergent calls that edits built */
    Map used_callees;  /* functions that lost a call */
};

typedef struct Declaration {
    const Intrinsic *intrinsic;
    LLVMTypeRef type;
    LLVMValueRef function;
} Declaration;

struct Rewriter {
    RewriterView view; /* first, for rewriter.h */
    Memory memory;
    uint64_t rewrites;
    bool repeats_phase;
    bool is_amended;
    Assumptions supposed; /* those of the facts that the user has not made */
    Sites sites;
    Assertions assertions; /* to be added once the rules have run */
    Attempt attempt;
    Edit edit;
    VEC(Declaration) declarations;
    LLVMValueRef small_numbers[16]; /* of type i32; LLVM is slow to look them up */
    Map trapping_functions;         /* those that an assertion may stop, and their callers */
    char message[MESSAGE_SIZE];     /* from describe; empty if there is none */
};

static inline bool is_listening(const Rewriter *rw, wavefold_remark_kind kind)
{
    return (rw->view.settings->remark_kinds & (unsigned)kind) != 0;
}

static inline void start_attempt(Rewriter *rw, const Rule *rule, LLVMValueRef focus)
{
    rw->attempt =
        (Attempt){.rule = rule, .focus = focus, .needs = rule->needs, .assumes = rule->assumes};
    rw->message[0] = '\0';
}

void send_remark(Rewriter *rw, wavefold_remark_kind kind, const char *message);
void send_note(Rewriter *rw, const char *format, ...) PRINTF_LIKE(2);

/* Says which missing need keeps the rule from a rewrite. */
void explain_missing_need(Rewriter *rw);

void finish_edit(Rewriter *rw);

/* Erases the intrinsic declarations that edits left unused, and frees the edit's memory. */
void finish_module_edits(Rewriter *rw);

/* Drops the attributes of a call's argument or result that speak of its value. */
void drop_value_attributes(Facts *facts, LLVMValueRef call, LLVMAttributeIndex at);

#endif
