#include "support/map.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 32,
    /* Small maps grow faster: rehashing costs more than the space is worth. */
    QUADRUPLE_BELOW = 2048
};

static MapEntry *slot_for(const Map *map, const void *key)
{
    size_t at = map_home(map, key);
    while (map->entries[at].key && map->entries[at].key != key)
        at = (at + 1) & map->mask;
    return &map->entries[at];
}

static bool grow(Memory *memory, Map *map)
{
    size_t old_capacity = map->entries ? map->mask + 1 : 0;
    size_t capacity = old_capacity * (old_capacity < QUADRUPLE_BELOW ? 4 : 2);
    if (capacity == 0)
        capacity = FIRST_CAPACITY;
    size_t allocated = 0;
    Map grown = {memory_grow(memory, NULL, &allocated, capacity, sizeof(MapEntry)), map->count,
                 capacity - 1};
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < capacity; i += 2)
        grown.entries[i].key = grown.entries[i + 1].key = NULL;
    for (size_t i = 0; i < old_capacity; i++)
        if (map->entries[i].key)
            *slot_for(&grown, map->entries[i].key) = map->entries[i];
    memory_release(map->entries);
    *map = grown;
    return true;
}

MapValue *map_insert(Memory *memory, Map *map, const void *key)
{
    if (map->count * 4 >= map->mask * 3 && !grow(memory, map))
        return NULL;
    MapEntry *entry = slot_for(map, key);
    if (!entry->key) {
        *entry = (MapEntry){.key = key};
        map->count++;
    }
    return &entry->value;
}

bool map_add(Memory *memory, Map *map, const void *key)
{
    size_t before = map->count;
    return map_insert(memory, map, key) && map->count > before;
}

bool map_remove(Map *map, const void *key)
{
    if (map->count == 0)
        return false;
    size_t hole = (size_t)(slot_for(map, key) - map->entries);
    if (!map->entries[hole].key)
        return false;
    /* Pull later entries of the run back, so that lookups need no tombstones. */
    for (size_t at = (hole + 1) & map->mask; map->entries[at].key; at = (at + 1) & map->mask) {
        size_t displacement = (at - map_home(map, map->entries[at].key)) & map->mask;
        if (displacement >= ((at - hole) & map->mask)) {
            map->entries[hole] = map->entries[at];
            hole = at;
        }
    }
    map->entries[hole].key = NULL;
    map->count--;
    return true;
}
