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

/* An element's state is the number of the search that met it, above its place in `open`. Once
 * that search is over, such a state means "demanded". */
enum {
    UNVISITED = 0,
    UNUSED = 1,
    PLACE_BITS = 32,
    SHORTCUT_STEPS = 10
};

/* What `slots` says of an alloca. */
enum {
    PRIVATE = 1,
    ESCAPES = 2
};

struct DemandFrame {
    LLVMValueRef value;
    LLVMUseRef next_use;
    LLVMValueRef user;
    uint64_t pending; /* elements of `user` still to visit */
    uint32_t place;   /* in `open` */
    uint32_t lowest;  /* the earliest place in `open` that this element reaches */
    uint8_t element;
    bool is_slot; /* an alloca, whose contents are followed in place of its address */
    bool user_is_slot;
    bool took_shortcut;
};

/* The key is an address inside the instruction's own object, which is larger than
 * MAX_TRACKED_ELEMENTS bytes. So no two keys collide. */
static const void *key_of(LLVMValueRef value, unsigned element)
{
    return (const char *)value + element;
}

static bool is_slot(Facts *facts, LLVMValueRef value)
{
    if (!LLVMIsAAllocaInst(value))
        return false;
    MapValue *known = map_insert(facts->memory, &facts->demand.slots, value);
    if (known && known->number == 0)
        known->number = is_private_slot(facts, value) ? PRIVATE : ESCAPES;
    bool is_private = known && known->number == PRIVATE;
    facts->demand.met_escaping_slot |= !is_private;
    return is_private;
}

/* The private slot that `user` stores to, or NULL. */
static LLVMValueRef slot_stored_to(Facts *facts, LLVMValueRef user)
{
    return LLVMIsAStoreInst(user) && is_slot(facts, LLVMGetOperand(user, 1))
               ? LLVMGetOperand(user, 1)
               : NULL;
}

/* Steps to an element, from `parent` if there is one. False if the element is demanded. */
static inline bool visit(Facts *facts, DemandFrame *parent, LLVMValueRef value, unsigned element,
                         bool value_is_slot)
{
    DemandCache *cache = &facts->demand;
    MapValue *state = map_insert(facts->memory, &cache->states, key_of(value, element));
    if (!state)
        return false;
    if (state->number == UNUSED)
        return true;
    if (state->number != UNVISITED) {
        if (!parent || state->number >> PLACE_BITS != cache->searches)
            return false;
        if ((uint32_t)state->number < parent->lowest)
            parent->lowest = (uint32_t)state->number;
        return true;
    }
    uint32_t place = (uint32_t)cache->open.count;
    state->number = cache->searches << PLACE_BITS | place;
    if (!VEC_PUSH(facts->memory, &cache->open, key_of(value, element)) ||
        !VEC_RESERVE(facts->memory, &cache->path, 1))
        return false;
    DemandFrame *frame = &cache->path.items[cache->path.count++];
    frame->value = value;
    frame->next_use = LLVMGetFirstUse(value);
    frame->pending = 0;
    frame->place = frame->lowest = place;
    frame->element = (uint8_t)element;
    frame->is_slot = value_is_slot;
    frame->took_shortcut = value_is_slot;
    return true;
}

static void leave(DemandCache *cache)
{
    const DemandFrame *frame = &VEC_POP(&cache->path);
    if (frame->lowest == frame->place) {
        while (cache->open.count > frame->place)
            map_find(&cache->states, VEC_POP(&cache->open))->number = UNUSED;
        return;
    }
    DemandFrame *parent = &cache->path.items[cache->path.count - 1];
    if (frame->lowest < parent->lowest)
        parent->lowest = frame->lowest;
}

/* Moves the frame on to its next use. False if that use is an effect. */
static inline bool follow_next_use(Facts *facts, DemandFrame *frame)
{
    frame->user = LLVMGetUser(frame->next_use);
    frame->next_use = LLVMGetNextUse(frame->next_use);
    frame->user_is_slot = false;
    if (frame->is_slot) {
        frame->pending = LLVMIsALoadInst(frame->user) ? bit(frame->element) : 0;
        return true;
    }
    if (follow_element(facts, frame->value, frame->element, frame->user, opcode_of(frame->user),
                       &frame->pending))
        return true;
    frame->user = slot_stored_to(facts, frame->user);
    frame->user_is_slot = true;
    frame->pending = bit(frame->element);
    return frame->user != NULL;
}

/* A jump along a few first uses, to save storing a state for each element in between. It changes no
 * answer, since the search would reach its end anyway. */
typedef struct Shortcut {
    LLVMValueRef value; /* where it ends; NULL if that leads nowhere */
    unsigned element;
    bool is_only_way; /* nothing forks off it, so the start's own uses need no visit */
} Shortcut;

/* False if it meets an effect or a demanded element. */
static bool take_shortcut(Facts *facts, LLVMValueRef value, unsigned element, Shortcut *shortcut)
{
    const DemandCache *cache = &facts->demand;
    uintptr_t forks = 0;
    LLVMUseRef use = LLVMGetFirstUse(value);
    for (unsigned steps = SHORTCUT_STEPS; steps > 0 && use; steps--) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMOpcode opcode = opcode_of(user);
        if (keeps_elements_apart(opcode) && !map_find(&cache->states, key_of(user, element))) {
            forks |= (uintptr_t)LLVMGetNextUse(use);
            value = user;
            use = LLVMGetFirstUse(value);
            continue;
        }
        uint64_t reached;
        if (!follow_element(facts, value, element, user, opcode, &reached)) {
            *shortcut = (Shortcut){0};
            return opcode == LLVMStore && slot_stored_to(facts, user) != NULL;
        }
        use = LLVMGetNextUse(use);
        if (!reached)
            continue;
        forks |= (uintptr_t)use | ((reached & (reached - 1)) != 0);
        value = user;
        element = trailing_zeros(reached);
        const MapValue *state = map_find(&cache->states, key_of(value, element));
        if (state) {
            *shortcut = (Shortcut){state->number == UNUSED ? NULL : value, element, !forks};
            return state->number == UNUSED || state->number >> PLACE_BITS == cache->searches;
        }
        use = LLVMGetFirstUse(value);
    }
    *shortcut = (Shortcut){use ? value : NULL, element, !forks};
    return true;
}

static void add_shortcut(DemandFrame *frame, Shortcut shortcut)
{
    frame->took_shortcut = true;
    frame->user = shortcut.value;
    frame->user_is_slot = false;
    frame->pending = shortcut.value ? bit(shortcut.element) : 0;
    /* A shortcut that is still at its start has covered none of the uses. */
    if (shortcut.is_only_way && shortcut.value != frame->value)
        frame->next_use = NULL;
}

/* Goes on until the path is empty. False if it meets demand. */
static bool search(Facts *facts)
{
    DemandCache *cache = &facts->demand;
    while (cache->path.count > 0) {
        DemandFrame *frame = &cache->path.items[cache->path.count - 1];
        if (!frame->took_shortcut) {
            Shortcut shortcut;
            if (!take_shortcut(facts, frame->value, frame->element, &shortcut))
                return false;
            add_shortcut(frame, shortcut);
        }
        while (!frame->pending && frame->next_use)
            if (!follow_next_use(facts, frame))
                return false;
        if (!frame->pending) {
            leave(cache);
            continue;
        }
        unsigned next = trailing_zeros(frame->pending);
        frame->pending &= frame->pending - 1;
        if (!visit(facts, frame, frame->user, next, frame->user_is_slot))
            return false;
    }
    return true;
}

static bool is_demanded(Facts *facts, LLVMValueRef value, unsigned element, bool value_is_slot)
{
    DemandCache *cache = &facts->demand;
    cache->searches++;
    /* Most queries are answered before anything is stored. */
    Shortcut shortcut = {0};
    if (!value_is_slot && !take_shortcut(facts, value, element, &shortcut))
        return true;
    if (shortcut.is_only_way && !shortcut.value)
        return false;

    cache->path.count = cache->open.count = 0;
    if (!visit(facts, NULL, value, element, value_is_slot))
        return true;
    if (cache->path.count > 0)
        add_shortcut(cache->path.items, shortcut);
    return !search(facts);
}

static unsigned tracked_elements_of(LLVMValueRef value, bool value_is_slot)
{
    return tracked_elements(value_is_slot ? LLVMGetAllocatedType(value) : LLVMTypeOf(value));
}

bool is_element_demanded(Facts *facts, LLVMValueRef instruction, unsigned element)
{
    return is_demanded(facts, instruction, element, false);
}

/* The usual users of a read, each looked at once instead of once for each element. */
static uint64_t demanded_through_extracts(Facts *facts, LLVMValueRef vector, unsigned count)
{
    uint64_t demanded = 0;
    LLVMUseRef use = LLVMGetFirstUse(vector);
    for (unsigned i = 0; i < count && use; i++, use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        uint64_t index;
        if (opcode_of(user) != LLVMExtractElement ||
            !constant_index(LLVMGetOperand(user, 1), &index))
            break;
        if (index < count && is_demanded(facts, user, 0, false))
            demanded |= bit((unsigned)index);
    }
    return demanded;
}

uint64_t demanded_elements(Facts *facts, LLVMValueRef instruction)
{
    bool slot = is_slot(facts, instruction);
    unsigned count = tracked_elements_of(instruction, slot);
    uint64_t demanded =
        count > 1 && !slot ? demanded_through_extracts(facts, instruction, count) : 0;
    for (uint64_t open = low_bits(count) & ~demanded; open; open &= open - 1)
        if (is_demanded(facts, instruction, trailing_zeros(open), slot))
            demanded |= open & -open;
    return demanded;
}

static bool has_several_ways_in(LLVMValueRef instruction)
{
    int count = LLVMGetNumOperands(instruction);
    return LLVMIsAAllocaInst(instruction) || count > 2 ||
           (count == 2 && !LLVMIsConstant(LLVMGetOperand(instruction, 1)));
}

/* Looks at one instruction that poison may reach, once in a phase. */
static void sweep(Facts *facts, LLVMValueRef value, ValueList *to_follow, ValueList *undemanded)
{
    if (has_several_ways_in(value) && !map_add(facts->memory, &facts->demand.swept, value))
        return;
    bool slot = is_slot(facts, value);
    uint64_t demanded = demanded_elements(facts, value);
    bool stops_poison = demanded != 0 && may_be_taken_for_nan(value);
    if (!stops_poison && demanded != low_bits(tracked_elements_of(value, slot)))
        VEC_PUSH(facts->memory, to_follow, value);
    if (stops_poison || (demanded == 0 && !slot))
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
    if (cache->searches == 0)
        return;
    const MapValue *slot = map_find(&cache->slots, instruction);
    for (unsigned i = tracked_elements_of(instruction, slot && slot->number == PRIVATE); i-- > 0;)
        map_remove(&cache->states, key_of(instruction, i));
    map_remove(&cache->slots, instruction);
    map_remove(&cache->swept, instruction);
}

void demand_reset(DemandCache *cache)
{
    if (cache->searches == 0)
        return;
    map_clear(&cache->states);
    map_clear(&cache->slots);
    map_clear(&cache->swept);
    VEC_FREE(&cache->path);
    VEC_FREE(&cache->open);
    cache->searches = 0;
    cache->met_escaping_slot = false;
}
