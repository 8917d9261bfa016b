/* Image reads that fetch channels which nothing uses, or which the image does not have. */
#include "rules/catalogue.h"
#include "rules/channels.h"
#include "rules/image/image.h"
#include "support/bits.h"

/* The elements to fetch for the `used` ones of a result. */
static uint64_t elements_to_fetch(Rewriter *rw, uint64_t used, LLVMTypeRef type, unsigned dmask)
{
    uint64_t fetched = low_bits(count_bits(dmask)) & low_bits(element_count(type));
    if (used & ~fetched)
        repeat_phase(rw); /* those become poison, and what they met may go unused */
    used &= fetched;
    return is_forbidden_width(rw, count_bits(used), element_bits(type)) ? fetched : used;
}

static CallPlan plan_fetch(Rewriter *rw, const Call *call, LLVMTypeRef data_type, uint64_t kept)
{
    unsigned channels = channels_of_elements(dmask_of(call), kept);
    describe(rw, "fetch %s instead of %s", channel_letters(channels),
             channel_letters(dmask_of(call)));
    CallPlan plan = plan_copy(call);
    plan_replace(&plan, ROLE_DMASK, constant_i32(rw, channels));
    plan.result_type = vector_or_scalar(element_type(data_type), count_bits(kept));
    return plan;
}

static bool is_minimal(Rewriter *rw, const Call *call, LLVMTypeRef type, uint64_t kept)
{
    unsigned count = count_bits(kept);
    return is_forbidden_width(rw, count, element_bits(type)) ||
           (count == count_bits(dmask_of(call)) && count == element_count(type));
}

/* {data, status} = load(dmask, ..., tfe)  =>  fewer channels, and no tfe if status is unused */
static Outcome shrink_with_status(Rewriter *rw, const Call *call)
{
    LLVMTypeRef data_type = data_beside_status(result_type(call));
    if (!data_type || immediate(call, ROLE_TEXFAIL) == 0 || !channel_width(data_type) ||
        has_odd_channels(data_type))
        return UNCHANGED;
    StatusUse use = status_use(rw, call);
    if (!use.all_extracts)
        return decline(rw, "the result is used whole, together with its status word");

    /* A dmask of 0 is special, so a read for the status alone keeps one channel. */
    uint64_t kept = elements_to_fetch(rw, use.data_used, data_type, dmask_of(call));
    kept = kept ? kept : 1;
    if (is_forbidden_width(rw, count_bits(kept), element_bits(data_type)) ||
        (use.status_used && is_minimal(rw, call, data_type, kept)))
        return UNCHANGED;
    CallPlan plan = plan_fetch(rw, call, data_type, kept);
    if (use.status_used) {
        plan.result_type = with_status_of(call, plan.result_type);
    } else {
        describe(rw, "fetch %s without the unused status word",
                 channel_letters(channels_of_elements(dmask_of(call), kept)));
        plan_replace(&plan, ROLE_TEXFAIL, constant_i32(rw, 0));
    }
    Edit *edit = begin_dropping_elements(rw, call->value);
    if (!edit)
        return UNCHANGED;
    redirect_members(edit, call, kept, emit_plan(edit, &plan));
    return CHANGED;
}

/* <4 x float> load(rgba, ...), of which only g is used  =>  float load(g, ...) */
static Outcome shrink(Rewriter *rw, const Call *call)
{
    unsigned count = count_bits(dmask_of(call));
    if (count == 0)
        return UNCHANGED;
    LLVMTypeRef type = result_type(call);
    uint64_t used = demanded_elements(facts_of(rw), call->value);
    if (used == 0)
        return remove_unused_call(rw, call);
    if (used == low_bits(count) && LLVMGetTypeKind(type) != LLVMStructTypeKind &&
        element_count(type) == count)
        return UNCHANGED;
    if (reports_status(call))
        return shrink_with_status(rw, call);
    if (!channel_width(type))
        return UNCHANGED;

    uint64_t kept = elements_to_fetch(rw, used, type, dmask_of(call));
    if (kept == 0)
        return remove_unused_call(rw, call); /* only elements past the dmask, which are poison */
    if (is_minimal(rw, call, type, kept))
        return is_forbidden_width(rw, count_bits(used), element_bits(type))
                   ? decline(rw, "--no-16bit-vec3 forbids three 16-bit channels")
                   : UNCHANGED;
    CallPlan plan = plan_fetch(rw, call, type, kept);
    Edit *edit = begin_dropping_elements(rw, call->value);
    return edit ? replace_with_kept_elements(edit, call->value, kept, emit_plan(edit, &plan))
                : UNCHANGED;
}

const Rule rule_image_shrink = {
    .info = {"image.shrink", "fetch only the channels that are used",
             "Unused channels leave the dmask and the result type of a load, sample or query, and "
             "an unused read goes. Use is followed through vector operations, casts, selects, "
             "phis, loops and private stack slots. With TFE or LWE the status word stays if it is "
             "used and goes if not. Not for gather4, msaa.load, atomics or a dmask of 0."},
    .phase = PHASE_CHANNELS,
    .families = FAMILY(IMAGE_LOAD) | FAMILY(IMAGE_SAMPLE) | FAMILY(IMAGE_QUERY),
    .apply = shrink,
};

static LLVMValueRef missing_channel(ImageFormat format, LLVMTypeRef type, unsigned channel)
{
    const uint64_t one = element_bits(type) == 16 ? 0x3C00 : 0x3F800000;
    return constant_from_bits(type, channel != ALPHA ? 0 : is_integer_format(format) ? 1 : one);
}

/* load(rgba, ...) of a one-channel image  =>  <load(r, ...), 0, 0, 1> */
static Outcome fill_missing_channels(Rewriter *rw, const Call *call)
{
    ImageFormat format = stated_format(rw, call);
    LLVMTypeRef type = result_type(call);
    if (format.channels == 0 || has_operand(call, ROLE_COMPARE) || reports_status(call) ||
        !channel_width(type) || element_kind(type) == LLVMBFloatTypeKind)
        return UNCHANGED;
    unsigned count = element_count(type);
    unsigned fetched = channels_of_elements(dmask_of(call), low_bits(count));
    unsigned present = fetched & (unsigned)low_bits(format.channels);
    if (present == fetched || is_forbidden_width(rw, count_bits(present), element_bits(type)))
        return UNCHANGED;

    CallPlan plan = plan_fetch(rw, call, type, low_bits(count_bits(present ? present : 1)));
    describe(rw, "the image has no %s to fetch", channel_letters(fetched & ~present));
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMValueRef fetch = present ? emit_plan(edit, &plan) : NULL;
    Element elements[MAX_ELEMENTS] = {{0}};
    for (unsigned i = 0; fetched; i++, fetched &= fetched - 1) {
        unsigned channel = trailing_zeros(fetched);
        elements[i] = has_bit(present, channel)
                          ? (Element){fetch, i}
                          : (Element){missing_channel(format, element_type(type), channel), 0};
    }
    if (fetch)
        hand_over_name(call->value, fetch);
    return replace_with_elements(edit, call->value, elements);
}

const Rule rule_image_missing_channels = {
    .info = {"image.missing-channels", "do not fetch channels that the image's format lacks",
             "Where the format of an image is stated, a load or sample takes a missing green or "
             "blue as 0 and a missing alpha as 1, and fetches only the rest. Not for depth "
             "comparisons or with TFE or LWE."},
    .families = FAMILY(IMAGE_LOAD) | FAMILY(IMAGE_SAMPLE),
    .assumes = ASSUME_IMAGE_FORMATS,
    .apply = fill_missing_channels,
};
