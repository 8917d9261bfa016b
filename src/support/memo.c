#include "support/memo.h"

#include "support/bits.h"

#include <stdlib.h>
#include <string.h>

typedef struct MemoEntry MemoEntry;

struct MemoEntry {
    MemoEntry *same_hash;
    uint64_t record[];
};

struct MemoChunk {
    MemoChunk *older;
    uint64_t space[];
};

enum {
    CHUNK_WORDS = 256 /* unless one entry takes more */
};

static MemoEntry *new_entry(Memory *memory, Memo *memo, size_t record_size)
{
    size_t words = (sizeof(MemoEntry) + record_size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    if (memo->free_words < words) {
        size_t total = words < CHUNK_WORDS ? CHUNK_WORDS - CHUNK_WORDS % words : words;
        MemoChunk *chunk = memory_reserve(memory, sizeof *chunk + total * sizeof(uint64_t));
        if (!chunk)
            return NULL;
        chunk->older = memo->newest;
        memo->newest = chunk;
        memo->free_words = total;
    }
    memo->free_words -= words;
    return (MemoEntry *)(memo->newest->space + memo->free_words);
}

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

    MemoEntry *entry = new_entry(memory, memo, size);
    if (!entry)
        return NULL;
    entry->same_hash = bucket->pointer;
    bucket->pointer = entry;
    *is_new = true;
    return memcpy(entry->record, key, key_size);
}

void memo_clear(Memo *memo)
{
    while (memo->newest) {
        MemoChunk *chunk = memo->newest;
        memo->newest = chunk->older;
        free(chunk);
    }
    memo->free_words = 0;
    map_clear(&memo->by_hash);
}
