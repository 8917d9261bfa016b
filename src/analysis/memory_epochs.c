#include "analysis/memory_epochs.h"

#include <stdlib.h>

typedef struct Writes {
    LLVMValueRef last; /* in the block */
    bool in_loop;      /* that the block heads */
} Writes;

static void find_writes(Facts *facts, WriteTest *is_write, Writes *writes)
{
    const Cfg *cfg = cfg_of(facts);
    for (uint32_t block = cfg->count; block-- > 0;) {
        LLVMValueRef last = LLVMGetLastInstruction(cfg->blocks[block]);
        while (last && !is_write(facts, last))
            last = LLVMGetPreviousInstruction(last);
        writes[block].last = last;
        writes[block].in_loop |= last != NULL;
        if (writes[block].in_loop && cfg->loops[block].parent != NO_NODE)
            writes[cfg->loops[block].parent].in_loop = true;
    }
}

static Epoch entry_epoch(const Cfg *cfg, const Writes *writes, const Epoch *epochs, uint32_t block)
{
    Epoch shared = NULL;
    FOR_EACH_TARGET(source, &cfg->predecessors, block) {
        if (*source >= block) {
            if (cfg->irreducible || writes[block].in_loop)
                return cfg->blocks[block];
            continue;
        }
        Epoch arriving = writes[*source].last ? (Epoch)writes[*source].last : epochs[*source];
        if (shared && shared != arriving)
            return cfg->blocks[block];
        shared = arriving;
    }
    return shared ? shared : cfg->blocks[block];
}

Epoch *find_entry_epochs(Facts *facts, WriteTest *is_write)
{
    const Cfg *cfg = cfg_of(facts);
    Writes *writes = cfg->count ? memory_allocate(facts->memory, cfg->count, sizeof *writes) : NULL;
    Epoch *epochs = writes ? memory_allocate(facts->memory, cfg->count, sizeof *epochs) : NULL;
    if (epochs) {
        find_writes(facts, is_write, writes);
        for (uint32_t block = 0; block < cfg->count; block++)
            epochs[block] = entry_epoch(cfg, writes, epochs, block);
    }
    free(writes);
    return epochs;
}
