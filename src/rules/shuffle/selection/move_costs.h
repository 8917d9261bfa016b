/* What moves cost, in the terms of target/cost.h. */
#ifndef WAVEFOLD_RULES_SHUFFLE_SELECTION_MOVE_COSTS_H
#define WAVEFOLD_RULES_SHUFFLE_SELECTION_MOVE_COSTS_H

#include "rules/shuffle/selection/sequence.h"

/* Of the move alone, without the copies and waits that it needs in a sequence. */
Cost cost_of_move(const Request *request, const Move *move);

Cost cost_of_sequence(const Request *request, const Sequence *sequence);

/* Whether the last move has a form that the back end can fold into its user. */
bool ends_in_fusing_form(const Request *request, const Sequence *sequence);

/* The cost that a sequence has been given, where its user is known to take DPP operands. */
Cost cost_when_fused(const Request *request, const Sequence *sequence);

/* Costs that a call shares with its neighbours. They change as those are rewritten. */
typedef struct Sharing {
    unsigned address_size; /* the call's part of the instructions that compute its index */
    uint8_t repeats;       /* as in a Request: its own registers, and neighbours with its index */
} Sharing;

Sharing sharing_of(Rewriter *rw, const Call *call);

/* Of the call as it stands, for one register of its value. */
Cost cost_of_call(Rewriter *rw, const Call *call, const Request *request, Sharing sharing);

#endif
