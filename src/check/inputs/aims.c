/* Keeps a few cheap trials for each block, and derives new ones from them. */
#include "check/inputs/aims.h"

#include <stdlib.h>

enum {
    KEPT_TRIALS = 8
};

typedef struct Site {
    const Block *block;
    Aim trials[KEPT_TRIALS];
    uint64_t steps[KEPT_TRIALS];
    unsigned count;
    bool is_wanted;       /* by the current choice */
    bool leads_to_change; /* that no trial has reached, nor this block */
} Site;

static void add_sites(Aimer *aimer, const Closure *closure, size_t *capacity)
{
    for (size_t i = 0; i < closure->count; i++) {
        for (unsigned k = 0; k < closure->at[i]->block_count; k++) {
            const Block *block = &closure->at[i]->blocks[k];
            if (!block->source)
                continue;
            aimer->sites = sim_reserve(aimer->sites, capacity, aimer->count, sizeof(Site));
            aimer->sites[aimer->count++].block = block;
            sim_table_at(&aimer->by_block, key_of(block->source))->number = aimer->count;
        }
    }
}

void sim_aimer_init(Aimer *aimer, const Closure *before, const Closure *after, uint64_t seed)
{
    *aimer = (Aimer){.suspects = sim_find_suspects(before, after), .state = seed};
    size_t capacity = 0;
    add_sites(aimer, before, &capacity);
    add_sites(aimer, after, &capacity);
}

void sim_aimer_free(Aimer *aimer)
{
    free(aimer->sites);
    sim_table_free(&aimer->by_block);
}

void sim_note_trial(Aimer *aimer, Aim aim, uint64_t steps)
{
    uint64_t variation = aim.favourites.variation;
    for (Site *site = aimer->sites; site < aimer->sites + aimer->count; site++) {
        /* An aimed trial is worth keeping only where it breaks new ground. */
        if (!site->block->way.is_reached || !has_room_for_step(variation) ||
            (!is_plain(aim) && (site->count >= KEPT_TRIALS / 2 || !variation)))
            continue;
        uint64_t slot = site->count < KEPT_TRIALS ? site->count : mix(steps, 0) % KEPT_TRIALS;
        if (slot == site->count)
            site->count++;
        else if (2 * steps > site->steps[slot])
            continue;
        site->trials[slot] = aim;
        site->steps[slot] = steps;
    }
}

/* A trial that reached a wanted block, or else any of the first. */
static Aim choose_parent(Aimer *aimer)
{
    const Site *chosen = NULL;
    uint64_t seen = 0;
    for (const Site *site = aimer->sites; site < aimer->sites + aimer->count; site++)
        if (site->is_wanted && site->count && draw(&aimer->state, ++seen) == 0)
            chosen = site;
    if (!chosen)
        return (Aim){.number = (unsigned)draw(&aimer->state, CHECK_DEFAULT_TRIALS)};
    uint64_t one = draw(&aimer->state, chosen->count);
    uint64_t other = draw(&aimer->state, chosen->count);
    return chosen->trials[2 * chosen->steps[other] < chosen->steps[one] ? other : one];
}

static Aim vary_parent(Aimer *aimer, VariationKind kind)
{
    Aim aim = choose_parent(aimer);
    aim.favourites.variation =
        varied_further(aim.favourites.variation, kind, aimer->rounds[kind]++);
    return aim;
}

/* The values that the changed code tests for, two at a time. */
static void favour_suspects(Aimer *aimer, Aim *aim, unsigned round)
{
    const Suspects *suspects = &aimer->suspects;
    aim->favourites.at[0] = suspects->at[round % suspects->count];
    aim->favourites.at[1] = suspects->at[draw(&aimer->state, suspects->count)];
}

static Aim aim_at_suspects(Aimer *aimer)
{
    Aim aim;
    unsigned round = aimer->rounds[VARY_TO_FAVOURITES] + aimer->plain_aims;
    /* The values may be just what leads to the code, so some trials start afresh. */
    if (round % 3 == 0)
        aim = (Aim){.number = aimer->plain_aims++};
    else
        aim = vary_parent(aimer, VARY_TO_FAVOURITES);
    favour_suspects(aimer, &aim, round);
    return aim;
}

static void want_changed_blocks(Aimer *aimer)
{
    for (Site *site = aimer->sites; site < aimer->sites + aimer->count; site++)
        site->is_wanted = site->block->way.is_changed;
}

Aim sim_aim_with(Aimer *aimer, VariationKind kind)
{
    want_changed_blocks(aimer);
    return vary_parent(aimer, kind);
}

Aim sim_aim_at_bound(const Aimer *aimer, unsigned index)
{
    Bound bound = aimer->bounds.at[index];
    return (Aim){
        bound.trial,
        {.at = {bound.input, bound.met}, .variation = varied_further(0, VARY_TO_BOUND, 0)}};
}

Aim sim_aim_at_rare_values(Aimer *aimer)
{
    static const VariationKind turns[] = {VARY_TO_FAVOURITES, VARY_TO_FEW_VALUES, VARY_TO_EDGES,
                                          VARY_TO_FAVOURITES, VARY_TO_FEW_VALUES, VARY_ONE_LANE};
    want_changed_blocks(aimer);
    VariationKind kind = turns[aimer->rare_aims++ % SIM_COUNT(turns)];
    if (kind == VARY_TO_FAVOURITES && aimer->suspects.count)
        return aim_at_suspects(aimer);
    if (kind == VARY_TO_FAVOURITES)
        kind = turns[aimer->rare_aims++ % SIM_COUNT(turns)];
    return vary_parent(aimer, kind);
}

static bool has_way_to_change(const Aimer *aimer, const Site *site)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(site->block->source);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
        uint64_t next =
            sim_table_get(&aimer->by_block, key_of(LLVMGetSuccessor(terminator, i))).number;
        if (next && aimer->sites[next - 1].leads_to_change)
            return true;
    }
    return false;
}

/* Varies a trial that took the wrong turn at the last branch before unreached, changed code. */
Aim sim_aim_at_unreached_code(Aimer *aimer)
{
    for (size_t i = aimer->count; i-- > 0;) {
        Site *site = &aimer->sites[i];
        site->is_wanted = has_way_to_change(aimer, site);
        site->leads_to_change = !site->count && (site->is_wanted || site->block->way.is_changed);
    }
    return vary_parent(aimer, VARY_FOR_SEARCH);
}
