/* Address operands that are zero, where a sibling intrinsic does without them. */
#include "analysis/known_bits.h"
#include "rules/catalogue.h"
#include "support/bits.h"

static Outcome drop_operand(Rewriter *rw, const Call *call, Role role, Sibling sibling)
{
    CallPlan plan = plan_copy(call);
    plan_without(&plan, sibling, position_of(call, role), 1);
    return replace_with_plan(rw, &plan);
}

static bool is_float_zero(Rewriter *rw, LLVMValueRef value)
{
    uint64_t magnitude = low_bits(element_bits(LLVMTypeOf(value)) - 1);
    return (~known_bits(facts_of(rw), value).zero & magnitude) == 0;
}

/* sample.l(..., 0.0)  =>  sample.lz(...) */
static Outcome drop_zero_lod(Rewriter *rw, const Call *call)
{
    if (!sibling_of(call->intrinsic, SIBLING_NO_LOD))
        return UNCHANGED;
    if (!is_float_zero(rw, operand(call, ROLE_LOD)))
        return decline(rw, "the lod is not known to be zero or negative");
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
    if (!is_float_zero(rw, operand(call, ROLE_BIAS)))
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
