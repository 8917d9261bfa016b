/* The single moves that serve some of a request's lanes. They are only proposals: the search
 * confirms what it builds from them. */
#ifndef WAVEFOLD_RULES_SHUFFLE_SELECTION_CANDIDATES_H
#define WAVEFOLD_RULES_SHUFFLE_SELECTION_CANDIDATES_H

#include "rules/shuffle/selection/sequence.h"

enum {
    MAX_DPP_CANDIDATES = DPP_END - DPP_ROW_SHL + 17,
    MAX_FITTED_MOVES = 16
};

typedef struct DppCandidate {
    unsigned control;
    Lanes hits;         /* these read a lane that they accept */
    Lanes out_of_range; /* these read none */
} DppCandidate;

/* The lanes that each lane may read, and the DPP controls that read some of them. */
typedef struct Candidates {
    Target target;
    Lanes accepts[MAX_LANES];
    Lanes needed;
    Lanes staying; /* these accept their own value */
    Lanes zero;    /* these want 0 */
    Lanes fill;    /* these want the fill, be it 0 or not */
    unsigned dpp_count;
    DppCandidate dpp[MAX_DPP_CANDIDATES];
} Candidates;

typedef struct Candidate {
    Move move;
    Lanes served;
} Candidate;

/* For moves of the source itself, or if `first` is given, of the source after that move. */
void list_candidates(const Request *request, const Move *first, Candidates *candidates);

/* Adds the quad permutations that suit single banks, which only matter in longer sequences. */
void add_bank_candidates(Candidates *candidates);

static inline Lanes served_with_zero_fill(const Candidates *candidates, const DppCandidate *dpp)
{
    return dpp->hits | (dpp->out_of_range & candidates->zero);
}

/* Fits each kind of move to `need`, in order of preference, and returns how many there are. If
 * `in_full` is set, only moves that serve all of it count. */
unsigned fit_moves(const Candidates *candidates, Lanes need, bool in_full, bool with_lds,
                   Candidate moves[MAX_FITTED_MOVES]);

/* The masks under which a DPP move writes the most lanes of `need`, and only `good` ones of them.
 * It never writes the `spared` lanes. `served` holds the lanes of `need` that it writes. */
Candidate fit_masks(unsigned control, Lanes need, Lanes good, Lanes spared);

#endif
