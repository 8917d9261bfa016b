/* A table that remembers one result for each distinct run of bytes. Entries never move, so a
 * key's stored copy also serves as its identity. Zero-initialize it. */
#ifndef WAVEFOLD_SUPPORT_MEMO_H
#define WAVEFOLD_SUPPORT_MEMO_H

#include "support/map.h"

typedef struct MemoChunk MemoChunk;

typedef struct Memo {
    Map by_hash;
    MemoChunk *newest; /* entries are allocated several at a time */
    size_t free_words; /* at its start */
} Memo;

/* Finds the stored record that starts with these `key_size` bytes, or stores one of `size` bytes
 * that does, with the rest for the caller to fill. NULL when out of memory. A key is a whole number
 * of 64-bit words without padding, and all keys of one table have one size. */
void *memo_find(Memory *memory, Memo *memo, const void *key, size_t key_size, size_t size,
                bool *is_new);

void memo_clear(Memo *memo);

#endif
