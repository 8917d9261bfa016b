#include "rules/shuffle/selection/request.h"

#include "analysis/lanes/activity.h"
#include "analysis/lanes/fusion.h"
#include "ir/version.h"

#include <string.h>

_Static_assert(sizeof(Request) == offsetof(Request, unused) + 7, "a request has no padding");

/* The kinds of move that the back end may take out of their block. */
static uint8_t straying_kinds(Faults faults)
{
    static const Faults straying[] = {[MOVE_DPP] = FAULT_BIT(DPP_STRAYS),
                                      [MOVE_DPP8] = FAULT_BIT(DPP8_STRAYS),
                                      [MOVE_PERMLANE16] = FAULT_BIT(PERMLANE16_STRAYS),
                                      [MOVE_PERMLANEX16] = FAULT_BIT(PERMLANE16_STRAYS),
                                      [MOVE_PERMLANE64] = FAULT_BIT(PERMLANE_STRAYS),
                                      [MOVE_SWAP] = FAULT_BIT(SWAP_STRAYS)};
    unsigned kinds = 0;
    for (unsigned kind = 0; kind < COUNT_OF(straying); kind++)
        kinds |= faults & straying[kind] ? 1u << kind : 0;
    return (uint8_t)kinds;
}

Request request_at(Rewriter *rw, LLVMValueRef instruction)
{
    Facts *facts = facts_of(rw);
    Request request = {.active = active_lanes(facts, instruction),
                       .equal_at = 1,
                       .costs = costs_of(&facts->target),
                       .features = facts->target.features,
                       .wave_size = (uint8_t)facts->target.wave_size,
                       .if_inactive = GETS_ANYTHING,
                       .max_size = MAX_SIZE,
                       .max_steps = MAX_STEPS,
                       .repeats = 1,
                       .may_use_lds = true};
    memset(request.source, GETS_ANYTHING, sizeof request.source);
    /* gfx13 assembles a swap, but no guide says what it does there. */
    if (!llvm_has_lane_swaps(facts->oldest_llvm) || facts->target.generation >= 13)
        request.features &= ~(Features)(FEATURE_PERMLANE16_SWAP | FEATURE_PERMLANE32_SWAP);
    /* Testing whether a lane is active goes from the vector unit to the scalar unit and back. Where
     * each such step takes a delay slot, that does not pay. */
    request.may_test_lanes = !request.costs->delay_slot && can_test_lanes(facts);
    if (may_be_copied(facts, instruction))
        request.pinned_kinds = straying_kinds(facts->faults);
    return request;
}

void foresee_fusion(Rewriter *rw, const Call *call, Request *request)
{
    Facts *facts = facts_of(rw);
    Fusion fusion = estimate_fusion(facts, call->value, operand(call, ROLE_SOURCE));
    /* Some faults need two moves with the same control, which a new move is unlikely to meet. A DPP
     * move of the input still counts them, since its author may have chosen its form to avoid
     * them. */
    if (call->intrinsic->family != FAMILY_DPP && !may_be_copied(facts, call->value))
        fusion.faults &= ~FAULTS_OF_TWO_MOVES;
    fusion.faults |= facts->faults & FAULT_BIT(DPP_STRAYS);
    request->user_fuses = fusion.is_possible && !fusion.faults;
    request->guard_size = fusion.faults ? request->costs->guard_wait : 0;
}

/* Code that names a DPP move or a swizzle may count on what inactive lanes give. */
int required_if_inactive(Rewriter *rw, const Call *call, const LaneMap *map)
{
    bool is_assumed =
        call->intrinsic->family == FAMILY_BPERMUTE && assumes(rw, ASSUME_ACTIVE_SOURCES);
    return is_assumed ? GETS_ANYTHING : map->if_inactive;
}

void request_map(Request *request, const LaneMap *map, Lanes used)
{
    if (used == low_bits(request->wave_size))
        memcpy(request->source, map->source, request->wave_size);
    else
        FOR_EACH_LANE(lane, used)
            request->source[lane] = map->source[lane];
    if (map->fill && !is_undefined(map->fill) && !LLVMIsNull(map->fill))
        request->fill = LLVMIsConstant(map->fill) ? FILL_CONSTANT : FILL_REGISTER;
}
