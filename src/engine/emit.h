/* Building calls to intrinsics. */
#ifndef WAVEFOLD_ENGINE_EMIT_H
#define WAVEFOLD_ENGINE_EMIT_H

#include "engine/edit.h"

enum {
    MAX_ARGUMENTS = 24
};

/* As a half, a finite float may be infinite, and a tiny one a zero whose sign counts. */
#define FLAGS_LOST_BY_ROUNDING ((LLVMFastMathFlags)(LLVMFastMathNoInfs | LLVMFastMathNoSignedZeros))

/* What may still be said of an argument. */
typedef enum ArgumentState {
    ARGUMENT_KEPT,
    ARGUMENT_NARROWED, /* the same number in a smaller type, or the first elements of a vector */
    ARGUMENT_REPLACED
} ArgumentState;

/* A changed copy of a call, not yet built. */
typedef struct CallPlan {
    LLVMValueRef original;
    const Intrinsic *intrinsic;
    LLVMTypeRef result_type;
    /* Set it if the result holds values that the original's did not: its attributes, range
     * and fast-math flags then do not carry over. */
    bool new_result;
    LLVMFastMathFlags dropped_flags;
    unsigned count;
    LLVMValueRef arguments[MAX_ARGUMENTS];
    uint8_t source[MAX_ARGUMENTS]; /* each argument's position in the original */
    uint8_t state[MAX_ARGUMENTS];
} CallPlan;

CallPlan plan_copy(const Call *call);

/* Switches to a sibling that lacks `count` arguments from `position` on. */
void plan_without(CallPlan *plan, Sibling sibling, unsigned position, unsigned count);

/* Keeps only the arguments at these positions, in this order, each with its attributes. */
void plan_pick(CallPlan *plan, const unsigned *positions, unsigned count);

static inline void plan_set(CallPlan *plan, unsigned position, LLVMValueRef value,
                            ArgumentState state)
{
    plan->arguments[position] = value;
    plan->state[position] = (uint8_t)state;
}

static inline void plan_replace(CallPlan *plan, Role role, LLVMValueRef value)
{
    plan_set(plan, role_position(plan->intrinsic, role), value, ARGUMENT_REPLACED);
}

/* Builds the call with all that still holds of the original. */
LLVMValueRef emit_plan(Edit *edit, const CallPlan *plan);

/* A whole edit: the planned call replaces its original. */
Outcome replace_with_plan(Rewriter *rw, const CallPlan *plan);

/* Builds an unrelated call. A convergent one takes the operand bundles of the call in focus,
 * which must not have been erased yet. The intrinsic must exist in this LLVM. */
LLVMValueRef emit_intrinsic(Edit *edit, IntrinsicId id, LLVMTypeRef result_type,
                            LLVMValueRef *arguments, unsigned count);

/* Builds a guard (ir/assembly.h) that is convergent, with the operand bundles of the call in focus,
 * and touches no memory. */
LLVMValueRef emit_guard(Edit *edit, LLVMValueRef value);

/* If `to` is a call, gives it the metadata of `from` that does not describe the result. */
void copy_call_metadata(LLVMValueRef from, LLVMValueRef to);

/* For a read that now also does the work of `other`: drops what it says about the memory that it
 * reads, such as !invariant.load or !noalias, unless `other` says the same. */
void keep_shared_claims(Edit *edit, LLVMValueRef read, LLVMValueRef other);

#endif
