/* From a call to what its replacement must do, and what the call costs as it stands. */
#ifndef WAVEFOLD_RULES_SHUFFLE_SELECTION_REQUEST_H
#define WAVEFOLD_RULES_SHUFFLE_SELECTION_REQUEST_H

#include "engine/rewriter.h"
#include "rules/shuffle/selection/sequence.h"

#define SELECTED_SHUFFLES                                                                          \
    (INDEXED_SHUFFLES | FAMILY(SWIZZLE) | FAMILY(DPP) | FAMILY(DPP8) | FAMILY(PERMLANE16))

/* A request with the moves that both the target and this LLVM have, and the lanes that are
 * active at `call`. */
Request request_at(Rewriter *rw, const Call *call);

/* What a lane must still get from an inactive source, given the assumptions. */
int required_if_inactive(Rewriter *rw, const Call *call, const LaneMap *map);

/* Asks for the map's sources in the `used` lanes, where they must be known. */
void request_map(Request *request, const LaneMap *map, Lanes used);

/* Whether two calls in one block have the same map, since only their sources differ. */
bool move_alike(const Call *a, const Call *b);

/* Whether the call has a convergence token, and the instruction defines or uses another. The call
 * may not move past it then, since the regions of tokens must nest. */
bool has_other_token(const Call *call, LLVMValueRef instruction);

/* What a call shares with others. It changes as they are rewritten. */
typedef struct Sharing {
    unsigned address_size; /* the call's part of the instructions that compute its index */
    uint8_t repeats;       /* as in a Request: its own registers, and neighbours with its index */
} Sharing;

Sharing sharing_of(Rewriter *rw, const Call *call);

/* For one register of the call's value. */
Cost cost_of_call(Rewriter *rw, const Call *call, const Request *request, Sharing sharing);

/* The cheapest sequence for the request, if it beats the call without being longer. */
bool find_better_sequence(Rewriter *rw, const Call *call, Request *request, Cost present,
                          Sequence *better);

#endif
