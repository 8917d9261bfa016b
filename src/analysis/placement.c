#include "analysis/placement.h"

#include "analysis/effects.h"

#include <stdlib.h>

typedef struct BlockState {
    size_t first_read; /* plus one; 0 if it has none */
    uint32_t final_epoch;
    uint32_t region;
} BlockState;

typedef struct Walk {
    Facts *facts;
    const Cfg *cfg;
    BlockState *blocks;
    uint32_t order;
    uint32_t epochs;
    uint32_t sections;
} Walk;

/* A block continues the epoch that all its predecessors end in. A loop header starts its own. */
static uint32_t entry_epoch(Walk *walk, uint32_t block)
{
    uint32_t epoch = 0;
    FOR_EACH_TARGET(from, &walk->cfg->predecessors, block) {
        if (*from >= block || (epoch && walk->blocks[*from].final_epoch != epoch))
            return ++walk->epochs;
        epoch = walk->blocks[*from].final_epoch;
    }
    return epoch ? epoch : ++walk->epochs;
}

static uint32_t region_of(Walk *walk, uint32_t block)
{
    if (block == 0)
        return 0;
    uint32_t above = walk->cfg->dominators[block].parent;
    LLVMBasicBlockRef here = walk->cfg->blocks[block];
    LLVMBasicBlockRef dominator = walk->cfg->blocks[above];
    return in_same_loop(walk->facts, here, dominator) &&
                   post_dominates(walk->facts, here, dominator)
               ? walk->blocks[above].region
               : block;
}

static void walk_block(Walk *walk, uint32_t block, Placement *reads, size_t count)
{
    BlockState *state = &walk->blocks[block];
    uint32_t epoch = entry_epoch(walk, block);
    state->region = region_of(walk, block);
    size_t next = state->first_read ? state->first_read - 1 : count;
    FOR_EACH_INSTRUCTION(instruction, walk->cfg->blocks[block]) {
        walk->order++;
        if (next < count && reads[next].read == instruction) {
            reads[next++] =
                (Placement){instruction, walk->order, epoch, state->region, walk->sections};
        } else if (!is_removable(walk->facts, instruction)) {
            walk->sections++;
            if (is_barrier_to_reads(walk->facts, instruction))
                epoch = ++walk->epochs;
        }
    }
    state->final_epoch = epoch;
}

bool place_reads(Facts *facts, Placement *reads, size_t count)
{
    Walk walk = {.facts = facts, .cfg = cfg_of(facts)};
    walk.blocks = memory_allocate(facts->memory, walk.cfg->count, sizeof(BlockState));
    if (!walk.blocks)
        return false;
    for (size_t i = count; i-- > 0;) {
        uint32_t block = block_number(walk.cfg, LLVMGetInstructionParent(reads[i].read));
        reads[i].order = 0;
        if (block != NO_NODE)
            walk.blocks[block].first_read = i + 1;
    }
    for (uint32_t block = 0; block < walk.cfg->count; block++)
        walk_block(&walk, block, reads, count);
    free(walk.blocks);
    return !facts->memory->failed;
}
