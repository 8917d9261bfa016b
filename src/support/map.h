/* A hash map from pointers to one word. It offers no iteration, so that no result can depend
 * on addresses. Zero-initialize it. */
#ifndef WAVEFOLD_SUPPORT_MAP_H
#define WAVEFOLD_SUPPORT_MAP_H

#include "support/bits.h"
#include "support/memory.h"

#include <stdint.h>

typedef union MapValue {
    uint64_t number;
    void *pointer;
    const void *constant;
} MapValue;

typedef struct MapEntry {
    const void *key;
    MapValue value;
} MapEntry;

typedef struct Map {
    MapEntry *entries;
    size_t count;
    size_t mask;    /* the capacity, a power of two, less one */
    unsigned shift; /* leaves as many of the top bits of a hash as the mask has */
} Map;

static inline size_t map_home(const Map *map, const void *key)
{
    return (size_t)(((uint64_t)(uintptr_t)key * GOLDEN_RATIO) >> map->shift);
}

/* For the functions below. A map that has entries always has a free one. */
bool map_grow(Memory *memory, Map *map);
bool map_remove_from_entries(Map *map, const void *key);

static inline MapEntry *map_slot(const Map *map, const void *key)
{
    size_t at = map_home(map, key);
    while (map->entries[at].key && map->entries[at].key != key)
        at = (at + 1) & map->mask;
    return &map->entries[at];
}

/* The key's value, or NULL. The pointer lasts until the map next changes. */
static inline MapValue *map_find(const Map *map, const void *key)
{
    if (map->count == 0)
        return NULL;
    for (size_t at = map_home(map, key); map->entries[at].key; at = (at + 1) & map->mask)
        if (map->entries[at].key == key)
            return &map->entries[at].value;
    return NULL;
}

/* The key's value, zeroed if the key is new. NULL when out of memory. */
static inline MapValue *map_insert(Memory *memory, Map *map, const void *key)
{
    if (map->count * 4 >= map->mask * 3 && !map_grow(memory, map))
        return NULL;
    MapEntry *entry = map_slot(map, key);
    if (!entry->key) {
        *entry = (MapEntry){.key = key};
        map->count++;
    }
    return &entry->value;
}

/* Treats the map as a set. True if the key is new and was stored. */
static inline bool map_add(Memory *memory, Map *map, const void *key)
{
    size_t before = map->count;
    return map_insert(memory, map, key) && map->count > before;
}

/* True if the key was there. */
static inline bool map_remove(Map *map, const void *key)
{
    return map->count > 0 && map_remove_from_entries(map, key);
}

/* Empties the map and releases its memory. */
static inline void map_clear(Map *map)
{
    if (!map->entries)
        return;
    free(map->entries);
    *map = (Map){0};
}

#endif
