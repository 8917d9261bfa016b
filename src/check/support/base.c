/* Allocation, a hash table and list parsing for the checker. */
#include "check/support/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    POOL_CHUNK_BYTES = 1 << 14,
    EXIT_UNDECIDED = 3
};

struct PoolChunk {
    struct PoolChunk *previous;
    size_t size;
    max_align_t data[];
};

struct TableEntry {
    uint64_t key;
    TableValue value;
};

uint64_t sim_mix_text(uint64_t state, const char *text, size_t length)
{
    for (size_t at = 0; at < length; at += 8) {
        uint64_t word = 0;
        memcpy(&word, text + at, length - at < 8 ? length - at : 8);
        state = mix(state, word);
    }
    return mix(state, length);
}

void *sim_checked(void *memory)
{
    if (!memory) {
        (void)fputs("wavefold: error: the checker ran out of memory\n", stderr);
        exit(EXIT_UNDECIDED);
    }
    return memory;
}

void *sim_allocate(size_t count, size_t size)
{
    return sim_checked(calloc(count ? count : 1, size));
}

void *sim_reserve(void *items, size_t *capacity, size_t index, size_t size)
{
    if (index < *capacity)
        return items;
    size_t grown = index < 8 ? 16 : 2 * index;
    char *bytes = sim_checked(realloc(items, grown * size));
    memset(bytes + (*capacity * size), 0, (grown - *capacity) * size);
    *capacity = grown;
    return bytes;
}

void *sim_pool_allocate(Pool *pool, size_t count, size_t size)
{
    size_t bytes = ((count * size) + 7) / 8 * 8;
    if (!pool->chunk || pool->used + bytes > pool->chunk->size) {
        size_t room = bytes > POOL_CHUNK_BYTES ? bytes : POOL_CHUNK_BYTES;
        struct PoolChunk *chunk = sim_allocate(1, sizeof *chunk + room);
        chunk->previous = pool->chunk;
        chunk->size = room;
        *pool = (Pool){chunk, 0};
    }
    pool->used += bytes;
    return (char *)pool->chunk->data + pool->used - bytes;
}

char *sim_pool_format(Pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = sim_pool_allocate(pool, size, 1);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void sim_pool_free(Pool *pool)
{
    while (pool->chunk) {
        struct PoolChunk *previous = pool->chunk->previous;
        free(pool->chunk);
        pool->chunk = previous;
    }
}

static struct TableEntry *probe(const Table *table, uint64_t key)
{
    size_t at = (size_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> 32) & (table->capacity - 1);
    while (table->entries[at].key && table->entries[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->entries[at];
}

static void grow(Table *table)
{
    Table grown = {.capacity = table->capacity ? 4 * table->capacity : 64, .count = table->count};
    grown.entries = sim_allocate(grown.capacity, sizeof *grown.entries);
    for (size_t i = 0; i < table->capacity; i++)
        if (table->entries[i].key)
            *probe(&grown, table->entries[i].key) = table->entries[i];
    free(table->entries);
    *table = grown;
}

TableValue *sim_table_at(Table *table, uint64_t key)
{
    if (2 * table->count >= table->capacity)
        grow(table);
    struct TableEntry *entry = probe(table, key);
    table->count += !entry->key;
    entry->key = key;
    return &entry->value;
}

TableValue sim_table_get(const Table *table, uint64_t key)
{
    return table->capacity ? probe(table, key)->value : (TableValue){0};
}

void sim_table_free(Table *table)
{
    free(table->entries);
    *table = (Table){0};
}

bool sim_next_item(const char **list, ListItem *item)
{
    if (!*list || !**list)
        return false;
    size_t length = strcspn(*list, ",");
    *item = (ListItem){*list, length};
    *list += length + ((*list)[length] == ',');
    while (item->length && item->text[0] == ' ')
        *item = (ListItem){item->text + 1, item->length - 1};
    while (item->length && item->text[item->length - 1] == ' ')
        item->length--;
    return true;
}

bool sim_item_is(ListItem item, const char *word)
{
    return strlen(word) == item.length && memcmp(item.text, word, item.length) == 0;
}

bool sim_skip(const char **text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (strncmp(*text, prefix, length) != 0)
        return false;
    *text += length;
    return true;
}
