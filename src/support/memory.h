/* Allocation that remembers failure.
 *
 * After a failed allocation, containers drop what they could not store and analyses may give
 * any answer. That is safe because the engine starts no edit once `failed` is set.
 */
#ifndef WAVEFOLD_SUPPORT_MEMORY_H
#define WAVEFOLD_SUPPORT_MEMORY_H

#include <stdbool.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct Memory {
    bool failed;
} Memory;

/* Zeroed space for `count` items, or NULL. Release it with free. */
void *memory_allocate(Memory *memory, size_t count, size_t item_size);

/* The same for `size` bytes, which are not zeroed. */
void *memory_reserve(Memory *memory, size_t size);

/* A growable array; zero-initialize it. Release it with VEC_FREE. */
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Makes room for `extra` more items. False if there is no memory for them. */
#define VEC_RESERVE(memory, vec, extra)                                                            \
    ((vec)->count + (extra) <= (vec)->capacity ||                                                  \
     ((vec)->items = memory_grow(memory, (vec)->items, &(vec)->capacity, (vec)->count + (extra),   \
                                 sizeof(*(vec)->items)),                                           \
      (vec)->count + (extra) <= (vec)->capacity))

/* Appends an item. False if there is no memory for it. */
#define VEC_PUSH(memory, vec, ...)                                                                 \
    (VEC_RESERVE(memory, vec, 1) ? ((vec)->items[(vec)->count++] = (__VA_ARGS__), true) : false)

#define VEC_POP(vec) ((vec)->items[--(vec)->count])
#define VEC_FREE(vec)                                                                              \
    ((vec)->items = memory_release((vec)->items), (vec)->count = (vec)->capacity = 0)

/* For the macros above. On failure, memory_grow returns `items` and leaves `capacity` alone. */
void *memory_grow(Memory *memory, void *items, size_t *capacity, size_t needed, size_t item_size);

static inline void *memory_release(void *items)
{
    if (items)
        free(items);
    return NULL;
}

#endif
