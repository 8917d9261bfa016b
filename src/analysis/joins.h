/* Where lanes that part ways meet again. This follows from the shape of the control flow alone;
 * the uniformity analysis asks whether the lanes do part.
 *
 * Lanes part at a fork: a block's branch, or a loop, which they may leave by different exits or
 * in different iterations. As in LLVM, they meet again as early as they can, and those that stay
 * in a loop start each iteration together.
 */
#ifndef WAVEFOLD_ANALYSIS_JOINS_H
#define WAVEFOLD_ANALYSIS_JOINS_H

#include "analysis/cfg.h"

/* Both graphs lead from a block's number to forks. */
typedef struct Joins {
    bool built;
    /* False for irreducible control flow, or if tracing would take more than linear time. The
     * graphs are then empty, and any branch may matter anywhere. */
    bool traced;
    Graph merged; /* the forks whose lanes may enter the block together by different edges */
    Graph broken; /* for a header: the forks that may send only some lanes out of its loop */
} Joins;

static inline uint32_t branch_fork(uint32_t block)
{
    return 2 * block;
}

static inline uint32_t loop_fork(uint32_t header)
{
    return 2 * header + 1;
}

static inline bool is_loop_fork(uint32_t fork)
{
    return fork % 2 != 0;
}

static inline uint32_t fork_block(uint32_t fork)
{
    return fork / 2;
}

const Joins *joins_of(Facts *facts);
void joins_reset(Joins *joins);

#endif
