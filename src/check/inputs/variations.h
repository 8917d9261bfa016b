/* Variations of a trial, which change some of its inputs to rare values. */
#ifndef WAVEFOLD_CHECK_INPUTS_VARIATIONS_H
#define WAVEFOLD_CHECK_INPUTS_VARIATIONS_H

#include "check/inputs/trial.h"

typedef enum VariationKind {
    VARY_TO_FEW_VALUES, /* one or two special ones, such as zero and NaN */
    VARY_TO_EDGES,      /* bytes that carry, and floats that are hard to round */
    VARY_ONE_LANE,      /* all lanes have the same data but one */
    VARY_TO_FAVOURITES,
    VARY_FOR_SEARCH, /* other sizes and flags, to reach other code */
    VARY_TO_OVERLAP, /* pointer arguments lie a few bytes apart */
    VARY_TO_BOUND,   /* an input that equals the first favourite becomes the second */
    VARY_WORKGROUP,
    VARIATION_KINDS
} VariationKind;

enum {
    OVERLAPS = 12, /* the distances that are tried */
    VARIATION_STEP_BITS = 16,
    VARIATION_ROUNDS = ((1 << VARIATION_STEP_BITS) - 1) / VARIATION_KINDS
};

/* A variation is a list of steps in one number, the latest in the low bits. This adds a step. */
static inline uint64_t varied_further(uint64_t variation, VariationKind kind, unsigned round)
{
    return variation << VARIATION_STEP_BITS |
           ((round % VARIATION_ROUNDS * VARIATION_KINDS) + kind + 1);
}

static inline bool has_room_for_step(uint64_t variation)
{
    return !(variation >> (64 - VARIATION_STEP_BITS));
}

/* Turns a new trial into a variation of it. */
void sim_vary_trial(Trial *trial, Favourites favourites);

/* `bits`, unless the trial's variation moves an input that has them to a bound. */
uint64_t sim_move_to_bound(const Trial *trial, uint64_t bits, unsigned width);

/* Whether the trial's variation replaces this input, and if so by what. */
bool sim_vary_input(const Trial *trial, const Input *input, uint64_t *bits);

#endif
