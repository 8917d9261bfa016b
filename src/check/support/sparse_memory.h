/* Sparse memory: a map from places to 32-bit words that know which of their bytes are
 * set, poison or unknown. It holds a trial's inputs, a run's memory and a run's outcome. */
#ifndef WAVEFOLD_CHECK_SUPPORT_SPARSE_MEMORY_H
#define WAVEFOLD_CHECK_SUPPORT_SPARSE_MEMORY_H

#include "check/support/base.h"

/* One value of one lane. `bits` is what one possible execution gives. `unknown` marks the
 * bits in which another might differ, as for undef or the payload of a NaN. */
typedef struct Scalar {
    uint64_t bits;
    uint64_t unknown;
    bool poison;
} Scalar;

static inline Scalar exactly(uint64_t bits)
{
    return (Scalar){bits, 0, false};
}

/* Gives `first`, and allows `second` too. */
static inline Scalar either(Scalar first, Scalar second)
{
    return (Scalar){first.bits, first.unknown | second.unknown | (first.bits ^ second.bits),
                    first.poison || second.poison};
}

typedef enum Space {
    SPACE_GLOBAL,
    SPACE_LDS,
    SPACE_PRIVATE,
    SPACE_BUFFER,
    SPACE_TEXEL,
    SPACE_RESULT,
    SPACE_EVENT
} Space;

typedef struct Place {
    uint64_t object; /* the Space in the low bits, then which buffer, texel or event */
    uint64_t address;
} Place;

static inline Place place_in(Space space, uint64_t identity, uint64_t address)
{
    return (Place){identity << 3 | space, address};
}

static inline Space space_of(Place place)
{
    return (Space)(place.object & 7);
}

typedef struct Word {
    Place place; /* a multiple of 4 */
    const struct Op *writer;
    uint32_t bits;
    uint32_t unknown;
    uint32_t poison; /* whole bytes */
    uint32_t set;    /* whole bytes */
    uint32_t thread; /* part of the key */
    uint32_t slot;
} Word;

typedef struct Words {
    Word *items; /* in the order of their addition */
    size_t count;
    size_t capacity;
    uint32_t *slots;
    size_t slot_count;
} Words;

/* Results are valid until the next addition. */
Word *sim_word_find(const Words *words, Place place, unsigned thread);
Word *sim_word_at(Words *words, Place place, unsigned thread);

/* Writes `size` bytes, at most 8, at any alignment. */
void sim_words_write(Words *words, Place place, unsigned thread, unsigned size, Scalar value,
                     const struct Op *writer);

/* Fills in those bytes of `value` that `missing` marks and that are set. Returns the mask
 * of the bytes still missing. */
uint64_t sim_words_read(const Words *words, Place place, uint64_t missing, Scalar *value);

/* Sets the bytes that `missing` marks. */
void sim_words_fill(Words *words, Place place, uint64_t missing, uint64_t bits);

void sim_words_clear(Words *words);
void sim_words_free(Words *words);

#endif
