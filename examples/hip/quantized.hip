// One row of a matrix of 3-bit weights times a vector of bytes.
#include "without_rocm.h"

typedef signed char bytes __attribute__((ext_vector_type(4)));

// Sixteen weights: two low bits of each in `low`, and the third, which counts -4, in `high`.
struct Block {
    unsigned low, high;
};

extern "C" __global__ void row_times_vector(int *out, const Block *row, const int *vector, int blocks)
{
    int sum = 0;
#pragma nounroll
    for (int b = threadIdx.x; b < blocks; b += 32) {
        Block block = row[b];
        for (int i = 0; i < 4; i++) {
            bytes weights = __builtin_bit_cast(bytes, block.low >> 2 * i & 0x03030303) -
                            __builtin_bit_cast(bytes, block.high >> i & 0x04040404);
            sum = __builtin_amdgcn_sudot4(true, __builtin_bit_cast(int, weights), true,
                                          vector[4 * b + i], sum, false);
        }
    }
    out[threadIdx.x] = sum;
}
