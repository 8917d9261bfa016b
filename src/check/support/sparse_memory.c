/* Sparse memory as a hash table of words. */
#include "check/support/sparse_memory.h"

#include <stdlib.h>

static size_t find_slot(const Words *words, Place place, unsigned thread)
{
    uint64_t hash = (place.object * UINT64_C(0xd6e8feb86659fd93)) + (place.address >> 2) +
                    ((uint64_t)thread << 44);
    hash = (hash ^ (hash >> 31)) * UINT64_C(0x9e3779b97f4a7c15);
    for (size_t at = (size_t)(hash >> 36);; at++) {
        at &= words->slot_count - 1;
        if (!words->slots[at])
            return at;
        const Word *word = &words->items[words->slots[at] - 1];
        if (word->place.address == place.address && word->place.object == place.object &&
            word->thread == thread)
            return at;
    }
}

Word *sim_word_find(const Words *words, Place place, unsigned thread)
{
    uint32_t number = words->count ? words->slots[find_slot(words, place, thread)] : 0;
    return number ? &words->items[number - 1] : NULL;
}

static void add_slots(Words *words)
{
    free(words->slots);
    words->slot_count = words->slot_count ? 4 * words->slot_count : 1024;
    words->slots = sim_allocate(words->slot_count, sizeof *words->slots);
    for (size_t i = 0; i < words->count; i++) {
        Word *word = &words->items[i];
        word->slot = (uint32_t)find_slot(words, word->place, word->thread);
        words->slots[word->slot] = (uint32_t)i + 1;
    }
}

Word *sim_word_at(Words *words, Place place, unsigned thread)
{
    if (2 * words->count >= words->slot_count)
        add_slots(words);
    size_t slot = find_slot(words, place, thread);
    if (!words->slots[slot]) {
        words->items = sim_reserve(words->items, &words->capacity, words->count, sizeof(Word));
        words->items[words->count++] =
            (Word){.place = place, .thread = thread, .slot = (uint32_t)slot};
        words->slots[slot] = (uint32_t)words->count;
    }
    return &words->items[words->slots[slot] - 1];
}

/* `shift` is where a word's bit 0 lies in the value. It is negative for an unaligned start. */
static uint32_t to_word(uint64_t value, int shift)
{
    return (uint32_t)(shift < 0 ? value << -shift : value >> shift);
}

static uint64_t from_word(uint32_t word, int shift)
{
    return shift < 0 ? word >> -shift : (uint64_t)word << shift;
}

static int first_shift(Place *place)
{
    int shift = -8 * (int)(place->address & 3);
    place->address &= ~UINT64_C(3);
    return shift;
}

static void write_masked(Words *words, Place place, unsigned thread, uint64_t bytes, Scalar value,
                         const struct Op *writer)
{
    for (int shift = first_shift(&place); shift < 64; shift += 32, place.address += 4) {
        uint32_t mask = to_word(bytes, shift);
        if (!mask)
            continue;
        Word *word = sim_word_at(words, place, thread);
        word->bits = (word->bits & ~mask) | (to_word(value.bits, shift) & mask);
        word->unknown = (word->unknown & ~mask) | (to_word(value.unknown, shift) & mask);
        word->poison = value.poison ? word->poison | mask : word->poison & ~mask;
        word->set |= mask;
        word->writer = writer;
    }
}

void sim_words_write(Words *words, Place place, unsigned thread, unsigned size, Scalar value,
                     const struct Op *writer)
{
    write_masked(words, place, thread, ones(8 * size), value, writer);
}

void sim_words_fill(Words *words, Place place, uint64_t missing, uint64_t bits)
{
    write_masked(words, place, 0, missing, exactly(bits), NULL);
}

uint64_t sim_words_read(const Words *words, Place place, uint64_t missing, Scalar *value)
{
    if (!words->count)
        return missing;
    for (int shift = first_shift(&place); missing && shift < 64; shift += 32, place.address += 4) {
        uint32_t mask = to_word(missing, shift);
        const Word *word = mask ? sim_word_find(words, place, 0) : NULL;
        if (!word)
            continue;
        mask &= word->set;
        value->bits |= from_word(word->bits & mask, shift);
        value->unknown |= from_word(word->unknown & mask, shift);
        value->poison |= (word->poison & mask) != 0;
        missing &= ~from_word(mask, shift);
    }
    return missing;
}

void sim_words_clear(Words *words)
{
    for (size_t i = 0; i < words->count; i++)
        words->slots[words->items[i].slot] = 0;
    words->count = 0;
}

void sim_words_free(Words *words)
{
    free(words->items);
    free(words->slots);
    *words = (Words){0};
}
