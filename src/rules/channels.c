#include "rules/channels.h"

#include "analysis/element_flow.h"
#include "support/bits.h"

enum {
    DATA_MEMBER = 0,
    STATUS_MEMBER = 1
};

static LLVMValueRef quiet_nan(LLVMTypeRef type)
{
    return LLVMConstRealOfString(type, "nan");
}

Edit *begin_dropping_elements(Rewriter *rw, LLVMValueRef value)
{
    ValueList users = {0};
    list_undemanded_users(facts_of(rw), value, &users);
    if (facts_of(rw)->demand.met_escaping_slot)
        repeat_phase(rw);
    Edit *edit = begin_edit(rw);
    /* Erasing makes undefined operands, so the ones that were there already are dealt with first.
     */
    for (size_t i = 0; edit && i < users.count; i++)
        if (may_be_taken_for_nan(users.items[i]))
            redirect_uses(edit, users.items[i], quiet_nan(LLVMTypeOf(users.items[i])));
    for (size_t i = 0; edit && i < users.count; i++)
        erase(edit, users.items[i]);
    VEC_FREE(&users);
    return edit;
}

Outcome remove_unused_call(Rewriter *rw, const Call *call)
{
    describe(rw, "remove a load whose result is unused");
    Edit *edit = begin_dropping_elements(rw, call->value);
    if (!edit)
        return UNCHANGED;
    const Element poison[MAX_ELEMENTS] = {{0}};
    return is_vector_type(result_type(call)) && element_count(result_type(call)) <= MAX_ELEMENTS
               ? replace_with_elements(edit, call->value, poison)
               : erase(edit, call->value);
}

Outcome replace_with_kept_elements(Edit *edit, LLVMValueRef old, uint64_t kept, LLVMValueRef source)
{
    Element elements[MAX_ELEMENTS];
    unsigned count = element_count(LLVMTypeOf(old));
    for (unsigned i = 0, next = 0; i < count; i++)
        elements[i] = has_bit(kept, i) ? (Element){source, next++} : (Element){0};
    hand_over_name(old, source);
    return replace_with_elements(edit, old, elements);
}

LLVMTypeRef data_beside_status(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind || LLVMCountStructElementTypes(type) != 2 ||
        LLVMGetTypeKind(LLVMStructGetTypeAtIndex(type, STATUS_MEMBER)) != LLVMIntegerTypeKind)
        return NULL;
    return LLVMStructGetTypeAtIndex(type, DATA_MEMBER);
}

LLVMTypeRef with_status_of(const Call *call, LLVMTypeRef data_type)
{
    LLVMTypeRef members[] = {data_type, LLVMStructGetTypeAtIndex(result_type(call), STATUS_MEMBER)};
    return LLVMStructTypeInContext(LLVMGetTypeContext(data_type), members, 2, false);
}

StatusUse status_use(Rewriter *rw, const Call *call)
{
    StatusUse found = {.all_extracts = true};
    FOR_EACH_USE(use, call->value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAExtractValueInst(user))
            return (StatusUse){0};
        uint64_t demanded = demanded_elements(facts_of(rw), user);
        if (LLVMGetIndices(user)[0] == DATA_MEMBER)
            found.data_used |= demanded;
        else
            found.status_used |= demanded != 0;
    }
    return found;
}

void redirect_members(Edit *edit, const Call *call, uint64_t kept, LLVMValueRef fetch)
{
    bool has_status = LLVMGetTypeKind(LLVMTypeOf(fetch)) == LLVMStructTypeKind;
    hand_over_name(call->value, fetch);
    while (!is_unused(call->value)) {
        LLVMValueRef member = LLVMGetUser(LLVMGetFirstUse(call->value));
        unsigned index = LLVMGetIndices(member)[0];
        build_before(edit, member);
        LLVMValueRef value =
            has_status ? LLVMBuildExtractValue(builder_of(edit), fetch, index, "") : fetch;
        if (index == STATUS_MEMBER)
            replace(edit, member, value);
        else
            replace_with_kept_elements(edit, member, kept, value);
        erase_if_unused(edit, value);
    }
    erase(edit, call->value);
}
