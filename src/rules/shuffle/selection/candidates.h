/* The single moves that serve some of a request's lanes. They are only proposals: the search
 * confirms what it builds from them. */
#ifndef WAVEFOLD_RULES_SHUFFLE_SELECTION_CANDIDATES_H
#define WAVEFOLD_RULES_SHUFFLE_SELECTION_CANDIDATES_H

#include "rules/shuffle/selection/sequence.h"

enum {
    MAX_DPP_CANDIDATES = DPP_END - DPP_ROW_SHL + 17,
    MAX_FITTED_MOVES = 16
};

/* Where a move with a selector for each position can read. */
typedef enum GroupKind {
    OWN_QUAD,
    OWN_EIGHT,
    OWN_ROW,
    OTHER_ROW,
    GROUP_KINDS
} GroupKind;

typedef struct DppCandidate {
    unsigned control;
    Lanes hits;         /* these read a lane that they accept */
    Lanes out_of_range; /* these read none */
} DppCandidate;

/* The lanes that each lane may read, and the DPP controls that read some of them. */
typedef struct Candidates {
    Target target;
    Lanes accepts[MAX_LANES];
    /* The same turned round, so that a move is fitted to all lanes at once: the lanes that accept
     * lane i, lane (own ^ i), and lane (own + i) % 64. */
    Lanes by_source[MAX_LANES];
    Lanes by_xor[MAX_LANES];
    Lanes by_offset[MAX_LANES];
    Lanes in_group[GROUP_KINDS]; /* these accept some lane of that group */
    Lanes needed;
    Lanes staying;        /* these accept their own value */
    Lanes zero;           /* these want 0 */
    Lanes fill;           /* these want the fill, which is not 0 */
    unsigned fixed_count; /* the controls without selectors, which come first in `dpp` */
    unsigned dpp_count;
    bool has_banks;
    DppCandidate dpp[MAX_DPP_CANDIDATES];
} Candidates;

typedef struct Candidate {
    Move move;
    Lanes served;
} Candidate;

/* For moves of the source itself, or if `first` is given, of the source after that move. */
void list_candidates(const Request *request, const Move *first, Candidates *candidates);

/* Adds, once, the quad permutations that suit single banks. They only matter in longer sequences.
 */
void add_bank_candidates(Candidates *candidates);

static inline Lanes served_with_zero_fill(const Candidates *candidates, const DppCandidate *dpp)
{
    return dpp->hits | (dpp->out_of_range & candidates->zero);
}

/* What fit_moves is to look for. `need` has the lanes that still lack their value. */
typedef struct Demands {
    Lanes need;
    unsigned dpp_count; /* how many of the DPP candidates to try */
    bool in_full;       /* only moves that serve all of `need` count */
    bool with_lds;
} Demands;

/* Fits each kind of move, in order of preference, and returns how many there are. */
unsigned fit_moves(const Candidates *candidates, Demands demands,
                   Candidate moves[MAX_FITTED_MOVES]);

/* The first lane of each bank that holds one of the lanes. */
static inline Lanes banks_holding(Lanes lanes)
{
    lanes |= lanes >> 1;
    return (lanes | lanes >> 2) & 0x1111111111111111u;
}

/* Whether fit_masks can serve any lane. */
static inline bool has_good_bank(Lanes written, Lanes good)
{
    return banks_holding(written) != banks_holding(written & ~good);
}

/* The masks under which a DPP move writes the most lanes of `need`, and only `good` ones of them.
 * It never writes the `spared` lanes. `served` holds the lanes of `need` that it writes. */
Candidate fit_masks(unsigned control, Lanes need, Lanes good, Lanes spared);

#endif
