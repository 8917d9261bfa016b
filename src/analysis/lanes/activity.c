#include "analysis/lanes/activity.h"

#include "analysis/lanes/values.h"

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

/* Unless this is "true", the groups at a grid's edge may be smaller than required. */
static bool groups_are_uniform(Facts *facts, const char *answer)
{
    return text_is(string_attribute(facts->function, "uniform-work-group-size"), answer);
}

bool has_linear_ids(Facts *facts)
{
    GroupSize size;
    if (facts->assumptions & ASSUME_LINEAR_IDS)
        return true;
    return required_group_size(facts, &size) &&
           (size.rows == 1 ||
            (size.x % facts->target.wave_size == 0 && !groups_are_uniform(facts, "false")));
}

static bool starts_with_full_waves(Facts *facts)
{
    GroupSize size;
    return LLVMGetFunctionCallConv(facts->function) == LLVMAMDGPUKERNELCallConv &&
           required_group_size(facts, &size) && groups_are_uniform(facts, "true") &&
           size.x * size.rows % facts->target.wave_size == 0;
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

bool may_kill_lanes(Facts *facts)
{
    learn_modes(facts);
    return facts->lanes.has_kills;
}

Lanes active_lanes(Facts *facts, LLVMValueRef shuffle)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(shuffle);
    if (facts->assumptions & ASSUME_FULL_WAVES)
        return possible_lanes(facts, block);
    if (!starts_with_full_waves(facts))
        return 0;
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(facts->function);
    bool is_met_by_all =
        block == entry || (post_dominates(facts, block, entry) && !may_repeat(facts, block));
    return is_met_by_all && !may_kill_lanes(facts) ? all_lanes(facts) : 0;
}
