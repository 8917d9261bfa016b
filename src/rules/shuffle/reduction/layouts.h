/* The ways to lay a reduction or scan out over the lanes, before any move is chosen. */
#ifndef WAVEFOLD_RULES_SHUFFLE_REDUCTION_LAYOUTS_H
#define WAVEFOLD_RULES_SHUFFLE_REDUCTION_LAYOUTS_H

#include "rules/shuffle/reduction/chain.h"

typedef enum LayoutKind {
    LAYOUT_AS_WRITTEN,    /* the only one that keeps the order of the operations */
    LAYOUT_BUTTERFLY,     /* from the nearest lanes outwards */
    LAYOUT_GATHER_ROWS,   /* a butterfly in each row, rows into the last, and that to all */
    LAYOUT_PREFIX_BY_ROW, /* a scan in each row, then the rows' totals upwards */
    LAYOUT_SUFFIX_BY_ROW,
    LAYOUT_COUNT
} LayoutKind;

/* One exchange between lanes. */
typedef struct Round {
    signed char source[MAX_LANES];
    uint64_t twins; /* as in a Request */
    Lanes takers;
    bool only_moves;
} Round;

typedef struct Layout {
    unsigned count;
    Round rounds[MAX_LINKS];
} Layout;

/* `spread` has the bits in which lanes differ from those whose inputs they get. False if this kind
 * does not suit it. Whether the layout computes the same is for the caller to check. */
bool lay_out(LayoutKind kind, const Chain *chain, unsigned spread, unsigned wave_size,
             Layout *layout);

/* The distance, if each of these lanes reads the lane at one xor distance; else 0. */
unsigned xor_distance(const Round *round, Lanes lanes);

#endif
