#include "analysis/effects.h"
#include "engine/state.h"

#include <llvm-c/DebugInfo.h>

enum {
    MAX_DEAD_CYCLE = 16 /* uses in a loop that only feeds itself */
};

Edit *begin_edit(Rewriter *rw)
{
    finish_edit(rw);
    if (is_explaining(rw))
        explain_missing_need(rw);
    if (is_explaining(rw) || rw->memory.failed || rw->rewrites >= settings_of(rw)->limit ||
        !target_has(target_of(rw), rw->attempt.needs) || !assumes(rw, rw->attempt.assumes))
        return NULL;

    rw->rewrites++;
    if (is_listening(rw, WAVEFOLD_REMARK_APPLIED))
        send_remark(rw, WAVEFOLD_REMARK_APPLIED,
                    rw->message[0] ? rw->message : rw->attempt.rule->info.summary);
    rw->edit.open = true;
    facts_begin_edit(facts_of(rw));
    rw->edit.anchor = rw->attempt.focus;
    return &rw->edit;
}

Edit *begin_amendment(Rewriter *rw, LLVMValueRef call)
{
    focus_on(rw, call);
    rw->is_amended = true;
    rw->edit.open = true;
    facts_begin_edit(facts_of(rw));
    rw->edit.anchor = call;
    return &rw->edit;
}

bool was_built(Rewriter *rw, LLVMValueRef call)
{
    return rw->memory.failed || map_find(&rw->edit.built, call);
}

/* The builder tells nobody what it inserts, so the place is watched instead. */
static void watch_building(Edit *edit, LLVMValueRef before)
{
    edit->built_before = edit->rw->sites.wanted_opcodes ? before : NULL;
    if (edit->built_before)
        edit->built_after = LLVMGetPreviousInstruction(before);
}

static void queue_built(Edit *edit)
{
    if (!edit->built_before)
        return;
    /* The last one queued is taken first. */
    for (LLVMValueRef at = LLVMGetPreviousInstruction(edit->built_before);
         at && at != edit->built_after; at = LLVMGetPreviousInstruction(at))
        revisit_instruction(facts_of(edit->rw), &edit->rw->sites, at);
    edit->built_before = NULL;
}

static void place_builder(Edit *edit, LLVMValueRef before, LLVMValueRef located_like)
{
    queue_built(edit);
    watch_building(edit, before);
    if (!edit->builder)
        edit->builder = LLVMCreateBuilderInContext(facts_of(edit->rw)->context);
    LLVMPositionBuilderBefore(edit->builder, before);
    LLVMSetCurrentDebugLocation2(edit->builder, LLVMInstructionGetDebugLoc(located_like));
    edit->anchor = NULL;
}

LLVMBuilderRef builder_of(Edit *edit)
{
    if (edit->anchor)
        build_before(edit, edit->anchor);
    return edit->builder;
}

void build_before(Edit *edit, LLVMValueRef instruction)
{
    place_builder(edit, instruction, instruction);
}

void build_after(Edit *edit, LLVMValueRef instruction)
{
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    while (LLVMIsAPHINode(next) || LLVMIsALandingPadInst(next))
        next = LLVMGetNextInstruction(next);
    place_builder(edit, next, instruction);
}

void locate_like(Edit *edit, LLVMValueRef instruction)
{
    LLVMSetCurrentDebugLocation2(builder_of(edit), LLVMInstructionGetDebugLoc(instruction));
}

LLVMValueRef with_flags(LLVMValueRef built, LLVMFastMathFlags flags)
{
    if (LLVMIsAInstruction(built) && LLVMCanValueUseFastMathFlags(built))
        LLVMSetFastMathFlags(built, flags);
    return built;
}

LLVMValueRef constant_i32(Rewriter *rw, uint32_t number)
{
    LLVMValueRef *known = number < COUNT_OF(rw->small_numbers) ? &rw->small_numbers[number] : NULL;
    if (known && *known)
        return *known;
    LLVMValueRef constant =
        LLVMConstInt(LLVMInt32TypeInContext(facts_of(rw)->context), number, false);
    if (known)
        *known = constant;
    return constant;
}

LLVMValueRef build_or(Edit *edit, LLVMValueRef a, LLVMValueRef b, bool are_disjoint)
{
    LLVMValueRef both = LLVMBuildOr(builder_of(edit), a, b, "");
    if (LLVMIsAInstruction(both))
        LLVMSetIsDisjoint(both, are_disjoint);
    return both;
}

LLVMValueRef build_load(Edit *edit, LLVMTypeRef type, LLVMValueRef pointer, unsigned alignment)
{
    LLVMValueRef load = LLVMBuildLoad2(builder_of(edit), type, pointer, "");
    LLVMSetAlignment(load, alignment);
    return load;
}

void add_incoming(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef from)
{
    LLVMAddIncoming(phi, &value, &from, 1);
}

void erase_if_unused(Edit *edit, LLVMValueRef value)
{
    Memory *memory = &edit->rw->memory;
    if (LLVMIsAInstruction(value) && map_add(memory, &edit->live_orphans, value))
        VEC_PUSH(memory, &edit->orphans, value);
}

void revisit(Edit *edit, LLVMValueRef instruction)
{
    revisit_site(facts_of(edit->rw), &edit->rw->sites, instruction);
}

Outcome erase(Edit *edit, LLVMValueRef instruction)
{
    Rewriter *rw = edit->rw;
    LLVMValueRef watched = edit->built_before;
    queue_built(edit);
    /* Also when nothing uses it: debug records may, and LLVM versions treat those differently. */
    LLVMTypeRef type = LLVMTypeOf(instruction);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind != LLVMVoidTypeKind && kind != LLVMTokenTypeKind)
        LLVMReplaceAllUsesWith(instruction, LLVMGetPoison(type));

    for (int i = LLVMGetNumOperands(instruction); i-- > 0;)
        erase_if_unused(edit, LLVMGetOperand(instruction, (unsigned)i));
    if (LLVMIsACallInst(instruction) && LLVMIsAFunction(LLVMGetCalledValue(instruction)))
        map_add(&rw->memory, &edit->used_callees, LLVMGetCalledValue(instruction));
    map_remove(&edit->live_orphans, instruction);
    map_remove(&edit->built, instruction);
    map_remove(&edit->formed, instruction);
    forget_site(facts_of(rw), &rw->sites, instruction);
    facts_forget(facts_of(rw), instruction);
    if (edit->anchor == instruction)
        edit->anchor = LLVMGetNextInstruction(instruction);
    LLVMInstructionEraseFromParent(instruction);
    watch_building(edit, watched == instruction ? NULL : watched);
    return CHANGED;
}

static bool has_name(LLVMValueRef value)
{
    size_t length;
    LLVMGetValueName2(value, &length);
    return length > 0;
}

void hand_over_name(LLVMValueRef from, LLVMValueRef to)
{
    char name[256];
    size_t length;
    const char *old_name = LLVMGetValueName2(from, &length);
    if (length == 0 || !(LLVMIsAInstruction(to) || LLVMValueIsBasicBlock(to)) || has_name(to))
        return;
    if (length > sizeof name) {
        LLVMSetValueName2(to, old_name, length); /* gets a suffix, as the name is still taken */
        return;
    }
    memcpy(name, old_name, length);
    LLVMSetValueName2(from, "", 0);
    LLVMSetValueName2(to, name, length);
}

void redirect_uses(Edit *edit, LLVMValueRef old, LLVMValueRef replacement)
{
    /* The order of several users depends on the input's encoding: the next round takes those,
     * after a fresh walk, since they may only now be candidates. */
    if (has_one_use(old))
        revisit(edit, LLVMGetUser(LLVMGetFirstUse(old)));
    else if (!is_unused(old))
        edit->rw->sites.in_order = false;
    LLVMReplaceAllUsesWith(old, replacement);
}

Outcome replace(Edit *edit, LLVMValueRef old, LLVMValueRef replacement)
{
    /* Only in unreachable code can a call be its own operand. */
    if (replacement == old)
        return erase(edit, old);
    hand_over_name(old, replacement);
    if (LLVMGetTypeKind(LLVMTypeOf(old)) != LLVMVoidTypeKind)
        redirect_uses(edit, old, replacement);
    return erase(edit, old);
}

LLVMValueRef detach_uses(Edit *edit, LLVMValueRef call)
{
    if (LLVMGetTailCallKind(call) == LLVMTailCallKindMustTail)
        LLVMSetTailCallKind(call, LLVMTailCallKindTail);
    build_after(edit, call);
    LLVMValueRef stand_in = LLVMBuildFreeze(edit->builder, LLVMGetPoison(LLVMTypeOf(call)), "");
    hand_over_name(call, stand_in);
    LLVMReplaceAllUsesWith(call, stand_in);
    return stand_in;
}

Outcome set_operand(Edit *edit, LLVMValueRef instruction, unsigned position, LLVMValueRef value)
{
    erase_if_unused(edit, LLVMGetOperand(instruction, position));
    LLVMSetOperand(instruction, position, value);
    if (LLVMIsACallInst(instruction))
        drop_value_attributes(facts_of(edit->rw), instruction, ON_ARGUMENT(position));
    revisit(edit, instruction);
    return CHANGED;
}

LLVMValueRef copy_with_operand(Edit *edit, LLVMValueRef instruction, unsigned position,
                               LLVMValueRef value)
{
    LLVMValueRef copy = LLVMInstructionClone(instruction);
    LLVMSetOperand(copy, position, value);
    LLVMInsertIntoBuilder(builder_of(edit), copy);
    LLVMInstructionSetDebugLoc(copy, LLVMInstructionGetDebugLoc(instruction));
    return copy;
}

Outcome set_range(Edit *edit, LLVMValueRef call, Range range)
{
    Facts *facts = facts_of(edit->rw);
    unsigned kind = attribute_kind(&facts->attribute_kinds, ATTRIBUTE_RANGE);
    LLVMAddCallSiteAttribute(
        call, ON_RESULT,
        make_range_attribute(facts->memory, &facts->ranges, kind, LLVMTypeOf(call), range));
    return CHANGED;
}

void allow_poison(Edit *edit, LLVMValueRef call)
{
    unsigned noundef = attribute_kind(&facts_of(edit->rw)->attribute_kinds, ATTRIBUTE_NOUNDEF);
    for (LLVMAttributeIndex at = ON_RESULT; at <= LLVMGetNumArgOperands(call); at++)
        LLVMRemoveCallSiteEnumAttribute(call, at, noundef);
}

Outcome set_result_number(Edit *edit, LLVMValueRef call, AttributeName name, uint64_t number)
{
    Facts *facts = facts_of(edit->rw);
    unsigned kind = attribute_kind(&facts->attribute_kinds, name);
    if (number == 0)
        LLVMRemoveCallSiteEnumAttribute(call, ON_RESULT, kind);
    else
        LLVMAddCallSiteAttribute(call, ON_RESULT,
                                 LLVMCreateEnumAttribute(facts->context, kind, number));
    return CHANGED;
}

Outcome fold_to(Rewriter *rw, const Call *call, LLVMValueRef value)
{
    Edit *edit = begin_edit(rw);
    return edit ? replace(edit, call->value, value) : UNCHANGED;
}

Outcome change_operand(Rewriter *rw, const Call *call, unsigned position, LLVMValueRef value)
{
    Edit *edit = begin_edit(rw);
    return edit ? set_operand(edit, call->value, position, value) : UNCHANGED;
}

/* Erases a small set of removable instructions that only use each other. */
static void erase_if_dead_cycle(Edit *edit, LLVMValueRef instruction)
{
    Facts *facts = facts_of(edit->rw);
    LLVMValueRef members[MAX_DEAD_CYCLE] = {instruction};
    unsigned count = 1;
    unsigned uses = 0;
    for (unsigned next = 0; next < count; next++) {
        if (is_unused(members[next]))
            return; /* dead before the edit, and not ours to remove */
        FOR_EACH_USE(use, members[next]) {
            LLVMValueRef user = LLVMGetUser(use);
            unsigned at = 0;
            while (at < count && members[at] != user)
                at++;
            if (++uses == MAX_DEAD_CYCLE || (at == count && !is_removable(facts, user)))
                return;
            if (at == count)
                members[count++] = user;
        }
    }
    for (unsigned i = 0; i < count; i++)
        erase(edit, members[i]);
}

/* A dead cycle runs through a phi, and most are found at the phi or one step before it. */
static bool is_at_phi(LLVMValueRef instruction)
{
    return LLVMIsAPHINode(instruction) ||
           (has_one_use(instruction) && LLVMIsAPHINode(LLVMGetUser(LLVMGetFirstUse(instruction))));
}

void finish_edit(Rewriter *rw)
{
    Edit *edit = &rw->edit;
    if (!edit->open)
        return;
    Facts *facts = facts_of(rw);
    queue_built(edit);
    while (edit->orphans.count > 0) {
        LLVMValueRef orphan = VEC_POP(&edit->orphans);
        if (!map_remove(&edit->live_orphans, orphan))
            continue;
        if (is_unused(orphan) && is_removable(facts, orphan))
            erase(edit, orphan);
        else if (is_at_phi(orphan) && is_removable(facts, orphan))
            erase_if_dead_cycle(edit, orphan);
    }
    edit->open = false;
    facts_end_edit(facts);
    edit->anchor = NULL;
}

void end_edit(Edit *edit)
{
    finish_edit(edit->rw);
}

void finish_module_edits(Rewriter *rw)
{
    Edit *edit = &rw->edit;
    LLVMValueRef next =
        edit->used_callees.count ? LLVMGetFirstFunction(facts_of(rw)->module) : NULL;
    while (next) {
        LLVMValueRef function = next;
        next = LLVMGetNextFunction(function);
        if (is_unused(function) && LLVMGetIntrinsicID(function) != 0 &&
            map_find(&edit->used_callees, function))
            LLVMDeleteFunction(function);
    }
    if (edit->builder)
        LLVMDisposeBuilder(edit->builder);
    VEC_FREE(&edit->orphans);
    map_clear(&edit->live_orphans);
    map_clear(&edit->used_callees);
}
