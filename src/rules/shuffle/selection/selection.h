/* Selection: the cheapest moves that do what one shuffle does. Take __shfl_xor(v, 4) on gfx942:
 *
 *     %index = shl (xor %lane, 4), 2
 *     %r = ds.bpermute(%index, %v)
 *
 * 1. request.h: The lane map says that lanes 0 to 3 read 4 to 7, lanes 4 to 7 read 0 to 3, and so
 *    on. With the lanes that are used and those that are active, this makes a Request.
 * 2. candidates.h: No move of gfx942 serves all lanes, but row_shl:4 serves banks 0 and 2 of each
 *    row, and row_shr:4 serves banks 1 and 3.
 * 3. search.h: It lays one over the other, which makes a Sequence of two steps.
 * 4. sequence.h: Each lane's result is traced back through the steps. It must come from the right
 *    lane, through no lane that may be inactive. Only this step has to be right.
 * 5. move_costs.h: Two moves are cheaper than the xor, the shift, ds_bpermute and its wait.
 * 6. build.h:
 *
 *     %a = update.dpp(poison, %v, row_shr:4, bank_mask 0xF, bound_ctrl)
 *     %r = update.dpp(%a,     %v, row_shl:4, bank_mask 0x5, bound_ctrl)
 *
 * An index that is not known lane by lane has a few forms of its own, in varying_index.h. */
#ifndef WAVEFOLD_RULES_SHUFFLE_SELECTION_SELECTION_H
#define WAVEFOLD_RULES_SHUFFLE_SELECTION_SELECTION_H

#include "rules/shuffle/selection/move_costs.h"
#include "rules/shuffle/selection/varying_index.h"

/* What is known of a call before any shuffle of its function changes. */
typedef struct Survey {
    Lanes used; /* none if the call needs no more thought */
    Sharing sharing;
} Survey;

/* What is to replace a call: `index` if that has a form, else `sequence`. */
typedef struct Selection {
    LaneMap map;
    Sequence sequence;
    IndexPlan index;
} Selection;

/* For a call of SELECTED_SHUFFLES, where the wave size is known. */
Survey survey_shuffle(Rewriter *rw, const Call *call);

/* False if nothing is cheaper than the call. */
bool select_moves(Rewriter *rw, const Call *call, Survey survey, Selection *selection);

/* Replaces the call. The edit comes from begin_edit_of_lanes. */
void replace_with_selection(Rewriter *rw, Edit *edit, const Call *call, const Selection *selection);

/* The cheapest sequence for the request, if it is cheaper than `present`, the call's cost. */
bool find_better_sequence(Rewriter *rw, const Call *call, Request *request, Cost present,
                          Sequence *better);

#endif
