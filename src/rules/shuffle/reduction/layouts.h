/* The ways to lay a reduction or scan out over the lanes, before any move is chosen. */
#ifndef WAVEFOLD_RULES_SHUFFLE_REDUCTION_LAYOUTS_H
#define WAVEFOLD_RULES_SHUFFLE_REDUCTION_LAYOUTS_H

#include "rules/shuffle/reduction/reduction.h"

typedef enum Layout {
    LAYOUT_BUTTERFLY,     /* from the nearest lanes outwards */
    LAYOUT_GATHER_ROWS,   /* a butterfly in each row, rows into the last, and that to all */
    LAYOUT_PREFIX_BY_ROW, /* a scan in each row, then the rows' totals upwards */
    LAYOUT_SUFFIX_BY_ROW,
    LAYOUT_COUNT
} Layout;

/* Replaces the exchanges. A lane is to get the inputs of lanes whose numbers differ from its own in
 * `lane_bits` alone. False if the layout does not suit those. Whether the new exchanges compute the
 * same is for the caller to check. */
bool lay_out(Reduction *reduction, Layout layout, unsigned lane_bits);

/* Appends an exchange in which all lanes combine. The caller gives it its sources. */
Exchange *add_exchange(Reduction *reduction);

/* The distance, if each of these lanes reads the lane at one xor distance; else 0. */
unsigned xor_distance(const Exchange *exchange, Lanes lanes);

#endif
