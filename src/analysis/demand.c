/* A depth-first search over (value, element) pairs that stops at the first effect.
 *
 * Loops make cycles, so the search keeps strongly connected components open as Tarjan's
 * algorithm does. A component that closes reached no effect, and when an effect is found
 * everything still open reaches it. Each pair is therefore visited once in a phase.
 */
#include "analysis/demand.h"

#include "analysis/effects.h"
#include "analysis/element_flow.h"
#include "support/bits.h"

/* An element's state. From OPEN on, it is OPEN plus the element's place in `open`. */
enum {
    UNVISITED,
    UNUSED,
    DEMANDED,
    OPEN
};

/* The word in front of a value's states: these flags, and the element count above them. */
enum {
    IS_SLOT = 1, /* an alloca whose contents are tracked in place of its address */
    SWEPT = 2,
    COUNT_SHIFT = 8
};

enum {
    NO_STATES = 0 /* out of memory; no value's states start here, as its flags come first */
};

struct DemandFrame {
    LLVMValueRef value;
    LLVMUseRef next_use;
    LLVMValueRef user;
    uint64_t pending; /* elements of `user` still to visit */
    uint32_t user_states;
    uint32_t place;  /* in `open` */
    uint32_t lowest; /* the earliest place in `open` that this element reaches */
    uint8_t element;
    bool is_slot;
};

static uint32_t states_of(Facts *facts, LLVMValueRef value)
{
    DemandCache *cache = &facts->demand;
    MapValue *entry = map_insert(facts->memory, &cache->first_state, value);
    if (!entry || entry->number != NO_STATES)
        return entry ? (uint32_t)entry->number : NO_STATES;

    bool is_slot = LLVMIsAAllocaInst(value) && is_private_slot(facts, value);
    unsigned count = tracked_elements(is_slot ? LLVMGetAllocatedType(value) : LLVMTypeOf(value));
    if (!VEC_RESERVE(facts->memory, &cache->states, count + 1))
        return NO_STATES;
    uint32_t *words = cache->states.items + cache->states.count;
    words[0] = count << COUNT_SHIFT | (is_slot ? IS_SLOT : 0);
    for (unsigned i = 1; i <= count; i++)
        words[i] = UNVISITED;
    entry->number = cache->states.count + 1;
    cache->states.count += count + 1;
    return (uint32_t)entry->number;
}

static uint32_t *flags_of(DemandCache *cache, uint32_t states)
{
    return &cache->states.items[states - 1];
}

/* The private slot that `user` stores to, or NULL. */
static LLVMValueRef slot_stored_to(Facts *facts, LLVMValueRef user)
{
    if (!LLVMIsAStoreInst(user) || !LLVMIsAAllocaInst(LLVMGetOperand(user, 1)))
        return NULL;
    LLVMValueRef alloca = LLVMGetOperand(user, 1);
    uint32_t states = states_of(facts, alloca);
    return states != NO_STATES && (*flags_of(&facts->demand, states) & IS_SLOT) ? alloca : NULL;
}

static bool enter(Facts *facts, LLVMValueRef value, uint32_t states, unsigned element)
{
    DemandCache *cache = &facts->demand;
    uint32_t place = (uint32_t)cache->open.count;
    if (!VEC_RESERVE(facts->memory, &cache->path, 1) ||
        !VEC_PUSH(facts->memory, &cache->open, states + element))
        return false;
    cache->states.items[states + element] = OPEN + place;
    cache->path.items[cache->path.count++] = (DemandFrame){
        .value = value,
        .next_use = LLVMGetFirstUse(value),
        .place = place,
        .lowest = place,
        .element = (uint8_t)element,
        .is_slot = (*flags_of(cache, states) & IS_SLOT) != 0,
    };
    return true;
}

static void settle(DemandCache *cache, uint32_t from_place, uint32_t state)
{
    while (cache->open.count > from_place)
        cache->states.items[VEC_POP(&cache->open)] = state;
}

static void leave(DemandCache *cache)
{
    const DemandFrame *frame = &VEC_POP(&cache->path);
    if (frame->lowest == frame->place) {
        settle(cache, frame->place, UNUSED);
        return;
    }
    DemandFrame *parent = &cache->path.items[cache->path.count - 1];
    if (frame->lowest < parent->lowest)
        parent->lowest = frame->lowest;
}

/* Moves the frame on to its next use. False if that use is an effect. */
static bool follow_next_use(Facts *facts, DemandFrame *frame)
{
    LLVMValueRef user = LLVMGetUser(frame->next_use);
    frame->next_use = LLVMGetNextUse(frame->next_use);
    if (frame->is_slot) {
        frame->pending = LLVMIsALoadInst(user) ? bit(frame->element) : 0;
    } else if (!follow_element(facts, frame->value, frame->element, user, &frame->pending)) {
        user = slot_stored_to(facts, user);
        if (!user)
            return false;
        frame->pending = bit(frame->element);
    }
    if (frame->pending == 0)
        return true;
    frame->user = user;
    frame->user_states = states_of(facts, user);
    return frame->user_states != NO_STATES;
}

/* False if the next element is demanded. */
static bool visit_next_element(Facts *facts, DemandFrame *frame)
{
    unsigned element = trailing_zeros(frame->pending);
    frame->pending &= frame->pending - 1;
    uint32_t state = facts->demand.states.items[frame->user_states + element];
    if (state == UNVISITED)
        return enter(facts, frame->user, frame->user_states, element);
    if (state >= OPEN && state - OPEN < frame->lowest)
        frame->lowest = state - OPEN;
    return state != DEMANDED;
}

static bool is_demanded(Facts *facts, LLVMValueRef value, uint32_t states, unsigned element)
{
    DemandCache *cache = &facts->demand;
    if (cache->states.items[states + element] != UNVISITED)
        return cache->states.items[states + element] == DEMANDED;

    bool searching = enter(facts, value, states, element);
    while (searching && cache->path.count > 0) {
        DemandFrame *frame = &cache->path.items[cache->path.count - 1];
        if (frame->pending)
            searching = visit_next_element(facts, frame);
        else if (frame->next_use)
            searching = follow_next_use(facts, frame);
        else
            leave(cache);
    }
    cache->path.count = 0;
    settle(cache, 0, DEMANDED);
    return !searching;
}

uint64_t demanded_elements(Facts *facts, LLVMValueRef instruction)
{
    uint32_t states = states_of(facts, instruction);
    if (states == NO_STATES)
        return low_bits(tracked_elements(LLVMTypeOf(instruction)));
    uint64_t demanded = 0;
    for (unsigned i = *flags_of(&facts->demand, states) >> COUNT_SHIFT; i-- > 0;)
        if (is_demanded(facts, instruction, states, i))
            demanded |= bit(i);
    return demanded;
}

/* Looks at one instruction that poison may reach, once in a phase. */
static void sweep(Facts *facts, LLVMValueRef value, ValueList *to_follow, ValueList *undemanded)
{
    uint32_t states = states_of(facts, value);
    if (states == NO_STATES)
        return;
    uint32_t flags = *flags_of(&facts->demand, states);
    if (flags & SWEPT)
        return;
    *flags_of(&facts->demand, states) |= SWEPT;
    uint64_t demanded = demanded_elements(facts, value);
    if (demanded != 0 && may_be_taken_for_nan(value)) {
        VEC_PUSH(facts->memory, undemanded, value);
        return;
    }
    if (demanded != low_bits(flags >> COUNT_SHIFT))
        VEC_PUSH(facts->memory, to_follow, value);
    if (demanded == 0 && !(flags & IS_SLOT))
        VEC_PUSH(facts->memory, undemanded, value);
}

void list_undemanded_users(Facts *facts, LLVMValueRef instruction, ValueList *users)
{
    ValueList to_follow = {0};
    VEC_PUSH(facts->memory, &to_follow, instruction);
    while (to_follow.count > 0) {
        LLVMValueRef value = VEC_POP(&to_follow);
        FOR_EACH_USE(use, value) {
            LLVMValueRef user = LLVMGetUser(use);
            LLVMValueRef slot = slot_stored_to(facts, user);
            if (slot == value && demanded_elements(facts, slot) == 0)
                VEC_PUSH(facts->memory, users, user);
            else if (slot)
                sweep(facts, slot, &to_follow, users);
            else if (user != instruction && is_removable(facts, user))
                sweep(facts, user, &to_follow, users);
        }
    }
    VEC_FREE(&to_follow);
}

void demand_forget(DemandCache *cache, LLVMValueRef instruction)
{
    map_remove(&cache->first_state, instruction);
}

void demand_reset(DemandCache *cache)
{
    if (!cache->first_state.entries)
        return;
    map_clear(&cache->first_state);
    VEC_FREE(&cache->states);
    VEC_FREE(&cache->path);
    VEC_FREE(&cache->open);
}
