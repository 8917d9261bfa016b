#include "analysis/lanes/activity.h"

#include "analysis/lanes/divergence.h"
#include "analysis/lanes/lane_values.h"
#include "target/convention.h"

typedef struct GroupSize {
    uint64_t x;
    uint64_t rows; /* y times z */
} GroupSize;

static bool required_group_size(Facts *facts, GroupSize *size)
{
    const uint32_t *sides = workgroup_of(facts)->required_size;
    *size = (GroupSize){sides[0], (uint64_t)sides[1] * sides[2]};
    return size->x != 0 && size->rows != 0;
}

/* Otherwise the groups at a grid's edge may be smaller than required. Clang 23 gives no value. */
static bool groups_are_uniform(Facts *facts)
{
    Text answer = string_attribute(facts->function, "uniform-work-group-size");
    return answer.start && (answer.length == 0 || text_is(answer, "true"));
}

bool has_aligned_waves(Facts *facts)
{
    GroupSize size;
    return facts->target.wave_size != 0 &&
           ((facts->assumptions & ASSUME_WAVE_ALIGNED) ||
            (required_group_size(facts, &size) && size.x % facts->target.wave_size == 0 &&
             groups_are_uniform(facts)));
}

bool has_linear_ids(Facts *facts)
{
    GroupSize size;
    return (facts->assumptions & ASSUME_LINEAR_IDS) || has_aligned_waves(facts) ||
           (required_group_size(facts, &size) && size.rows == 1);
}

/* Any other function may be called from a divergent branch, or run on fewer pixels or vertices. */
static bool starts_with_full_waves(Facts *facts, Assumptions assumptions)
{
    unsigned convention = LLVMGetFunctionCallConv(facts->function);
    GroupSize size;
    if (!facts->target.wave_size)
        return false;
    if (assumptions & ASSUME_WAVE_ALIGNED)
        return is_kernel_convention(convention) || convention == LLVMAMDGPUCSCallConv;
    return convention == LLVMAMDGPUKERNELCallConv && required_group_size(facts, &size) &&
           groups_are_uniform(facts) && size.x * size.rows % facts->target.wave_size == 0;
}

static bool declares_any(Facts *facts, const IntrinsicId *ids, size_t count)
{
    FOR_EACH_FUNCTION(function, facts->module) {
        const Intrinsic *intrinsic = describe_callee(function);
        for (size_t i = 0; intrinsic && i < count; i++)
            if (intrinsic->id == ids[i] && !is_unused(function))
                return true;
    }
    return false;
}

static void learn_modes(Facts *facts)
{
    static const IntrinsicId whole_wave[] = {INTR_WWM, INTR_STRICT_WWM, INTR_STRICT_WQM,
                                             INTR_SET_INACTIVE};
    static const IntrinsicId killing[] = {INTR_KILL, INTR_WQM_DEMOTE};
    LaneCache *cache = &facts->lanes;
    if (cache->knows_modes)
        return;
    cache->knows_modes = true;
    cache->has_whole_wave_mode = declares_any(facts, whole_wave, COUNT_OF(whole_wave));
    cache->has_kills = declares_any(facts, killing, COUNT_OF(killing));
}

bool may_run_inactive_lanes(Facts *facts)
{
    learn_modes(facts);
    return facts->lanes.has_whole_wave_mode;
}

bool can_test_lanes(Facts *facts)
{
    unsigned convention = LLVMGetFunctionCallConv(facts->function);
    return convention != LLVMAMDGPUPSCallConv && convention != CONVENTION_AMDGPU_GFX &&
           !may_run_inactive_lanes(facts);
}

bool may_kill_lanes(Facts *facts)
{
    learn_modes(facts);
    return facts->lanes.has_kills;
}

static bool is_full_under(Facts *facts, LLVMValueRef instruction, Assumptions assumptions)
{
    return starts_with_full_waves(facts, assumptions) && !may_kill_lanes(facts) &&
           is_reached_together(facts, LLVMGetInstructionParent(instruction));
}

bool is_wave_full(Facts *facts, LLVMValueRef instruction)
{
    return is_full_under(facts, instruction, facts->assumptions);
}

bool would_be_full_if_aligned(Facts *facts, LLVMValueRef instruction)
{
    return is_full_under(facts, instruction, ASSUME_WAVE_ALIGNED);
}

Lanes active_lanes(Facts *facts, LLVMValueRef shuffle)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(shuffle);
    if (facts->assumptions & ASSUME_FULL_WAVES)
        return possible_lanes(facts, block);
    return is_wave_full(facts, shuffle) ? all_lanes(facts) : 0;
}
