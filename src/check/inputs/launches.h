/* The launch of a trial: its workgroup's shape and place, and the lanes that start active. */
#ifndef WAVEFOLD_CHECK_INPUTS_LAUNCHES_H
#define WAVEFOLD_CHECK_INPUTS_LAUNCHES_H

#include "check/inputs/trial.h"

typedef enum LaneStyle {
    LANES_ALL,
    LANES_SCATTERED,
    LANES_FIRST_SOME,
    LANES_FEW
} LaneStyle;

void sim_choose_launch(Trial *trial, LaneStyle style, unsigned number, uint64_t *state);

/* Gives a launched workgroup this many threads along x, or one wave, if either is allowed. */
void sim_resize_launch(Trial *trial, unsigned threads);

/* Sets the launch's shape and the memory that describes it. */
void sim_trial_launch(Trial *trial, const unsigned block[3], const unsigned grid[3]);

/* Why the closure cannot run with the block that the user gave, or NULL. */
const char *sim_block_conflict(const Closure *closure);

enum {
    LARGEST_GROUP_TRIAL = 8, /* and every sixteenth after it */
    WORKGROUP_MOVES = 4
};

/* Takes the next workgroup along x, y, z or all three, as `round` says. */
void sim_move_workgroup(Trial *trial, unsigned round);

#endif
