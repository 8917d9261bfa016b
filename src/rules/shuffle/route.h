/* Moves that feed each other, seen as one. Triton writes xor 4 as
 *
 *     %a = update.dpp(%x, %x, row_shr:4, bank_mask 0xA)
 *     %r = update.dpp(%a, %x, row_shl:4, bank_mask 0x5)
 *
 * The route of %r has the root %x, these two calls, and a map in which lane i reads lane i ^ 4. */
#ifndef WAVEFOLD_RULES_SHUFFLE_ROUTE_H
#define WAVEFOLD_RULES_SHUFFLE_ROUTE_H

#include "rules/shuffle/selection/move_costs.h"

enum {
    MAX_ROUTE_CALLS = 8
};

typedef struct Route {
    LLVMValueRef root;
    LaneMap map; /* no lane gets a fill; those that get some other value are `unknown` */
    unsigned count;
    Call calls[MAX_ROUTE_CALLS]; /* the last comes last */
} Route;

/* The move that gives this value, behind any casts. Its intrinsic is NULL if there is none. */
Call move_behind(Facts *facts, LLVMValueRef value);

/* False unless every lane is active at each call, and only the last has other users. */
bool read_route(Rewriter *rw, const Call *last, LLVMValueRef root, Route *route);

/* Whether a call overwrites the root in place, which costs a copy of it. */
bool copies_root(const Route *route);

/* Of the calls as they stand, for one register. The request is that of the last. */
Cost cost_of_route(Rewriter *rw, const Route *route, const Request *request);

#endif
