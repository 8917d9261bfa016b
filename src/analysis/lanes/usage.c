/* A phi that closes a cycle uses every lane that can reach it. So the walk over users has no
 * cycles, and no answer depends on the order of uses. */
#include "analysis/lanes/usage.h"

#include "analysis/effects.h"
#include "analysis/lanes/activity.h"
#include "analysis/lanes/map.h"
#include "ir/assembly.h"

#define MOVING_FAMILIES                                                                            \
    (INDEXED_SHUFFLES | FAMILY(SWIZZLE) | FAMILY(DPP) | FAMILY(DPP8) | FAMILY(PERMLANE16) |        \
     FAMILY(PERMLANE64) | FAMILY(READLANE))

enum {
    MAX_PHI_ENTRIES = 16
};

/* What an instruction does with the lanes of its operands. */
typedef enum Reading {
    PASSES_ON,   /* each lane's result depends on that lane alone, and nothing can go wrong */
    MOVES,       /* by a lane map, if it has one */
    OBSERVES,    /* in the lanes that run it */
    OBSERVES_ALL /* perhaps in inactive lanes too */
} Reading;

static Reading reading_of_call(Facts *facts, LLVMValueRef call)
{
    const Intrinsic *intrinsic = intrinsic_called(facts, call);
    if (intrinsic ? intrinsic->traits & TRAIT_ELEMENTWISE
                  : is_guard(call) && is_removable(facts, call))
        return PASSES_ON;
    if (intrinsic && in_families(intrinsic, MOVING_FAMILIES))
        return MOVES;
    /* Derivatives read the other lanes of a quad, though their calls need not be convergent. */
    bool reads_quad = intrinsic && (in_families(intrinsic, IMAGE_FAMILIES) ||
                                    intrinsic->id == INTR_WQM || intrinsic->id == INTR_SOFTWQM);
    bool sees_others = reads_quad || call_has(facts, call, ON_FUNCTION, ATTRIBUTE_CONVERGENT) ||
                       LLVMIsAInlineAsm(LLVMGetCalledValue(call));
    return sees_others ? OBSERVES_ALL : OBSERVES;
}

static Reading reading_of_phi(Facts *facts, LLVMValueRef phi)
{
    const Cfg *cfg = cfg_of(facts);
    uint32_t block = block_number(cfg, LLVMGetInstructionParent(phi));
    unsigned count = LLVMCountIncoming(phi);
    for (unsigned i = 0; i < count; i++)
        if (i == MAX_PHI_ENTRIES || block_number(cfg, LLVMGetIncomingBlock(phi, i)) >= block)
            return OBSERVES;
    return PASSES_ON;
}

static Reading reading_of(Facts *facts, LLVMValueRef user)
{
    if (!is_in_reachable_block(facts, user))
        return OBSERVES;
    switch (opcode_of(user)) {
    case LLVMCall:
        return reading_of_call(facts, user);
    case LLVMPHI:
        return reading_of_phi(facts, user);
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
    case LLVMLoad:
    case LLVMStore:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
    case LLVMAlloca:
    case LLVMVAArg:
        return OBSERVES;
    case LLVMInvoke:
    case LLVMCallBr:
        return OBSERVES_ALL;
    default:
        return LLVMIsATerminatorInst(user) ? OBSERVES : PASSES_ON;
    }
}

static Lanes used_by_select(Facts *facts, LLVMValueRef value, LLVMValueRef select, Lanes used)
{
    LLVMValueRef condition = LLVMGetOperand(select, 0);
    bool if_true = LLVMGetOperand(select, 1) == value;
    bool if_false = LLVMGetOperand(select, 2) == value;
    if (condition == value || if_true == if_false)
        return used;
    return used & lanes_that_may_see(facts, condition, if_true);
}

static Lanes used_by_move(Facts *facts, LLVMValueRef value, LLVMValueRef call, Lanes used)
{
    const Intrinsic *intrinsic = intrinsic_called(facts, call);
    LaneMap map;
    if (!read_lane_map(facts, call, intrinsic, &map))
        return UINT64_MAX;
    Lanes lanes = 0;
    for (unsigned i = LLVMGetNumArgOperands(call); i-- > 0;)
        if (LLVMGetOperand(call, i) == value)
            lanes |= i == role_position(intrinsic, ROLE_SOURCE) ? lanes_read_by(&map, used) : used;
    return lanes;
}

/* False if the answer waits for users, which then lie on the path. */
static bool gather_uses(Facts *facts, LLVMValueRef value, Lanes *lanes)
{
    LaneCache *cache = &facts->lanes;
    Lanes possible = possible_lanes(facts, LLVMGetInstructionParent(value));
    size_t waiting = cache->use_path.count;
    *lanes = 0;
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        Reading reading = reading_of(facts, user);
        const MapValue *known = map_find(&cache->used, user);
        if (reading == OBSERVES_ALL)
            *lanes = UINT64_MAX;
        else if (reading == OBSERVES)
            *lanes |= possible_lanes(facts, LLVMGetInstructionParent(user));
        else if (!known)
            VEC_PUSH(facts->memory, &cache->use_path, user);
        else if (reading == MOVES)
            *lanes |= used_by_move(facts, value, user, known->number);
        else if (LLVMIsASelectInst(user))
            *lanes |= used_by_select(facts, value, user, known->number);
        else
            *lanes |= known->number;
        if ((possible & ~*lanes) == 0) {
            cache->use_path.count = waiting;
            break;
        }
    }
    *lanes &= possible;
    return cache->use_path.count == waiting;
}

Lanes used_lanes(Facts *facts, LLVMValueRef instruction)
{
    LaneCache *cache = &facts->lanes;
    VEC_PUSH(facts->memory, &cache->use_path, instruction);
    while (cache->use_path.count > 0 && !facts->memory->failed) {
        LLVMValueRef value = cache->use_path.items[cache->use_path.count - 1];
        Lanes lanes;
        if (!map_find(&cache->used, value)) {
            if (!gather_uses(facts, value, &lanes))
                continue;
            MapValue *slot = map_insert(facts->memory, &cache->used, value);
            if (slot)
                slot->number = lanes;
        }
        cache->use_path.count--;
    }
    cache->use_path.count = 0;
    const MapValue *known = map_find(&cache->used, instruction);
    return known ? known->number : all_lanes(facts);
}

bool has_unused_lanes(Facts *facts, LLVMValueRef instruction)
{
    return used_lanes(facts, instruction) !=
           possible_lanes(facts, LLVMGetInstructionParent(instruction));
}

void list_calls_on_unused_lanes(Facts *facts, LLVMValueRef instruction, ValueList *calls)
{
    ValueList open = {0};
    VEC_PUSH(facts->memory, &open, instruction);
    while (open.count > 0 && !facts->memory->failed) {
        LLVMValueRef value = VEC_POP(&open);
        FOR_EACH_USE(use, value) {
            LLVMValueRef user = LLVMGetUser(use);
            Reading reading = reading_of(facts, user);
            bool is_reached =
                reading == MOVES || (reading == PASSES_ON && has_unused_lanes(facts, user));
            if (!is_reached || !map_add(facts->memory, &facts->lanes.relaxed, user))
                continue;
            if (LLVMIsACallInst(user))
                VEC_PUSH(facts->memory, calls, user);
            if (has_unused_lanes(facts, user))
                VEC_PUSH(facts->memory, &open, user);
        }
    }
    VEC_FREE(&open);
}
