/* Lanes that part at a branch meet again at its nearest post-dominator. The blocks on the way from
 * each successor up to there, in the post-dominator tree, are parted; and so in turn are those that
 * depend on a parted block's branch, uniform or not. */
#include "analysis/lanes/divergence.h"

#include "analysis/lanes/activity.h"

typedef struct Marker {
    Facts *facts;
    const Cfg *cfg;
    const TreeNode *tree;
    /* For each block, itself until it is marked as parted, and then a block further up the tree.
     * Following these links skips the marked blocks. */
    uint32_t *next;
    VEC(uint32_t) branches;
} Marker;

static uint32_t first_unmarked(uint32_t *next, uint32_t block)
{
    while (next[block] != block)
        block = next[block] = next[next[block]];
    return block;
}

static void mark(Marker *marker, uint32_t block)
{
    marker->next[block] = marker->tree[block].parent;
    VEC_PUSH(marker->facts->memory, &marker->branches, block);
}

static void mark_below_branch(Marker *marker, uint32_t branch)
{
    const Cfg *cfg = marker->cfg;
    uint32_t join = marker->tree[branch].parent;
    if (degree(&cfg->successors, branch) < 2)
        return;
    FOR_EACH_TARGET(successor, &cfg->successors, branch)
        for (uint32_t block = first_unmarked(marker->next, *successor);
             !is_ancestor(marker->tree, block, join); block = first_unmarked(marker->next, block))
            mark(marker, block);
    /* Two ways back to a loop's header may be compiled as two nested loops. */
    if (join < cfg->count && cfg->is_header[join] && loop_holds(cfg, join, branch) &&
        marker->next[join] == join)
        mark(marker, join);
}

static uint32_t *find_parted_blocks(Facts *facts)
{
    const Cfg *cfg = cfg_of(facts);
    Marker marker = {facts, cfg, .tree = post_dominator_tree(facts)};
    if (!marker.tree || cfg->irreducible)
        return NULL;
    marker.next = memory_allocate(facts->memory, cfg->count + 1, sizeof *marker.next);
    if (!marker.next)
        return NULL;
    for (uint32_t block = 0; block <= cfg->count; block++)
        marker.next[block] = block;
    for (uint32_t block = 0; block < cfg->count; block++) {
        if (marker.next[block] == block && degree(&cfg->successors, block) > 1 &&
            !is_uniform_branch(facts, LLVMGetBasicBlockTerminator(cfg->blocks[block])))
            mark_below_branch(&marker, block);
        while (marker.branches.count > 0)
            mark_below_branch(&marker, VEC_POP(&marker.branches));
    }
    VEC_FREE(&marker.branches);
    return marker.next;
}

bool seems_reached_together(Facts *facts, LLVMBasicBlockRef block, bool counts_wave_ids)
{
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(facts->function);
    if (block == entry || (post_dominates(facts, block, entry) && !may_repeat(facts, block)))
        return true;
    bool is_aligned = counts_wave_ids && has_aligned_waves(facts);
    PartedBlocks *parted = &facts->lanes.parted[is_aligned];
    if (!parted->is_known) {
        uniformity_count_wave_ids(facts, is_aligned);
        *parted = (PartedBlocks){true, find_parted_blocks(facts)};
        uniformity_count_wave_ids(facts, false);
    }
    uint32_t number = block_number(cfg_of(facts), block);
    return parted->marks && !facts->memory->failed && number != NO_NODE &&
           parted->marks[number] == number;
}
