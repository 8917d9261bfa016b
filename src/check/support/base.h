/* Bits, hashing and storage for the checker. Allocation exits when memory runs out. */
#ifndef WAVEFOLD_CHECK_SUPPORT_BASE_H
#define WAVEFOLD_CHECK_SUPPORT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SIM_COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum {
    MAX_LANES = 64
};

typedef uint64_t LaneMask;

static inline uint64_t ones(unsigned width)
{
    return width >= 64 ? UINT64_MAX : (UINT64_C(1) << width) - 1;
}

static inline uint64_t bit_at(unsigned position)
{
    return UINT64_C(1) << (position & 63);
}

static inline bool has_bit(uint64_t bits, unsigned position)
{
    return (bits & bit_at(position)) != 0;
}

static inline unsigned lowest_bit(uint64_t bits)
{
    return bits ? (unsigned)__builtin_ctzll(bits) : 64;
}

static inline unsigned count_bits(uint64_t bits)
{
    return (unsigned)__builtin_popcountll(bits);
}

static inline int64_t as_signed(uint64_t bits, unsigned width)
{
    uint64_t sign = bit_at(width - 1);
    return (int64_t)(((bits & ones(width)) ^ sign) - sign);
}

/* Runs a statement with `lane` set to each bit of `mask`, lowest first. */
#define FOR_EACH_LANE(lane, mask)                                                                  \
    for (uint64_t lane##_rest = (mask), (lane) = 0;                                                \
         lane##_rest && ((lane) = lowest_bit(lane##_rest), 1); lane##_rest &= lane##_rest - 1)

/* Every invented value and every arbitrary choice is a hash of what it may depend on, so
 * that both modules see the same world whatever order they look at it in. */
static inline uint64_t mix(uint64_t state, uint64_t value)
{
    uint64_t x = (state ^ (state >> 29)) * UINT64_C(0x9e3779b97f4a7c15) + value + 1;
    x = (x ^ (x >> 32)) * UINT64_C(0xd6e8feb86659fd93);
    x = (x ^ (x >> 32)) * UINT64_C(0xd6e8feb86659fd93);
    return x ^ (x >> 32);
}

uint64_t sim_mix_text(uint64_t state, const char *text, size_t length);

/* Returns `memory`, or exits if it is NULL. */
void *sim_checked(void *memory) __attribute__((returns_nonnull));

/* Zeroed memory. */
void *sim_allocate(size_t count, size_t size);

/* Returns `items` with room for element `index`. New elements are zero. */
void *sim_reserve(void *items, size_t *capacity, size_t index, size_t size);

/* Memory that is freed all at once. */
typedef struct Pool {
    struct PoolChunk *chunk;
    size_t used;
} Pool;

void *sim_pool_allocate(Pool *pool, size_t count, size_t size);
char *sim_pool_format(Pool *pool, const char *format, ...) __attribute__((format(printf, 2, 3)));
void sim_pool_free(Pool *pool);

/* A map from a nonzero key, often an address, to a number or a pointer. */
typedef union TableValue {
    uint64_t number;
    void *pointer;
} TableValue;

typedef struct Table {
    struct TableEntry *entries;
    size_t capacity;
    size_t count;
} Table;

/* Adds a zero value if the key is new. The result is valid until the next addition. */
TableValue *sim_table_at(Table *table, uint64_t key);
/* Zero if the key is absent. */
TableValue sim_table_get(const Table *table, uint64_t key);
void sim_table_free(Table *table);

static inline uint64_t key_of(const void *pointer)
{
    return (uint64_t)(uintptr_t)pointer;
}

/* Steps through a comma-separated list, which may be NULL. */
typedef struct ListItem {
    const char *text;
    size_t length;
} ListItem;

bool sim_next_item(const char **list, ListItem *item);
bool sim_item_is(ListItem item, const char *word);

/* Advances `text` past `prefix` if it starts with it. */
bool sim_skip(const char **text, const char *prefix);

#endif
