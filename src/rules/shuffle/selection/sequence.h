/* What a shuffle must do, and sequences of moves that may do it: their cost, and the
 * confirmation that every sequence gets before it is chosen. */
#ifndef WAVEFOLD_RULES_SHUFFLE_SELECTION_SEQUENCE_H
#define WAVEFOLD_RULES_SHUFFLE_SELECTION_SEQUENCE_H

#include "analysis/lanes/map.h"

/* Sizes are in quarters of an instruction, since values share masks and waits. */
enum {
    INSTRUCTION = 4,
    MAX_SIZE = 7 * INSTRUCTION,
    MAX_STEPS = 6
};

typedef enum FillKind {
    FILL_ZERO,
    FILL_CONSTANT,
    FILL_REGISTER
} FillKind;

/* A memo's key, so it has no padding. */
typedef struct Request {
    signed char source[MAX_LANES]; /* as in a LaneMap; GETS_ANYTHING where the lane is unused */
    Lanes active;                  /* certain to be active */
    uint64_t twins;    /* bit m: lanes i and i ^ m hold the same value, and either may be read */
    Features features; /* with the next two, the target */
    uint8_t generation;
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
    uint8_t unused[6];
} Request;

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

typedef struct Cost {
    unsigned size;
    unsigned total; /* the size, plus what an LDS round trip or an inexact form is worth */
} Cost;

typedef struct Sequence {
    Step steps[MAX_STEPS];
    uint8_t count;
    uint8_t result; /* a FROM_ value */
    Cost cost;
} Sequence;

/* What a sequence does for one lane. */
typedef struct Delivery {
    int source;      /* a lane, or a GETS_ value */
    int if_inactive; /* what comes instead if that lane is inactive */
    Lanes relays;    /* other lanes that the value passes through */
} Delivery;

/* A request that wants nothing yet, and allows everything. */
Request empty_request(const Target *target);

Delivery trace_delivery(const Request *request, const Sequence *sequence, unsigned lane);

typedef enum Fidelity {
    WRONG,
    FAITHFUL,
    ZERO_FILLING /* faithful, and an inactive source gives 0 as it does for ds.bpermute */
} Fidelity;

/* Whether the sequence meets the request under every mask of active lanes that it allows. */
Fidelity confirm_sequence(const Request *request, const Sequence *sequence);

/* From gfx11 on, the back end adds an s_delay_alu for every two instructions that wait for the
 * one before. */
static inline unsigned delay_of_step(const Request *request)
{
    return request->generation >= 11 ? INSTRUCTION / 2 : 0;
}

/* Without what its place in a sequence adds. */
Cost cost_of_move(const Request *request, const Move *move);
Cost cost_of_sequence(const Request *request, const Sequence *sequence);

/* The cost that a sequence has been given, where its user is known to take DPP operands. */
Cost cost_when_fused(const Request *request, const Sequence *sequence);

/* A ds.bpermute whose address takes `address_size` to compute. */
Cost cost_of_bpermute(const Request *request, unsigned address_size);

bool uses_move(const Sequence *sequence, MoveKind kind);
bool uses_fill(const Sequence *sequence);

/* One swap gives two steps their results. The first step that makes the same one, or `index`. */
unsigned first_of_swap(const Sequence *sequence, unsigned index);

static inline Cost add_costs(Cost a, Cost b)
{
    return (Cost){a.size + b.size, a.total + b.total};
}

static inline uint8_t size_limit(Cost cost)
{
    return (uint8_t)(cost.size < MAX_SIZE ? cost.size : MAX_SIZE);
}

static inline Cost cost_of_size(unsigned size)
{
    return (Cost){size, size};
}

#endif
