/* A phi that closes a cycle uses every lane that can reach it. So the walk over users has no
 * cycles, and no answer depends on the order of uses. */
#include "analysis/lanes/usage.h"

#include "analysis/effects.h"
#include "analysis/lanes/activity.h"
#include "analysis/lanes/lane_map.h"
#include "ir/assembly.h"

#define MOVING_FAMILIES                                                                            \
    (INDEXED_SHUFFLES | FAMILY(SWIZZLE) | FAMILY(DPP) | FAMILY(DPP8) | FAMILY(PERMLANE16) |        \
     FAMILY(PERMLANE64) | FAMILY(READLANE))

enum {
    MAX_PHI_ENTRIES = 16,
    MAX_DEPTH = 12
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

/* For a user in a reachable block. */
static inline Reading reading_by_opcode(Facts *facts, LLVMValueRef user, LLVMOpcode opcode)
{
    switch (opcode) {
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

static Reading reading_of(Facts *facts, LLVMValueRef user)
{
    return is_in_reachable_block(facts, user) ? reading_by_opcode(facts, user, opcode_of(user))
                                              : OBSERVES;
}

static Lanes used_by_select(Facts *facts, LLVMValueRef value, LLVMValueRef select, Lanes used)
{
    LLVMValueRef condition = LLVMGetOperand(select, 0);
    bool if_true = LLVMGetOperand(select, 1) == value;
    bool if_false = LLVMGetOperand(select, 2) == value;
    if (condition == value || if_true == if_false || !used)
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

/* An instruction's block, and the lanes that may run it. */
typedef struct Place {
    LLVMBasicBlockRef block;
    Lanes possible;
} Place;

static Place place_of(Facts *facts, LLVMValueRef instruction)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
    return (Place){block, possible_lanes(facts, block)};
}

static bool settle_last(Facts *facts, LLVMValueRef value, Place place, unsigned depth,
                        Lanes *lanes);

/* The used lanes of a user. False if it is left on the path. */
static bool follow_user(Facts *facts, LLVMValueRef user, Place place, unsigned depth, Lanes *lanes)
{
    const MapValue *known = map_find(&facts->lanes.used, user);
    if (known) {
        *lanes = known->number;
        return true;
    }
    return VEC_PUSH(facts->memory, &facts->lanes.use_path, user) && depth < MAX_DEPTH &&
           settle_last(facts, user, place, depth + 1, lanes);
}

/* Stores the answer for the last value on the path, and takes it off. False if it waits for users,
 * which then lie on the path. Recurs at most MAX_DEPTH deep. */
static bool settle_last(Facts *facts, LLVMValueRef value, Place place, unsigned depth, Lanes *lanes)
{
    ValueList *path = &facts->lanes.use_path;
    const size_t length = path->count;
    Lanes used = 0;
    bool waits = false;
    for (LLVMUseRef use = LLVMGetFirstUse(value); use && (place.possible & ~used);
         use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMOpcode opcode = opcode_of(user);
        Place of_user =
            LLVMGetInstructionParent(user) == place.block ? place : place_of(facts, user);
        Reading reading = of_user.possible || is_reachable(facts, of_user.block)
                              ? reading_by_opcode(facts, user, opcode)
                              : OBSERVES;
        Lanes passed;
        if (reading == OBSERVES_ALL || reading == OBSERVES)
            used |= reading == OBSERVES ? of_user.possible : UINT64_MAX;
        else if (!follow_user(facts, user, of_user, waits ? MAX_DEPTH : depth, &passed))
            waits = true;
        else if (reading == MOVES)
            used |= used_by_move(facts, value, user, passed);
        else
            used |= opcode == LLVMSelect ? used_by_select(facts, value, user, passed) : passed;
    }
    if (waits && (place.possible & ~used))
        return false;
    path->count = length - 1;
    *lanes = used & place.possible;
    MapValue *slot = map_insert(facts->memory, &facts->lanes.used, value);
    if (slot)
        slot->number = *lanes;
    return true;
}

Lanes used_lanes(Facts *facts, LLVMValueRef instruction)
{
    LaneCache *cache = &facts->lanes;
    const MapValue *known = map_find(&cache->used, instruction);
    if (known)
        return known->number;
    VEC_PUSH(facts->memory, &cache->use_path, instruction);
    while (cache->use_path.count > 0 && !facts->memory->failed) {
        LLVMValueRef value = cache->use_path.items[cache->use_path.count - 1];
        Lanes lanes;
        if (map_find(&cache->used, value))
            cache->use_path.count--;
        else
            settle_last(facts, value, place_of(facts, value), 0, &lanes);
    }
    cache->use_path.count = 0;
    known = map_find(&cache->used, instruction);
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
