#include "support/map.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 32,
    /* Small maps grow faster: rehashing costs more than the space is worth. */
    QUADRUPLE_BELOW = 2048
};

bool map_grow(Memory *memory, Map *map)
{
    size_t old_capacity = map->entries ? map->mask + 1 : 0;
    size_t capacity = old_capacity * (old_capacity < QUADRUPLE_BELOW ? 4 : 2);
    if (capacity == 0)
        capacity = FIRST_CAPACITY;
    size_t allocated = 0;
    Map grown = {memory_grow(memory, NULL, &allocated, capacity, sizeof(MapEntry)), map->count,
                 capacity - 1, 64 - trailing_zeros(capacity)};
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < capacity; i += 2)
        grown.entries[i].key = grown.entries[i + 1].key = NULL;
    for (size_t i = 0; i < old_capacity; i++)
        if (map->entries[i].key)
            *map_slot(&grown, map->entries[i].key) = map->entries[i];
    memory_release(map->entries);
    *map = grown;
    return true;
}

bool map_remove_from_entries(Map *map, const void *key)
{
    size_t hole = (size_t)(map_slot(map, key) - map->entries);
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
