/* Chooses trials that are aimed at the changed code. Most are variations of an earlier trial that
 * reached it, or came close. */
#ifndef WAVEFOLD_CHECK_INPUTS_AIMS_H
#define WAVEFOLD_CHECK_INPUTS_AIMS_H

#include "check/inputs/compared_values.h"
#include "check/inputs/suspects.h"
#include "check/inputs/variations.h"

/* All that names a trial, given the seed. */
typedef struct Aim {
    unsigned number;
    Favourites favourites;
} Aim;

static inline bool is_plain(Aim aim)
{
    return !aim.favourites.variation && !aim.favourites.at[0];
}

typedef struct Aimer {
    struct Site *sites; /* one for each block of both versions */
    size_t count;
    Table by_block;
    Suspects suspects;
    Bounds bounds;
    uint64_t state;
    unsigned rounds[VARIATION_KINDS];
    unsigned rare_aims;
    unsigned plain_aims; /* with favourites but no variation */
} Aimer;

/* The closures' changed blocks must have been marked. */
void sim_aimer_init(Aimer *aimer, const Closure *before, const Closure *after, uint64_t seed);
void sim_aimer_free(Aimer *aimer);

/* Remembers the trial that has just agreed, for the blocks that it reached. */
void sim_note_trial(Aimer *aimer, Aim aim, uint64_t steps);

Aim sim_aim_at_rare_values(Aimer *aimer);
Aim sim_aim_at_bound(const Aimer *aimer, unsigned index);
/* Varies a trial that reached changed code. */
Aim sim_aim_with(Aimer *aimer, VariationKind kind);
Aim sim_aim_at_unreached_code(Aimer *aimer);

#endif
