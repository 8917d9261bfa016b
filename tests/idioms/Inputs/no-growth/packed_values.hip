// What the rules on packed values take, as people write it and as clang leaves it.
#include "mini.h"

#define UNARY(name) KERNEL name(unsigned *__restrict__ out, const unsigned *__restrict__ in)
#define A in[TID]
#define B in[TID + 1024]
#define C in[TID + 2048]
#define EACH(i, count) UNROLL for (int i = 0; i < count; i++)

typedef _Float16 half2 __attribute__((ext_vector_type(2)));
typedef __bf16 bfloat2 __attribute__((ext_vector_type(2)));
typedef int int4 __attribute__((ext_vector_type(4)));

DEV int byte(unsigned word, int i) { return word >> 8 * i & 255; }
DEV int signed_byte(unsigned word, int i) { return (signed char)(word >> 8 * i); }
DEV int nibble(unsigned word, int i) { return word >> 4 * i & 15; }
DEV int signed_nibble(unsigned word, int i) { return (int)(word << (28 - 4 * i)) >> 28; }

UNARY(fifth_bits)
{
    unsigned low = A & 0x0f0f0f0f, high = B;
    EACH(i, 4) low |= (high >> (16 + i) & 1) << (8 * i + 4);
    out[TID] = low;
}

UNARY(fifth_bits_from_anywhere)
{
    unsigned low = A & 0x0f0f0f0f, high = B, first = C & 28;
    EACH(i, 4) low |= (high >> (first + i) & 1) << (8 * i + 4);
    out[TID] = low;
}

UNARY(sign_bits)
{
    unsigned word = A, bits = 0;
    EACH(i, 4) bits |= (word >> (8 * i + 7) & 1) << i;
    out[TID] = bits;
}

DEV unsigned pick_four(unsigned x, unsigned y, unsigned nibbles)
{
    union {
        unsigned words[2];
        unsigned char bytes[8];
    } both = {{x, y}};
    unsigned word = 0;
    EACH(i, 4) word += both.bytes[nibbles >> 4 * i & 7] << 8 * i;
    return word;
}

UNARY(picked_bytes) { out[TID] = pick_four(A, B, C); }

UNARY(picked_and_interleaved)
{
    int codes = (short)A;
    unsigned even = pick_four(0x020100ff, 0x020100ff, codes);
    unsigned odd = pick_four(0x020100ff, 0x020100ff, codes >> 2);
    out[TID] = pick_four(even, odd, 0x5140);
    out[TID + 1024] = pick_four(even, odd, 0x7362);
}

static constexpr __attribute__((device)) signed char steps[16] = {
    -120, -97, -76, -58, -41, -26, -12, 0, 11, 23, 36, 51, 67, 85, 104, 126};

UNARY(table_of_nibbles)
{
    unsigned word = A, low = 0, high = 0;
    EACH(i, 4) low |= (steps[nibble(word, 2 * i)] & 255) << 8 * i;
    EACH(i, 4) high |= (steps[nibble(word, 2 * i + 1)] & 255) << 8 * i;
    out[TID] = low;
    out[TID + 1024] = high;
}

UNARY(table_of_separate_bytes)
{
    const unsigned char *codes = (const unsigned char *)&A;
    unsigned word = 0;
    EACH(i, 4) word |= (steps[codes[i] >> 4] & 255) << 8 * i;
    out[TID] = word;
}

UNARY(table_to_floats)
{
    unsigned word = A;
    EACH(i, 8) out[8 * TID + i] = WORD((float)steps[nibble(word, i)]);
}

UNARY(one_of_eight) { out[TID] = steps[(A & 7) + 8] * B; }

#define SUM(name, count, term)                                                                     \
    UNARY(name)                                                                                    \
    {                                                                                              \
        unsigned a = A, b = B, sum = C;                                                            \
        EACH(i, count) sum += term;                                                                \
        out[TID] = sum;                                                                            \
    }

SUM(unsigned_bytes, 4, byte(a, i) * byte(b, i))
SUM(signed_bytes, 4, signed_byte(a, i) * signed_byte(b, i))
SUM(mixed_bytes, 4, byte(a, i) * signed_byte(b, i))
SUM(high_nibbles_and_bytes, 4, nibble(a, 2 * i + 1) * signed_byte(b, i))
SUM(unsigned_nibbles, 8, nibble(a, i) * nibble(b, i))
SUM(signed_nibbles, 8, signed_nibble(a, i) * signed_nibble(b, i))
SUM(bytes_alone, 4, byte(a ^ b, i))
SUM(signed_bytes_alone, 4, signed_byte(a ^ b, i))
SUM(luma, 3, byte(a ^ b, i) * (i == 0 ? 77 : i == 1 ? 150 : 29))
SUM(distances, 4, __builtin_abs(byte(a, i) - byte(b, i)))
SUM(signed_distances, 4, __builtin_abs(signed_byte(a, i) - signed_byte(b, i)))
SUM(chosen_distances, 4, UNSIGNED(a)[i] > UNSIGNED(b)[i] ? UNSIGNED(a)[i] - UNSIGNED(b)[i]
                                                        : UNSIGNED(b)[i] - UNSIGNED(a)[i])

UNARY(reduced_vectors)
{
    out[TID] = __builtin_reduce_add(__builtin_convertvector(SIGNED(A), int4) *
                                    __builtin_convertvector(SIGNED(B), int4));
}

UNARY(scaled_dot) { out[TID] = dot4(A, B, 0) * signed_byte(C, 1); }
UNARY(added_dot) { out[TID] = dot4(A, B, 0) + C; }
UNARY(dot_with_repeated_byte) { out[TID] = dot4(A, byte(B, 2) * 0x01010101, C); }
UNARY(biased_field) { out[TID] = ((A >> 4 | -16) + 5) ^ B; }

UNARY(halves_of_bytes)
{
    unsigned word = A;
    out[TID] = WORD((half2{(_Float16)(byte(word, 0) - 128), (_Float16)(byte(word, 1) - 128)}));
}

UNARY(bfloats_of_bytes)
{
    unsigned word = A;
    out[TID] = WORD((bfloat2{(__bf16)(float)signed_byte(word, 0), (__bf16)(float)byte(word, 1)}));
}

UNARY(bfloats_of_shorts)
{
    unsigned word = A;
    out[TID] = WORD((bfloat2{(__bf16)(float)(short)word, (__bf16)(float)(word >> 16)}));
}

UNARY(bfloat_product)
{
    out[TID] = WORD(__builtin_bit_cast(bfloat2, A) * __builtin_bit_cast(bfloat2, B));
}

UNARY(bfloat_through_float)
{
    bfloat2 a = __builtin_bit_cast(bfloat2, A), b = __builtin_bit_cast(bfloat2, B);
    out[TID] = WORD((bfloat2{(__bf16)__builtin_fmaf(a.x, b.x, a.y), (__bf16)((float)a.y - (float)b.y)}));
}

UNARY(halves_of_nibbles)
{
    unsigned word = A;
    EACH(i, 24) out[24 * TID + i] = ((i < 12 ? word : B) >> i % 12 & 0x000f000f) | 0x64006400;
}

UNARY(word_of_bytes)
{
    const unsigned char *bytes = (const unsigned char *)in + 17 * TID + 1;
    EACH(i, 2)
    out[2 * TID + i] = B ^ (bytes[4 * i] | bytes[4 * i + 1] << 8 | bytes[4 * i + 2] << 16 |
                            bytes[4 * i + 3] << 24);
}
