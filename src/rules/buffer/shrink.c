/* Buffer loads with unused elements at either end. */
#include "analysis/base_offset.h"
#include "analysis/element_flow.h"
#include "analysis/known_bits.h"
#include "rules/buffer/buffer.h"
#include "rules/catalogue.h"
#include "rules/channels.h"
#include "support/bits.h"

enum {
    MAX_FORMAT_ELEMENTS = 4
};

static bool has_plain_elements(const Call *call)
{
    return element_bytes(call) != 0 && element_count(result_type(call)) <= MAX_ELEMENTS;
}

/* A plain load is checked against the buffer's end a dword at a time, so part of a dword may be
 * in range where the whole is not, or the other way round. */
static bool splits_dword(const Call *call, unsigned count)
{
    return call->intrinsic->family == FAMILY_BUFFER_LOAD &&
           count * element_bytes(call) < DWORD_BYTES;
}

/* The fewest elements, at least `count`, to narrow the load to. Without buffer-range that is a
 * whole dword, but a remark should say what the assumption would allow. */
static unsigned narrowest_count(Rewriter *rw, const Call *call, unsigned count)
{
    if (splits_dword(call, count) && !assumes(rw, ASSUME_BUFFER_RANGE) && !is_explaining(rw))
        count = DWORD_BYTES / element_bytes(call);
    return loadable_count(rw, call, count);
}

static Outcome load_span(Rewriter *rw, const Call *call, unsigned first, unsigned count)
{
    LLVMTypeRef type = result_type(call);
    uint32_t skipped = first * element_bytes(call);
    LLVMValueRef offset = operand(call, ROLE_OFFSET);
    /* A load at -4 reads 0 throughout, but moved by 4 it would read the buffer's start. */
    bool may_wrap = skipped > 0 && !wrap_together(facts_of(rw), offset, 0, skipped);
    if (may_wrap && known_bits(facts_of(rw), offset).min + skipped > UINT32_MAX)
        return decline(rw, "the offset would wrap around 32 bits");
    if ((may_wrap && !assumes(rw, ASSUME_NO_OFFSET_WRAP)) || splits_dword(call, count))
        rely_on(rw, ASSUME_BUFFER_RANGE);
    describe(rw, "load %u of %u elements, from element %u", count, element_count(type), first);
    Edit *edit = begin_dropping_elements(rw, call->value);
    if (!edit)
        return UNCHANGED;
    CallPlan plan = plan_copy(call);
    plan.result_type = vector_or_scalar(element_type(type), count);
    if (first > 0)
        plan_replace(&plan, ROLE_OFFSET,
                     LLVMBuildAdd(builder_of(edit), offset, constant_i32(rw, skipped), ""));
    return replace_with_kept_elements(edit, call->value, low_bits(count) << first,
                                      emit_plan(edit, &plan));
}

/* {data, status} = load.format(...)  =>  fewer elements, and no status if that is unused */
static Outcome shrink_with_status(Rewriter *rw, const Call *call)
{
    LLVMTypeRef type = data_beside_status(result_type(call));
    if (!type || element_bits(type) != 32 || element_count(type) > MAX_FORMAT_ELEMENTS)
        return UNCHANGED;
    StatusUse use = status_use(rw, call);
    if (!use.all_extracts)
        return decline(rw, "the result is used whole, together with its status word");
    unsigned count = bit_length(use.data_used | 1);
    if (use.status_used && count == element_count(type))
        return UNCHANGED;
    describe(rw, "load %u of %u elements%s", count, element_count(type),
             use.status_used ? "" : ", without the unused status word");
    Edit *edit = begin_dropping_elements(rw, call->value);
    if (!edit)
        return UNCHANGED;
    CallPlan plan = plan_copy(call);
    plan.result_type = vector_or_scalar(element_type(type), count);
    if (use.status_used)
        plan.result_type = with_status_of(call, plan.result_type);
    redirect_members(edit, call, low_bits(count), emit_plan(edit, &plan));
    return CHANGED;
}

/* <4 x float> load(...), of which elements 0 and 1 are used  =>  <2 x float> load(...) */
static Outcome drop_trailing(Rewriter *rw, const Call *call)
{
    if (is_element_demanded(facts_of(rw), call->value, tracked_elements(result_type(call)) - 1))
        return call->intrinsic->family == FAMILY_FORMAT_LOAD ? shrink_with_status(rw, call)
                                                             : UNCHANGED;
    uint64_t used = demanded_elements(facts_of(rw), call->value);
    if (used == 0)
        return remove_unused_call(rw, call);
    unsigned count = element_count(result_type(call));
    if (!has_plain_elements(call))
        return UNCHANGED;
    unsigned needed = narrowest_count(rw, call, bit_length(used));
    if (needed >= count)
        return decline(rw, "no load of %u such elements is available", bit_length(used));
    return load_span(rw, call, 0, needed);
}

const Rule rule_buffer_shrink = {
    .info = {"buffer.shrink", "drop unused elements from the end of a buffer load",
             "Trailing unused elements leave plain, format, typed and scalar buffer loads, and "
             "an unused load goes. Holes stay. The width is rounded up to one that the back end "
             "compiles, so a plain load never becomes three 16-bit elements. It shrinks below a "
             "dword only under buffer-range. A format load with TFE keeps its status word if "
             "that is used."},
    .phase = PHASE_CHANNELS,
    .families = FAMILY(BUFFER_LOAD) | FAMILY(FORMAT_LOAD) | FAMILY(SCALAR_LOAD),
    .may_assume = ASSUME_BUFFER_RANGE,
    .apply = drop_trailing,
};

/* A load keeps the alignment of its own size, up to a dword. */
static bool may_move(const Call *call, unsigned skipped, unsigned count)
{
    unsigned size = count * element_bytes(call);
    unsigned alignment = size < DWORD_BYTES && !is_scalar_load(call) ? size : DWORD_BYTES;
    return (skipped * element_bytes(call) & (alignment - 1)) == 0;
}

/* <4 x float> load(offset), of which 2 and 3 are used  =>  <2 x float> load(offset + 8) */
static Outcome drop_leading(Rewriter *rw, const Call *call)
{
    LLVMTypeRef type = result_type(call);
    if (!is_vector_type(type) || is_element_demanded(facts_of(rw), call->value, 0) ||
        !has_plain_elements(call))
        return UNCHANGED;
    uint64_t used = demanded_elements(facts_of(rw), call->value);
    if (used == 0)
        return UNCHANGED;
    if (may_be_swizzled(rw, call))
        return decline(rw, "the buffer is swizzled, so its offset cannot move");

    /* Take the narrowest span, and of those the one that moves furthest. */
    unsigned end = bit_length(used);
    unsigned unmoved = narrowest_count(rw, call, end);
    unsigned best_count = unmoved < element_count(type) ? unmoved : element_count(type);
    unsigned best_first = 0;
    for (unsigned first = trailing_zeros(used); first > 0; first--) {
        unsigned count = narrowest_count(rw, call, end - first);
        /* The back end widens three scalar elements to four again. */
        bool is_futile = is_scalar_load(call) && count == 3 && best_count == 4;
        if (count < best_count && !is_futile && first + count <= element_count(type) &&
            may_move(call, first, count)) {
            best_count = count;
            best_first = first;
        }
    }
    if (best_first == 0)
        return decline(rw, "no narrower load of the used elements is aligned and available");
    return load_span(rw, call, best_first, best_count);
}

const Rule rule_buffer_skip_front = {
    .info = {"buffer.skip-front", "start a buffer load at its first used element",
             "A plain or scalar load that is not swizzled drops leading unused elements and adds "
             "their size to its offset. The new load lies inside the old one and is narrower. "
             "One of a dword or more, and any scalar load, moves by whole dwords. A scalar load "
             "does not move to turn four elements into three. It needs buffer-range to shrink "
             "below a dword, and buffer-range or no-offset-wrap unless the offset is known not "
             "to wrap."},
    .phase = PHASE_CHANNELS,
    .families = FAMILY(BUFFER_LOAD) | FAMILY(SCALAR_LOAD),
    .may_assume = ASSUME_BUFFER_RANGE | ASSUME_NO_OFFSET_WRAP,
    .apply = drop_leading,
};
