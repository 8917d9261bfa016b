/* Lane operations on vectors of which only some elements are used. */
#include "analysis/element_flow.h"
#include "rules/catalogue.h"
#include "rules/channels.h"
#include "support/bits.h"
#include "target/registers.h"

/* readfirstlane(<4 x i32> v), of which elements 1 and 2 are used  =>  readfirstlane(v[1..2]) */
static Outcome shrink(Rewriter *rw, const Call *call)
{
    LLVMTypeRef type = result_type(call);
    unsigned count = tracked_elements(type);
    uint64_t demanded = count > 1 ? demanded_elements(facts_of(rw), call->value) : 0;
    if (!demanded)
        return UNCHANGED;
    unsigned first = trailing_zeros(demanded);
    unsigned span = bit_length(demanded) - first;
    unsigned length = span;
    while (length < count && !is_register_type(vector_or_scalar(element_type(type), length)))
        length++;
    if (length == count)
        return span == count ? UNCHANGED
                             : decline(rw, "no narrower register type holds the used elements");
    if (first + length > count)
        first = count - length;

    repeat_phase(rw); /* a noundef operand was demanded whole */
    Edit *edit = begin_dropping_elements(rw, call->value);
    if (!edit)
        return UNCHANGED;
    Element elements[MAX_ELEMENTS];
    for (unsigned i = 0; i < length; i++)
        elements[i] = has_bit(demanded, first + i)
                          ? element_of(operand(call, ROLE_SOURCE), first + i)
                          : (Element){0};
    CallPlan plan = plan_copy(call);
    plan.result_type = vector_or_scalar(element_type(type), length);
    plan_set(&plan, position_of(call, ROLE_SOURCE),
             build_from_elements(edit, plan.result_type, elements), ARGUMENT_NARROWED);
    LLVMValueRef narrow = emit_plan(edit, &plan);
    if (count_bits(demanded) < length)
        allow_poison(edit, narrow);
    return replace_with_kept_elements(edit, call->value, low_bits(first + length) - low_bits(first),
                                      narrow);
}

const Rule rule_lane_shrink = {
    .info = {"lane.shrink", "move only the used elements of a vector between lanes",
             "readfirstlane, readlane and permlane64 of a vector narrow to the span of its used "
             "elements, rounded up to a register type."},
    .phase = PHASE_CHANNELS,
    .families = FAMILY(READFIRSTLANE) | FAMILY(READLANE) | FAMILY(PERMLANE64),
    .apply = shrink,
};
