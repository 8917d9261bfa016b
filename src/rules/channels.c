#include "rules/channels.h"

#include "analysis/element_flow.h"
#include "support/bits.h"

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
            LLVMReplaceAllUsesWith(users.items[i], quiet_nan(LLVMTypeOf(users.items[i])));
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
