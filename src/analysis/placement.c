#include "analysis/placement.h"

#include "analysis/effects.h"
#include "analysis/memory_epochs.h"

#include <stdlib.h>

typedef struct BlockState {
    size_t first_read; /* plus one; 0 if it has none */
    uint32_t region;
} BlockState;

typedef struct Walk {
    Facts *facts;
    const Cfg *cfg;
    BlockState *blocks;
    Epoch *entry_epochs;
    Map epoch_numbers;
    uint32_t order;
    uint32_t sections;
} Walk;

/* Epochs are numbered as they are met, so that no order follows their addresses. */
static uint32_t number_epoch(Walk *walk, Epoch epoch)
{
    MapValue *number = map_insert(walk->facts->memory, &walk->epoch_numbers, epoch);
    if (number && number->number == 0)
        number->number = walk->epoch_numbers.count;
    return number ? (uint32_t)number->number : 0;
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
    Epoch epoch = walk->entry_epochs[block];
    state->region = region_of(walk, block);
    size_t next = state->first_read ? state->first_read - 1 : count;
    FOR_EACH_INSTRUCTION(instruction, walk->cfg->blocks[block]) {
        walk->order++;
        if (next < count && reads[next].read == instruction) {
            reads[next++] = (Placement){instruction, walk->order, number_epoch(walk, epoch),
                                        state->region, walk->sections};
        } else if (!is_removable(walk->facts, instruction)) {
            walk->sections++;
            if (is_barrier_to_reads(walk->facts, instruction))
                epoch = instruction;
        }
    }
}

bool place_reads(Facts *facts, Placement *reads, size_t count)
{
    Walk walk = {.facts = facts, .cfg = cfg_of(facts)};
    walk.blocks = memory_allocate(facts->memory, walk.cfg->count, sizeof(BlockState));
    walk.entry_epochs = walk.blocks ? find_entry_epochs(facts, is_barrier_to_reads) : NULL;
    if (!walk.entry_epochs) {
        free(walk.blocks);
        return false;
    }
    for (size_t i = count; i-- > 0;) {
        uint32_t block = block_number(walk.cfg, LLVMGetInstructionParent(reads[i].read));
        reads[i].order = 0;
        if (block != NO_NODE)
            walk.blocks[block].first_read = i + 1;
    }
    for (uint32_t block = 0; block < walk.cfg->count; block++)
        walk_block(&walk, block, reads, count);
    free(walk.blocks);
    free(walk.entry_epochs);
    map_clear(&walk.epoch_numbers);
    return !facts->memory->failed;
}
