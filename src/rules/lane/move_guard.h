/* What rules that replace moves between lanes need of move_guard.c. */
#ifndef WAVEFOLD_RULES_LANE_MOVE_GUARD_H
#define WAVEFOLD_RULES_LANE_MOVE_GUARD_H

#include "engine/emit.h"

/* As `replace`, for the result of a move. If the replacement may be uniform, and the back end may
 * fail on what then moves to the scalar unit, a guard keeps it in a vector register. One also hides
 * an nnan flag that the back end would misread. */
Outcome replace_move(Rewriter *rw, Edit *edit, LLVMValueRef old, LLVMValueRef replacement);

#endif
