#include "support/memory.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    FIRST_CAPACITY = 16
};

void *memory_allocate(Memory *memory, size_t count, size_t item_size)
{
    void *items = calloc(count ? count : 1, item_size);
    if (!items)
        memory->failed = true;
    return items;
}

void *memory_reserve(Memory *memory, size_t size)
{
    void *space = malloc(size);
    if (!space)
        memory->failed = true;
    return space;
}

void *memory_grow(Memory *memory, void *items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t wanted = *capacity ? *capacity * 2 : FIRST_CAPACITY;
    if (wanted < needed)
        wanted = needed;
    void *grown = wanted <= SIZE_MAX / item_size ? realloc(items, wanted * item_size) : NULL;
    if (!grown) {
        memory->failed = true;
        return items;
    }
    *capacity = wanted;
    return grown;
}
