// What the kernels share: operations on the bytes of a word as CUDA has them, and the loop.
#pragma once

#include "../../examples/hip/without_rocm.h"

typedef signed char Bytes __attribute__((ext_vector_type(4)));

__device__ inline Bytes bytes_of(unsigned word)
{
    return __builtin_bit_cast(Bytes, word);
}

__device__ inline unsigned word_of(Bytes bytes)
{
    return __builtin_bit_cast(unsigned, bytes);
}

__device__ inline unsigned saturated_difference(unsigned a, unsigned b)
{
    return word_of(__builtin_elementwise_sub_sat(bytes_of(a), bytes_of(b)));
}

__device__ inline unsigned nonzero_bytes(unsigned a)
{
    return __builtin_bit_cast(unsigned, bytes_of(a) != bytes_of(0));
}

__device__ inline int dot(unsigned a, unsigned b, int sum)
{
#if defined(__GFX11__) || defined(__GFX12__)
    return __builtin_amdgcn_sudot4(true, a, true, b, sum, false);
#else
    return __builtin_amdgcn_sdot4(a, b, sum, false);
#endif
}

// Thirty-two activations.
struct Activations {
    float scale;
    unsigned words[8];
};

// A format has a `scale`, and `weights(i)` gives weights 4i to 4i + 3 of its 32 as signed bytes.
template <class Format>
__device__ void multiply(float *out, const Format *row, const Activations *vector, int blocks)
{
    float sum = 0;
#pragma nounroll
    for (int b = threadIdx.x; b < blocks; b += 64) {
        const Format block = row[b];
        int products = 0;
#pragma unroll
        for (int i = 0; i < 8; i++)
            products = dot(block.weights(i), vector[b].words[i], products);
        sum += block.scale * vector[b].scale * products;
    }
    out[threadIdx.x] = sum;
}

#define MATRIX_VECTOR(name, Format)                                                                \
    extern "C" __global__ void name(float *out, const Format *row, const Activations *vector,      \
                                    int blocks)                                                    \
    {                                                                                              \
        multiply(out, row, vector, blocks);                                                        \
    }
