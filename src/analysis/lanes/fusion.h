/* What can go wrong if the back end fuses a DPP move into the instructions that use it.
 *
 *     %s = update.dpp(%x)          v_mov_b32_dpp s, x
 *     %t = add %s, %x        or    v_add_u32_dpp t, x, x
 *     %r = sub %y, %t              v_subrev_u32_dpp r, x, ...    which is wrong
 *
 * The user in the IR does not settle the instruction: LLVM may still drop it, join it with its
 * neighbours or reorder them, in -O3 and in the back end. So the analysis follows the value as far
 * as such changes reach, and every instruction on the way must be listed in backend.def. */
#ifndef WAVEFOLD_ANALYSIS_LANES_FUSION_H
#define WAVEFOLD_ANALYSIS_LANES_FUSION_H

#include "analysis/facts.h"

/* The calls that take a whole vector register and give another lane's. */
#define LANE_MOVES                                                                                 \
    (FAMILY(BPERMUTE) | FAMILY(WAVE_SHUFFLE) | FAMILY(SWIZZLE) | FAMILY(DPP) | FAMILY(DPP8) |      \
     FAMILY(PERMLANE16) | FAMILY(PERMLANE_GROUP) | FAMILY(SWAP) | FAMILY(PERMLANE64) |             \
     FAMILY(READLANE) | FAMILY(READFIRSTLANE))

typedef struct Fusion {
    bool is_possible; /* some user could take the move */
    Faults faults;    /* those of this back end that it could then meet */
} Fusion;

/* For a DPP move of `source` that stands, or will stand, in place of `moved`. A query follows
 * a bounded number of uses. It stops at any of `final_faults`, and then names UNLISTED_USER. */
Fusion predict_fusion(Facts *facts, VaryingCache *varying, LLVMValueRef moved, LLVMValueRef source,
                      Faults final_faults);

/* The same for weighing costs. It may miss what the phase's edits have changed, so it must never
 * decide on a guard. */
static inline Fusion estimate_fusion(Facts *facts, LLVMValueRef moved, LLVMValueRef source)
{
    return predict_fusion(facts, &facts->estimated_varying, moved, source, ~FAULTS_OF_TWO_MOVES);
}

/* Whether the masks and the old value of a DPP call let the back end fuse it at all. */
bool has_fusing_form(Facts *facts, LLVMValueRef call, const Intrinsic *intrinsic);

/* Whether inlining or unrolling may yet make copies of the instruction. */
bool may_be_copied(Facts *facts, LLVMValueRef instruction);

#endif
