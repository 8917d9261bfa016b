/* What is known about the function being optimized. Every analysis takes a Facts, computes
 * lazily, and either caches here or works within a fixed budget, so that no query is quadratic. */
#ifndef WAVEFOLD_ANALYSIS_FACTS_H
#define WAVEFOLD_ANALYSIS_FACTS_H

#include "analysis/demand.h"
#include "analysis/float_mode.h"
#include "analysis/joins.h"
#include "analysis/lanes/cache.h"
#include "analysis/uniformity.h"
#include "analysis/varying.h"
#include "analysis/workgroup.h"
#include "ir/annotations.h"
#include "ir/attributes.h"
#include "ir/range.h"
#include "ir/values.h"
#include "support/map.h"
#include "target/assumption.h"
#include "target/backend.h"
#include "target/intrinsic.h"
#include "target/processor.h"

typedef struct RememberedBits RememberedBits;

typedef struct Facts {
    /* For the whole module. */
    Memory *memory;
    LLVMModuleRef module;
    LLVMContextRef context;
    AttributeKinds attribute_kinds;
    Map descriptors; /* callee -> const Intrinsic *, which may be NULL */
    Map table_bytes; /* global -> what table_bytes.c found in it */
    RangeCache ranges;
    LaneCache lanes;
    Annotations annotations;
    /* A counter that goes up whenever the IR is about to change. A cache stores it with an answer,
     * outside any edit, and trusts that answer while the counter is the same. */
    uint64_t edition;
    uint64_t edition_of_caches; /* a phase without an edit hands its caches on to the next */
    bool is_editing;
    RememberedBits *remembered_bits;
    unsigned oldest_llvm; /* of the one that runs, and the one that will compile the output */

    /* For one function. */
    LLVMValueRef function;
    Target target;
    Faults faults; /* of the back end, for that target */
    Assumptions assumptions;
    DemandCache demand;
    Workgroup workgroup;
    DenormalModes denormals;
    Cfg cfg;
    Joins joins;
    UniformityCache uniformity;
    VaryingCache estimated_varying; /* outlives the edits of a phase, so only costs may use it */
} Facts;

const Intrinsic *describe_new_callee(Facts *facts, LLVMValueRef callee);

/* The descriptor of the function that `call` calls, or NULL. */
static inline const Intrinsic *intrinsic_called(Facts *facts, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    const MapValue *known = map_find(&facts->descriptors, callee);
    return known ? known->constant : describe_new_callee(facts, callee);
}

/* The same for any value: NULL unless it is a call. */
static inline const Intrinsic *intrinsic_of(Facts *facts, LLVMValueRef value)
{
    return LLVMIsACallInst(value) ? intrinsic_called(facts, value) : NULL;
}

static inline IntrinsicId intrinsic_id_of(Facts *facts, LLVMValueRef value)
{
    const Intrinsic *intrinsic = intrinsic_of(facts, value);
    return intrinsic ? (IntrinsicId)intrinsic->id : INTR_NONE;
}

static inline bool function_has(Facts *facts, AttributeName name)
{
    return declared_attribute(&facts->attribute_kinds, facts->function, ON_FUNCTION, name) != NULL;
}

static inline bool call_has(Facts *facts, LLVMValueRef call, LLVMAttributeIndex at,
                            AttributeName name)
{
    return call_attribute(&facts->attribute_kinds, call, at, name) != NULL;
}

/* The engine calls these, and each tells every cache. */
static inline void facts_begin_edit(Facts *facts)
{
    facts->edition++;
    facts->is_editing = true;
}

static inline void facts_end_edit(Facts *facts)
{
    facts->is_editing = false;
}

void facts_assume(Facts *facts, Assumptions assumptions);  /* in place of the present ones */
void facts_forget(Facts *facts, LLVMValueRef instruction); /* it is about to be erased */
void facts_end_phase(Facts *facts);                        /* other kinds of rewrites follow */
void facts_forget_blocks(Facts *facts);                    /* control flow has changed */
void facts_end_function(Facts *facts);                     /* another function follows */
void facts_end_module(Facts *facts);

#endif
