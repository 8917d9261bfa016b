/* Changing the IR. The engine keeps names, flags, attributes, bundles, metadata and locations,
 * removes what an edit leaves dead, and revisits what it affects, so that no rule can forget.
 *
 * An edit ends when the rule returns or calls end_edit or focus_on. Until then only what the rule
 * itself erases or replaces is gone.
 */
#ifndef WAVEFOLD_ENGINE_EDIT_H
#define WAVEFOLD_ENGINE_EDIT_H

#include "engine/rewriter.h"

typedef struct Edit Edit;

/* Starts a rewrite of the call in focus and reports it. NULL if the rule must return UNCHANGED:
 * a need is missing, the limit is reached, or memory ran out. Reserve any memory first, since an
 * edit must be finished. */
Edit *begin_edit(Rewriter *rw);

/* Erases what the edit has left dead. */
void end_edit(Edit *edit);

/* For a rule's `amend`: starts a change at `call`, which an earlier rewrite built. It is part of
 * that rewrite, so it is never refused, counted or reported. */
Edit *begin_amendment(Rewriter *rw, LLVMValueRef call);

/* Whether a rewrite built this convergent call. After memory has run out, any may have been. */
bool was_built(Rewriter *rw, LLVMValueRef call);

/* Inserts before the call in focus, with its debug location. Use it for anything but calls. */
LLVMBuilderRef builder_of(Edit *edit);

/* Moves the builder, and takes that instruction's debug location. */
void build_before(Edit *edit, LLVMValueRef instruction);
void build_after(Edit *edit, LLVMValueRef instruction); /* and after any phis that follow */

/* What is built next gets this instruction's debug location, until the builder moves. */
void locate_like(Edit *edit, LLVMValueRef instruction);

/* Gives fast-math flags to what was just built, unless it was folded or takes none. Returns it. */
LLVMValueRef with_flags(LLVMValueRef built, LLVMFastMathFlags flags);

/* Builds an `or`, with the flag `disjoint` if no bit is set in both. */
LLVMValueRef build_or(Edit *edit, LLVMValueRef a, LLVMValueRef b, bool are_disjoint);

/* Builds a plain load, of which nothing is claimed but its alignment. */
LLVMValueRef build_load(Edit *edit, LLVMTypeRef type, LLVMValueRef pointer, unsigned alignment);

/* Completes a phi that this edit built. */
void add_incoming(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef from);

/* Gives the uses of `old` to `replacement`, but not its name, and keeps `old`. */
void redirect_uses(Edit *edit, LLVMValueRef old, LLVMValueRef replacement);

/* Replaces every use of `old` and erases it. An unnamed instruction takes over its name. */
Outcome replace(Edit *edit, LLVMValueRef old, LLVMValueRef replacement);

/* For putting new code between a call and its users: gives the uses and the name to a stand-in,
 * which the rule must replace, and moves the builder after the call. */
LLVMValueRef detach_uses(Edit *edit, LLVMValueRef call);

/* Gives `to` the name of `from`, if it is an instruction or a block without one. */
void hand_over_name(LLVMValueRef from, LLVMValueRef to);

/* Erases an instruction. Any uses become poison. */
Outcome erase(Edit *edit, LLVMValueRef instruction);

/* Changes one operand. On a call, attributes that spoke of the old value go. */
Outcome set_operand(Edit *edit, LLVMValueRef instruction, unsigned position, LLVMValueRef value);

/* Builds a copy of an instruction other than a call, with its flags, metadata and location. */
LLVMValueRef copy_with_operand(Edit *edit, LLVMValueRef instruction, unsigned position,
                               LLVMValueRef value);

/* Gives a call's result a range attribute, in place of any that it had. */
Outcome set_range(Edit *edit, LLVMValueRef call, Range range);

/* Lets a call's arguments and result be poison without undefined behaviour. */
void allow_poison(Edit *edit, LLVMValueRef call);

/* Gives a call's result an attribute that holds a number. 0 removes it. */
Outcome set_result_number(Edit *edit, LLVMValueRef call, AttributeName name, uint64_t number);

/* Has the rules of this phase look at the instruction next, and not only in the next round. */
void revisit(Edit *edit, LLVMValueRef instruction);

/* Has the instruction erased at the end of the edit, if it is unused by then. */
void erase_if_unused(Edit *edit, LLVMValueRef value);

/* Whole edits of the call in focus. */
Outcome fold_to(Rewriter *rw, const Call *call, LLVMValueRef value);
Outcome change_operand(Rewriter *rw, const Call *call, unsigned position, LLVMValueRef value);

LLVMValueRef constant_i32(Rewriter *rw, uint32_t number);

#endif
