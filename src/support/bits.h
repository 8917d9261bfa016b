/* Bit arithmetic on 64-bit words. */
#ifndef WAVEFOLD_SUPPORT_BITS_H
#define WAVEFOLD_SUPPORT_BITS_H

#include <stdbool.h>
#include <stdint.h>

/* 2^64 / 1.618..., a multiplier that spreads any bits over the top of the product. */
#define GOLDEN_RATIO 0x9E3779B97F4A7C15u

static inline uint64_t bit(unsigned index)
{
    return index < 64 ? (uint64_t)1 << index : 0;
}

static inline uint64_t low_bits(unsigned count)
{
    return bit(count) - 1;
}

static inline bool has_bit(uint64_t word, unsigned index)
{
    return (word & bit(index)) != 0;
}

static inline unsigned count_bits(uint64_t word)
{
    /* Without an instruction for it, the builtin is a library call. */
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (unsigned)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

/* 64 for zero. */
static inline unsigned trailing_zeros(uint64_t word)
{
    return word ? (unsigned)__builtin_ctzll(word) : 64;
}

/* The index of the highest set bit, plus one; 0 for zero. */
static inline unsigned bit_length(uint64_t word)
{
    return word ? 64 - (unsigned)__builtin_clzll(word) : 0;
}

/* `width` is 1 to 64. */
static inline int64_t sign_extend(uint64_t word, unsigned width)
{
    uint64_t sign = bit(width - 1);
    return (int64_t)(((word & low_bits(width)) ^ sign) - sign);
}

static inline uint64_t hash_step(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * GOLDEN_RATIO;
    return hash ^ (hash >> 29);
}

#endif
