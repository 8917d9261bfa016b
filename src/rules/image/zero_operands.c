/* Address operands that are zero, where a sibling intrinsic does without them. */
#include "analysis/float_class.h"
#include "analysis/known_bits.h"
#include "rules/catalogue.h"

static Outcome drop_operand(Rewriter *rw, const Call *call, Role role, Sibling sibling)
{
    CallPlan plan = plan_copy(call);
    plan_without(&plan, sibling, position_of(call, role), 1);
    return replace_with_plan(rw, &plan);
}

/* Drivers put fast-math flags on every call, so those of a sample say nothing of its operands. */
static FloatClasses classes_at(Rewriter *rw, const Call *call, unsigned position)
{
    return float_classes(facts_of(rw), argument(call, position));
}

static bool is_float_zero(Rewriter *rw, const Call *call, unsigned position)
{
    return is_only(classes_at(rw, call, position), CLASS_ZERO);
}

/* sample.l(..., 0.0)  =>  sample.lz(...) */
static Outcome drop_zero_lod(Rewriter *rw, const Call *call)
{
    if (!sibling_of(call->intrinsic, SIBLING_NO_LOD))
        return UNCHANGED;
    FloatClasses lod = classes_at(rw, call, position_of(call, ROLE_LOD));
    if (!is_only(lod, CLASS_ZERO | CLASS_NEGATIVE))
        return decline(rw, "the lod is not known to be zero or negative");
    if (!is_only(lod, CLASS_ZERO))
        rely_on(rw, ASSUME_LOD_CLAMP);
    return drop_operand(rw, call, ROLE_LOD, SIBLING_NO_LOD);
}

const Rule rule_image_zero_lod = {
    .info = {"image.zero-lod", "sample at level zero without a lod operand",
             "A .l sample or gather becomes .lz when its lod is +0 or -0, or is below zero under "
             "lod-clamp. Never when it may be NaN."},
    .families = FAMILY(IMAGE_SAMPLE) | FAMILY(IMAGE_GATHER) | FAMILY(IMAGE_PREFETCH),
    .may_assume = ASSUME_LOD_CLAMP,
    .apply = drop_zero_lod,
};

/* load.mip(..., 0)  =>  load(...) */
static Outcome drop_zero_mip(Rewriter *rw, const Call *call)
{
    if (!sibling_of(call->intrinsic, SIBLING_NO_MIP))
        return UNCHANGED;
    if (!is_known_zero(facts_of(rw), operand(call, ROLE_MIP)))
        return decline(rw, "the mip level is not known to be zero");
    return drop_operand(rw, call, ROLE_MIP, SIBLING_NO_MIP);
}

const Rule rule_image_zero_mip = {
    .info = {"image.zero-mip", "access level zero without a mip operand",
             "load.mip and store.mip lose the operand when the level is known to be 0."},
    .families = FAMILY(IMAGE_LOAD) | FAMILY(IMAGE_STORE),
    .apply = drop_zero_mip,
};

/* sample.b(0.0, ...)  =>  sample(...) */
static Outcome drop_zero_bias(Rewriter *rw, const Call *call)
{
    if (!sibling_of(call->intrinsic, SIBLING_NO_BIAS))
        return UNCHANGED;
    if (!is_float_zero(rw, call, position_of(call, ROLE_BIAS)))
        return decline(rw, "the bias is not known to be zero");
    return drop_operand(rw, call, ROLE_BIAS, SIBLING_NO_BIAS);
}

const Rule rule_image_zero_bias = {
    .info = {"image.zero-bias", "drop a lod bias of zero",
             "A .b sample or gather loses the operand when the bias is known to be +0 or -0."},
    .families = FAMILY(IMAGE_SAMPLE) | FAMILY(IMAGE_GATHER) | FAMILY(IMAGE_PREFETCH),
    .apply = drop_zero_bias,
};

/* sample.o(0, ...)  =>  sample(...) */
static Outcome drop_zero_offset(Rewriter *rw, const Call *call)
{
    if (!sibling_of(call->intrinsic, SIBLING_NO_OFFSET))
        return UNCHANGED;
    if (!is_known_zero(facts_of(rw), operand(call, ROLE_OFFSET)))
        return decline(rw, "the texel offset is not known to be zero");
    return drop_operand(rw, call, ROLE_OFFSET, SIBLING_NO_OFFSET);
}

const Rule rule_image_zero_offset = {
    .info = {"image.zero-offset", "drop a texel offset of zero",
             "A .o sample or gather loses the operand when the offset is known to be 0."},
    .families = FAMILY(IMAGE_SAMPLE) | FAMILY(IMAGE_GATHER) | FAMILY(IMAGE_PREFETCH),
    .apply = drop_zero_offset,
};

/* sample.d(0.0, 0.0, 0.0, 0.0, ...)  =>  sample.lz(...), as zero gradients give a lod of -inf */
static Outcome drop_zero_gradients(Rewriter *rw, const Call *call)
{
    if (!sibling_of(call->intrinsic, SIBLING_NO_GRADIENTS))
        return UNCHANGED;
    unsigned first = position_of(call, ROLE_GRADIENTS);
    unsigned end = position_of(call, ROLE_COORDINATES);
    for (unsigned i = first; i < end; i++)
        if (!is_float_zero(rw, call, i))
            return i == first ? UNCHANGED : decline(rw, "only some gradients are known to be zero");
    CallPlan plan = plan_copy(call);
    plan_without(&plan, SIBLING_NO_GRADIENTS, first, end - first);
    return replace_with_plan(rw, &plan);
}

const Rule rule_image_zero_gradients = {
    .info = {"image.zero-gradients", "sample at level zero instead of with zero gradients",
             "A .d or .cd sample without a lod clamp becomes .lz when every gradient is known to "
             "be +0 or -0."},
    .families = FAMILY(IMAGE_SAMPLE) | FAMILY(IMAGE_PREFETCH),
    .assumes = ASSUME_LOD_CLAMP,
    .apply = drop_zero_gradients,
};
