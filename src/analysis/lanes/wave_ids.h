/* Values that are uniform only because each wave holds an aligned run of thread ids along x, such
 * as threadIdx.y, threadIdx.x / warpSize and threadIdx.x < 64. The back end does not know this. */
#ifndef WAVEFOLD_ANALYSIS_LANES_WAVE_IDS_H
#define WAVEFOLD_ANALYSIS_LANES_WAVE_IDS_H

#include "analysis/facts.h"

enum {
    MAX_WAVE_ID_TERMS = 8
};

/* What a wave id is computed from, besides the thread id. It is uniform only if these are. */
typedef struct WaveIdTerms {
    unsigned count;
    LLVMValueRef values[MAX_WAVE_ID_TERMS];
} WaveIdTerms;

/* Whether the value is a load of blockDim.x. */
bool is_block_width(Facts *facts, LLVMValueRef value);

/* Whether is_wave_id looks through the instruction for threadIdx.x. */
bool may_carry_thread_id(Facts *facts, LLVMValueRef instruction);

/* Whether, in such a wave, the instruction is uniform if the terms are. */
bool is_wave_id(Facts *facts, LLVMValueRef instruction, WaveIdTerms *terms);

#endif
