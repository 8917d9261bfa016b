#include "analysis/lanes/cache.h"

void lane_cache_forget(LaneCache *cache, LLVMValueRef instruction)
{
    map_remove(&cache->values, instruction);
    map_remove(&cache->used, instruction);
    map_remove(&cache->relaxed, instruction);
}

void lane_cache_end_phase(LaneCache *cache)
{
    for (size_t i = 0; i < COUNT_OF(cache->parted); i++) {
        memory_release(cache->parted[i].marks);
        cache->parted[i] = (PartedBlocks){0};
    }
    cache->last_block = NULL;
    if (!cache->value_path.items && !cache->use_path.items)
        return;
    map_clear(&cache->values);
    map_clear(&cache->used);
    map_clear(&cache->relaxed);
    VEC_FREE(&cache->value_path);
    VEC_FREE(&cache->use_path);
}

void lane_cache_end_module(LaneCache *cache)
{
    lane_cache_end_phase(cache);
    memo_clear(&cache->distinct_values);
    memo_clear(&cache->operations);
    memo_clear(&cache->sources);
    memo_clear(&cache->candidates);
    memo_clear(&cache->sequences);
}
