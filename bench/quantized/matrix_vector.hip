// A row of quantized weights times a vector of bytes, in formats of the usual kinds.
#include "blocks.h"

// Bytes as they are. There is nothing to gain.
struct Plain {
    float scale;
    unsigned words[8];
    __device__ unsigned weights(int i) const { return words[i]; }
};

// Four bits, less 8.
struct Centred {
    float scale;
    unsigned nibbles[4];
    __device__ unsigned weights(int i) const
    {
        return word_of(bytes_of(nibbles[i / 2] >> 4 * (i % 2) & 0x0f0f0f0f) - bytes_of(0x08080808));
    }
};

// Four bits, less a zero point, computed byte by byte.
struct ZeroPoint {
    float scale;
    unsigned zeros;
    unsigned nibbles[4];
    __device__ unsigned weights(int i) const
    {
        unsigned word = 0;
        for (int at = 0; at < 32; at += 8) {
            int weight = (nibbles[i / 2] >> (at + 4 * (i % 2)) & 15) - (zeros >> at & 15);
            word |= (weight & 255u) << at;
        }
        return word;
    }
};

// Two bits, less 4 where a third is set.
struct ThreeBits {
    float scale;
    unsigned low[2];
    unsigned high;
    __device__ unsigned weights(int i) const
    {
        return saturated_difference(low[i / 4] >> 2 * (i % 4) & 0x03030303,
                                    (high >> i & 0x01010101) << 2);
    }
};

// Four bits, and a fifth from a row of adjacent bits.
struct FiveBits {
    float scale;
    unsigned nibbles[4];
    unsigned fifths;
    __device__ unsigned weights(int i) const
    {
        unsigned word = nibbles[i / 2] >> 4 * (i % 2) & 0x0f0f0f0f;
        for (int byte = 0; byte < 4; byte++)
            word |= (fifths >> (4 * i + byte) & 1) << (8 * byte + 4);
        return word;
    }
};

// Four bits and two more, less 32.
struct SixBits {
    float scale;
    unsigned nibbles[4];
    unsigned pairs[2];
    __device__ unsigned weights(int i) const
    {
        unsigned low = nibbles[i / 2] >> 4 * (i % 2) & 0x0f0f0f0f;
        unsigned high = pairs[i / 4] >> 2 * (i % 4) & 0x03030303;
        return saturated_difference(low | high << 4, 0x20202020);
    }
};

// Four magnitudes from a codebook, and a sign for each.
static constexpr __device__ unsigned codebook[16] = {
    0x05050505, 0x05050517, 0x05051705, 0x05170505, 0x17050505, 0x05171705, 0x17050517, 0x17170505,
    0x05051717, 0x31050505, 0x05310505, 0x05053105, 0x05050531, 0x31170517, 0x17311705, 0x31313131};

struct Signed {
    float scale;
    unsigned entries;
    unsigned signs;
    __device__ unsigned weights(int i) const
    {
        unsigned eight_signs = (signs >> 8 * (i / 2) & 255) * 0x01010101;
        unsigned negates = nonzero_bytes(eight_signs & 0x08040201u << 4 * (i % 2));
        return saturated_difference(codebook[entries >> 4 * i & 15] ^ negates, negates);
    }
};

// Four bits that pick one of sixteen levels.
static constexpr __device__ signed char levels[16] = {-120, -92, -70, -52, -37, -24, -12, -2,
                                                      7,    17,  29,  42,  57,  75,  96,  124};

struct Levels {
    float scale;
    unsigned nibbles[4];
    __device__ unsigned weights(int i) const
    {
        unsigned word = 0;
        for (int at = 0; at < 32; at += 8)
            word |= (levels[nibbles[i / 2] >> (at + 4 * (i % 2)) & 15] & 255u) << at;
        return word;
    }
};

MATRIX_VECTOR(plain_bytes, Plain)
MATRIX_VECTOR(centred_nibbles, Centred)
MATRIX_VECTOR(zero_points, ZeroPoint)
MATRIX_VECTOR(three_bits, ThreeBits)
MATRIX_VECTOR(five_bits, FiveBits)
MATRIX_VECTOR(six_bits, SixBits)
MATRIX_VECTOR(signed_codebook, Signed)
MATRIX_VECTOR(sixteen_levels, Levels)
