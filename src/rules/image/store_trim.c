/* Stores through a format whose last elements are what the hardware would write anyway. */
#include "analysis/origin.h"
#include "rules/catalogue.h"
#include "rules/channels.h"
#include "rules/image/image.h"
#include "rules/image/narrow_source.h"
#include "support/bits.h"
#include "target/cost.h"

static bool is_copy_of(Origin element, Origin first)
{
    uint64_t bits;
    uint64_t first_bits;
    return same_origin(element, first) ||
           (origin_constant(element, &bits) && origin_constant(first, &first_bits) &&
            bits == first_bits);
}

static bool is_default(Rewriter *rw, LLVMValueRef data, Origin element)
{
    unsigned generation = target_of(rw)->generation;
    uint64_t bits;
    if (generation >= 12)
        return is_copy_of(element, origin_of_element(data, 0));
    return generation != 0 && origin_constant(element, &bits) && bits == 0;
}

/* Three halves take the registers of four, and the back end clears the fourth. That is free only
 * where the third would have been packed with it anyway. */
static bool three_halves_cost_more(Rewriter *rw, LLVMValueRef data)
{
    if (element_bits(LLVMTypeOf(data)) != 16 || !costs_of(target_of(rw))->third_half)
        return false;
    Element third = element_of(data, 2);
    Element fourth = element_of(data, 3);
    return third.value && fourth.value && !LLVMIsConstant(third.value) && are_packed(third, fourth);
}

/* store(<x, y, 0, undef>, rgba, ...)  =>  store(<x, y>, rg, ...) */
static Outcome trim(Rewriter *rw, const Call *call)
{
    LLVMValueRef data = operand(call, ROLE_DATA);
    LLVMTypeRef type = LLVMTypeOf(data);
    bool is_image = has_operand(call, ROLE_DMASK);
    unsigned dmask = is_image ? dmask_of(call) : ALL_CHANNELS;
    unsigned count = element_count(type);
    if (count == 1 || dmask == 0 || !channel_width(type) || (!is_image && count > CHANNEL_COUNT))
        return UNCHANGED;

    unsigned kept = count < count_bits(dmask) ? count : count_bits(dmask);
    bool default_stays = false;
    for (; kept > 1; kept--) {
        Origin last = origin_of_element(data, kept - 1);
        if (origin_is_undefined(last))
            continue;
        if (!is_default(rw, data, last))
            break;
        /* Whether a channel dropped from a dmask with gaps is still written is unconfirmed. */
        default_stays = has_gaps(dmask);
        if (default_stays)
            break;
    }
    bool has_channels_without_data = is_image && count_bits(dmask) > count;
    if (kept == count && !has_channels_without_data)
        return default_stays ? decline(rw, "the dmask has gaps, so default values must be stored")
                             : UNCHANGED;
    if (element_kind(type) == LLVMBFloatTypeKind && (kept == 3 || (kept == 1 && !is_image)))
        return decline(rw, "no store of %u such elements is available", kept);
    if (is_forbidden_width(rw, kept, element_bits(type)))
        return decline(rw, "--no-16bit-vec3 forbids three 16-bit channels");
    if (kept == 3 && count == 4 && three_halves_cost_more(rw, data))
        return decline(rw, "three halves take an instruction more than these four");

    describe(rw, "store %u of %u elements", kept, count);
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    Element elements[CHANNEL_COUNT];
    for (unsigned i = 0; i < kept; i++)
        elements[i] = element_of(data, i);
    CallPlan plan = plan_copy(call);
    plan_set(&plan, position_of(call, ROLE_DATA),
             build_from_elements(edit, vector_or_scalar(element_type(type), kept), elements),
             ARGUMENT_NARROWED);
    if (is_image)
        plan_replace(&plan, ROLE_DMASK,
                     constant_i32(rw, channels_of_elements(dmask, low_bits(kept))));
    return replace(edit, call->value, emit_plan(edit, &plan));
}

const Rule rule_store_trim = {
    .info = {"store.trim", "drop trailing store elements that are undefined or the default",
             "An image store, or a format or typed buffer store, drops trailing elements that are "
             "undefined or equal to what the hardware fills in: +0 bits before gfx12, and the "
             "first element from gfx12. One element always stays. An image store also drops "
             "elements past its dmask and channels past its data, and trims default values only if "
             "the dmask is 1, 3, 7 or 15. A dmask of 0 stays, and so do four halves that are "
             "already packed."},
    .families = FAMILY(IMAGE_STORE) | FAMILY(FORMAT_STORE),
    .apply = trim,
};
