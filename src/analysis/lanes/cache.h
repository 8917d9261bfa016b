/* What the analyses of lanes remember. */
#ifndef WAVEFOLD_ANALYSIS_LANES_CACHE_H
#define WAVEFOLD_ANALYSIS_LANES_CACHE_H

#include "ir/values.h"
#include "support/memo.h"

enum {
    MAX_LANES = 64
};

typedef uint64_t Lanes; /* bit i stands for lane i */

#define FOR_EACH_LANE(lane, lanes)                                                                 \
    for (Lanes lane##_rest = (lanes), lane;                                                        \
         lane##_rest && ((lane) = trailing_zeros(lane##_rest), 1); lane##_rest &= lane##_rest - 1)

typedef struct PartedBlocks {
    bool is_known;
    uint32_t *marks; /* a block's own number unless it is parted; NULL if any may be */
} PartedBlocks;

typedef struct LaneCache {
    /* For the whole module, which repeats a few indices many times. */
    Memo distinct_values; /* of LaneValues */
    Memo operations;      /* an operation on distinct values -> its result */
    Memo sources;         /* an index -> the lane that each lane reads */
    Memo candidates;      /* for the shuffle selector: a lane map -> the moves that may serve it */
    Memo sequences;       /* and a request -> its best sequence */
    bool knows_modes;
    bool has_whole_wave_mode;
    bool has_kills;

    /* For one phase. */
    Map values;  /* instruction or block -> const LaneValues *, which may be NULL */
    Map used;    /* instruction -> Lanes */
    Map relaxed; /* instructions that no longer claim anything about their unused lanes */
    PartedBlocks parted[2];       /* by whether waves are aligned, which remarks try both ways */
    LLVMBasicBlockRef last_block; /* that possible_lanes was asked about */
    Lanes lanes_of_last_block;
    ValueList value_path;
    ValueList use_path;
} LaneCache;

void lane_cache_forget(LaneCache *cache, LLVMValueRef instruction);
void lane_cache_end_phase(LaneCache *cache);
void lane_cache_end_module(LaneCache *cache);

#endif
