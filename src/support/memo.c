#include "support/memo.h"

#include "support/bits.h"

#include <stdlib.h>
#include <string.h>

struct MemoEntry {
    MemoEntry *older;
    MemoEntry *same_hash;
    uint64_t record[];
};

/* In the form of a map's key, which cannot be null. */
static const void *hash_of(const unsigned char *key, size_t size)
{
    uint64_t hash = 0;
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word;
        memcpy(&word, key + at, sizeof word);
        hash = ((hash << 23 | hash >> 41) ^ word) * GOLDEN_RATIO;
    }
    return (const void *)(uintptr_t)(hash | 1); /* NOLINT(performance-no-int-to-ptr) */
}

void *memo_find(Memory *memory, Memo *memo, const void *key, size_t key_size, size_t size,
                bool *is_new)
{
    *is_new = false;
    MapValue *bucket = map_insert(memory, &memo->by_hash, hash_of(key, key_size));
    if (!bucket)
        return NULL;
    for (MemoEntry *entry = bucket->pointer; entry; entry = entry->same_hash)
        if (memcmp(entry->record, key, key_size) == 0)
            return entry->record;

    MemoEntry *entry = memory_reserve(memory, sizeof *entry + size);
    if (!entry)
        return NULL;
    entry->older = memo->newest;
    entry->same_hash = bucket->pointer;
    memo->newest = bucket->pointer = entry;
    *is_new = true;
    return memcpy(entry->record, key, key_size);
}

void memo_clear(Memo *memo)
{
    while (memo->newest) {
        MemoEntry *entry = memo->newest;
        memo->newest = entry->older;
        free(entry);
    }
    map_clear(&memo->by_hash);
}
