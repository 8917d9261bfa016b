/* Shuffles whose index is not known lane by lane, but is uniform or stays within a row. */
#ifndef WAVEFOLD_RULES_SHUFFLE_SELECTION_VARYING_INDEX_H
#define WAVEFOLD_RULES_SHUFFLE_SELECTION_VARYING_INDEX_H

#include "engine/emit.h"
#include "rules/shuffle/selection/sequence.h"

typedef enum IndexForm {
    INDEX_NO_FORM,
    INDEX_ONE_LANE,         /* readlane */
    INDEX_ONE_LANE_OR_ZERO, /* the same, and a select on whether that lane is active */
    INDEX_UNIFORM_IN_ROW,   /* permlane16 with computed selectors */
    INDEX_ANY_IN_ROW        /* permlane16.var */
} IndexForm;

/* The index's low `bits`, from `shift` on in `value`, give the source together with `constant`. */
typedef struct IndexPlan {
    IndexForm form;
    LLVMValueRef value;
    unsigned shift;
    unsigned bits;
    uint64_t constant; /* the rest of the lane number, or what to xor the selectors with */
    bool crosses_rows;
} IndexPlan;

/* For ds.bpermute and wave.shuffle. Of the request it heeds all but the sources. */
IndexPlan plan_varying_index(Rewriter *rw, const Call *call, Lanes used, const Request *request);

LLVMValueRef build_varying_index(Rewriter *rw, Edit *edit, const Call *call, const IndexPlan *plan);

const char *name_index_plan(const IndexPlan *plan);

#endif
