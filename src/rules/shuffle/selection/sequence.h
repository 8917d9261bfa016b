/* A sequence of moves, and the confirmation that it gets before it is chosen. */
#ifndef WAVEFOLD_RULES_SHUFFLE_SELECTION_SEQUENCE_H
#define WAVEFOLD_RULES_SHUFFLE_SELECTION_SEQUENCE_H

#include "rules/shuffle/selection/request.h"

/* Where a step finds an operand. */
enum {
    FROM_NOWHERE,
    FROM_SOURCE,
    FROM_FILL,
    FROM_STEP /* plus the step's number */
};

typedef struct Step {
    Move move;
    uint8_t input;
    uint8_t fill;
} Step;

typedef struct Sequence {
    Step steps[MAX_STEPS];
    uint8_t count;
    uint8_t result; /* a FROM_ value */
    Cost cost;
} Sequence;

static inline Sequence one_move(Move move, uint8_t fill)
{
    return (Sequence){{{move, FROM_SOURCE, fill}}, .count = 1, .result = FROM_STEP};
}

/* Whether the sequence meets the request under every mask of active lanes that it allows. If so,
 * `gives_zeros` says whether every inactive source gives 0, as it does for ds.bpermute. */
bool confirm_sequence(const Request *request, const Sequence *sequence, bool *gives_zeros);

/* Stores for each of `lanes` the lane whose value it gets, or a GETS_ value. */
void trace_sequence(const Request *request, const Sequence *sequence, Lanes lanes,
                    signed char sources[MAX_LANES]);

bool uses_move(const Sequence *sequence, MoveKind kind);
bool uses_fill(const Sequence *sequence);
bool has_same_steps(const Sequence *a, const Sequence *b);

/* One swap gives two steps their results. The first step that makes the same one, or `index`. */
unsigned first_of_swap(const Sequence *sequence, unsigned index);

#endif
