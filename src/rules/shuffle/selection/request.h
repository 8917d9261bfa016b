/* What the replacement of a shuffle must do, and what it may count on. */
#ifndef WAVEFOLD_RULES_SHUFFLE_SELECTION_REQUEST_H
#define WAVEFOLD_RULES_SHUFFLE_SELECTION_REQUEST_H

#include "analysis/lanes/lane_map.h"
#include "engine/rewriter.h"
#include "target/cost.h"

#define LDS_SHUFFLES (INDEXED_SHUFFLES | FAMILY(SWIZZLE))
#define SELECTED_SHUFFLES                                                                          \
    (INDEXED_SHUFFLES | FAMILY(SWIZZLE) | FAMILY(DPP) | FAMILY(DPP8) | FAMILY(PERMLANE16))

enum {
    MAX_SIZE = 7 * INSTRUCTION, /* no ds.bpermute with its address is worth more */
    MAX_STEPS = 6
};

/* The fill is the second value that a lane can get, as from DPP's `old` operand. */
typedef enum FillKind {
    FILL_ZERO,
    FILL_CONSTANT,
    FILL_REGISTER
} FillKind;

/* A memo's key, so it has no padding. */
typedef struct Request {
    signed char source[MAX_LANES]; /* as in a LaneMap; GETS_ANYTHING where the lane is unused */
    Lanes active;                  /* certain to be active */
    uint64_t equal_at; /* bit m: lanes i and i ^ m hold the same value, so either may be read */
    const CostTable *costs;
    Features features;
    uint8_t wave_size;
    int8_t if_inactive; /* what a lane must get if its source is inactive */
    uint8_t fill;       /* a FillKind */
    uint8_t max_size;
    uint8_t max_steps;
    uint8_t repeats; /* on 1, 2 or 4 registers, which share the masks and the wait */
    bool may_use_lds;
    bool fill_fuses;      /* it is the identity of the integer operation that uses the result */
    bool user_fuses;      /* the user of the result can take a DPP move, and safely */
    uint8_t guard_size;   /* what keeping a DPP move out of that user costs */
    uint8_t pinned_kinds; /* bit k: a MoveKind k needs a guard on its source, and so a copy */
    bool may_test_lanes;  /* a scalar select on whether a lane is active is right, and cheap */
    bool guards_scalar;   /* a scalar result needs a guard, and so a copy */
    uint8_t unused[7];
} Request;

/* A request for moves at this instruction, which wants nothing of any lane yet. */
Request request_at(Rewriter *rw, LLVMValueRef instruction);

/* Asks for the map's sources in the `used` lanes, where they must be known. */
void request_map(Request *request, const LaneMap *map, Lanes used);

/* Sets `user_fuses` and `guard_size` for a move in place of the call. This is slow. */
void foresee_fusion(Rewriter *rw, const Call *call, Request *request);

/* What a lane must still get from an inactive source, given the assumptions. */
int required_if_inactive(Rewriter *rw, const Call *call, const LaneMap *map);

static inline void limit_size(Request *request, Cost cost)
{
    request->max_size = (uint8_t)(cost.size < MAX_SIZE ? cost.size : MAX_SIZE);
}

#endif
