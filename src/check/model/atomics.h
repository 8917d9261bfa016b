/* Atomic updates, whatever kind of memory they go to. */
#ifndef WAVEFOLD_CHECK_MODEL_ATOMICS_H
#define WAVEFOLD_CHECK_MODEL_ATOMICS_H

#include "check/decode/decoder.h"

/* The update that an atomic of this name makes, from the old value, the operand and, for an
 * exchange, the value expected. An unknown name gets an arbitrary one. */
const Op *sim_atomic_named(Decoder *decoder, const char *name, Usage usage);
Scalar sim_atomic_update(Wave *wave, const Op *update, Scalar old, Scalar operand, Scalar expected);
bool sim_atomic_subtracts(const Op *update); /* whether it is `fsub` */

/* The active lanes, in the order in which they do an atomic. */
typedef struct Turns {
    unsigned count;
    uint8_t lanes[MAX_LANES];
} Turns;

Turns sim_take_turns(Wave *wave);

/* One lane's part in an atomic. */
typedef struct Turn {
    const Op *update;
    Place place;
    Scalar old, operand, expected;
} Turn;

/* Sets the op's result `index` in this lane, and returns the value to store. */
Scalar sim_run_turn(Wave *wave, const Op *op, uint64_t lane, unsigned index, Turn turn);

/* For an atomic load, which returns what the result is to be, and an atomic store. */
Scalar sim_note_atomic_load(Wave *wave, const Op *op, uint64_t lane, Place place, Scalar value);
void sim_note_atomic_store(Wave *wave, const Op *op, uint64_t lane, Place place, Scalar value);

#endif
