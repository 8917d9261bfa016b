/* Stores of floats that were extended from half. */
#include "rules/catalogue.h"
#include "rules/channels.h"
#include "rules/image/image.h"
#include "rules/image/narrow_source.h"

/* store(fpext <4 x half> v, ...)  =>  store(v, ...) */
static Outcome narrow_store(Rewriter *rw, const Call *call)
{
    LLVMValueRef data = operand(call, ROLE_DATA);
    LLVMTypeRef type = LLVMTypeOf(data);
    unsigned count = element_count(type);
    if (element_kind(type) != LLVMFloatTypeKind || count > CHANNEL_COUNT ||
        (has_operand(call, ROLE_DMASK) && dmask_of(call) == 0))
        return UNCHANGED;

    Element halves[CHANNEL_COUNT];
    unsigned extensions = 0;
    int saved = 0;
    for (unsigned i = 0; i < count; i++) {
        Origin origin = origin_of_element(data, i);
        halves[i] = half_source(rw, origin);
        if (!halves[i].value)
            return extensions ? decline(rw, "element %u is not known to fit a half", i) : UNCHANGED;
        bool is_extension = opcode_of(origin.value) == LLVMFPExt;
        extensions += is_extension;
        saved += is_extension && has_one_use(origin.value);
        saved -= i % 2 == 1 && !are_packed(halves[i - 1], halves[i]);
    }
    /* Constants alone could be integers in disguise. */
    if (extensions == 0 || is_strictfp(rw, call))
        return UNCHANGED;
    if (holds_integers(rw, call))
        return decline(rw, "the texels are integers");
    if (has_operand(call, ROLE_DMASK) && has_gaps(dmask_of(call)))
        return decline(rw, "the dmask has gaps, and a 16-bit store may only count its bits");
    if (saved < 0)
        return decline(rw, "the extensions have other uses, so packing would add instructions");
    if (is_forbidden_width(rw, count, 16))
        return decline(rw, "--no-16bit-vec3 forbids three 16-bit channels");

    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMTypeRef narrow = vector_or_scalar(LLVMHalfTypeInContext(facts_of(rw)->context), count);
    CallPlan plan = plan_copy(call);
    plan_set(&plan, position_of(call, ROLE_DATA), build_from_elements(edit, narrow, halves),
             ARGUMENT_NARROWED);
    return replace(edit, call->value, emit_plan(edit, &plan));
}

const Rule rule_store_d16 = {
    .info = {"store.d16", "store halves without extending them",
             "An image store, or a format or typed buffer store, takes half data when each "
             "element is an extension from half, a constant that fits exactly, or undefined, and "
             "packing them costs no more than the extensions did. Not where the format is known "
             "to hold integers, and only for a dmask of 1, 3, 7 or 15."},
    .phase = PHASE_NARROW,
    .families = FAMILY(IMAGE_STORE) | FAMILY(FORMAT_STORE),
    .needs = FEATURE_D16,
    .assumes = ASSUME_D16_ROUNDING,
    .apply = narrow_store,
};
