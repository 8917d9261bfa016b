/* Hardware behaviour on which AMD's guides disagree with each other or with LLVM, or which the
 * driver sets. A trial takes one reading for both of its runs, so only a rewrite that is right
 * under both passes. */
#ifndef WAVEFOLD_CHECK_MODEL_DOUBTS_H
#define WAVEFOLD_CHECK_MODEL_DOUBTS_H

#include "check/running/wave.h"

typedef enum Doubt {
    DOUBT_STORE_SKIPS_GAPS = 1, /* or it writes the default where its dmask has a gap */
    DOUBT_D16_DMASK_IS_A_COUNT, /* or a D16 store's dmask picks channels as any other does */
    DOUBT_MEDIAN_EQUATES_ZEROS, /* or fmed3 orders -0 below +0 */
    DOUBT_LEGACY_FMA_SKIPS_SUM, /* or with a zero factor it adds +0, which turns -0 into +0 */
    DOUBT_LOAD_IS_UNALIGNED,    /* or a mode drops the low two bits of a dword load's offset */
    DOUBT_RESINFO_IGNORES_A16,  /* or getresinfo reads only 16 bits of its level */
    DOUBT_DOT_FLUSHES_FACTORS,  /* or outside CDNA a float dot product keeps their denormals */
    DOUBT_DOT_ROUNDS_EACH_STEP, /* or it rounds once */
    DOUBT_RANGE_SKIPS_SOFFSET   /* or the scalar offset counts in a buffer's range check */
} Doubt;

static inline bool holds_in_trial(const Wave *wave, Doubt doubt)
{
    return mix(~wave->trial->seed, doubt) >> 63;
}

#endif
