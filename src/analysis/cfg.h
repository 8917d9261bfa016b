/* The function's control flow: its reachable blocks, dominators, post-dominators and loops.
 *
 * It is built on first use in near-linear time, and lasts until an edit changes control flow.
 * Queries take constant time. An unreachable block has no number, and every "does it hold?"
 * about it gets the cautious answer.
 */
#ifndef WAVEFOLD_ANALYSIS_CFG_H
#define WAVEFOLD_ANALYSIS_CFG_H

#include "support/graph.h"
#include "support/map.h"

#include <llvm-c/Types.h>

typedef struct Facts Facts;

/* Blocks are numbered in reverse post-order, so the entry is 0 and only an edge that closes a
 * cycle fails to lead to a higher number. A loop is numbered as its header is. */
typedef struct Cfg {
    bool built;
    /* Some cycle has several entries. Such cycles are not among the loops. */
    bool irreducible;
    uint32_t count; /* 0 if memory ran out */
    LLVMBasicBlockRef *blocks;
    Map numbers;
    Graph successors; /* a switch may give an edge several times */
    Graph predecessors;
    TreeNode *dominators;
    TreeNode *post_dominators; /* built apart; node `count` stands for the function's end */
    /* A block's parent is the header of the innermost loop that holds it and that it does not
     * head itself. */
    TreeNode *loops;
    bool *is_header;
} Cfg;

const Cfg *cfg_of(Facts *facts);

/* NO_NODE for an unreachable block. */
static inline uint32_t block_number(const Cfg *cfg, LLVMBasicBlockRef block)
{
    const MapValue *number = map_find(&cfg->numbers, block);
    return number && number->number < cfg->count ? (uint32_t)number->number : NO_NODE;
}

/* The innermost loop that holds a reachable block, or NO_NODE. */
static inline uint32_t loop_of(const Cfg *cfg, uint32_t block)
{
    return cfg->is_header[block] ? block : cfg->loops[block].parent;
}

static inline uint32_t outer_loop(const Cfg *cfg, uint32_t loop)
{
    return cfg->loops[loop].parent;
}

/* The loop NO_NODE is the whole function. */
static inline bool loop_holds(const Cfg *cfg, uint32_t loop, uint32_t block)
{
    return loop == NO_NODE || is_ancestor(cfg->loops, loop, block);
}

bool is_reachable(Facts *facts, LLVMBasicBlockRef block);

/* Whether every path from the entry to `block` passes `dominator`, which may be `block`. */
bool dominates(Facts *facts, LLVMBasicBlockRef dominator, LLVMBasicBlockRef block);

/* Whether every path from `block` to the function's end passes `dominator`. Only branches count:
 * a lane may still stay in a loop for ever, be killed, or enter a call that does not return. */
bool post_dominates(Facts *facts, LLVMBasicBlockRef dominator, LLVMBasicBlockRef block);

/* NULL if memory ran out. */
const TreeNode *post_dominator_tree(Facts *facts);

/* NULL for the entry. */
LLVMBasicBlockRef immediate_dominator(Facts *facts, LLVMBasicBlockRef block);

/* Whether the block may run more than once in a call of the function. */
bool may_repeat(Facts *facts, LLVMBasicBlockRef block);

/* Whether it is certain that both blocks lie in exactly the same cycles. */
bool in_same_loop(Facts *facts, LLVMBasicBlockRef a, LLVMBasicBlockRef b);

void cfg_reset(Cfg *cfg);

#endif
