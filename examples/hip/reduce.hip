// Warp reductions and a scan, written the usual way. docs/hip.md shows what becomes of them.
#ifdef __CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__
#include <hip/hip_runtime.h>
#else
#include "without_rocm.h"
#endif

// Every lane gets the sum of its 32. This needs no assumption.
extern "C" __global__ void warp_sum(const float *in, float *out)
{
    float sum = in[threadIdx.x];
#pragma unroll
    for (int mask = 16; mask > 0; mask /= 2)
        sum += __shfl_xor(sum, mask, 32);
    out[threadIdx.x] = sum;
}

// Every lane gets the sum of itself and those below. The kernel assumes that it is launched in
// whole waves, and that its additions may be reordered.
extern "C" __global__ __attribute__((annotate("wavefold-assume=full-waves,linear-ids,reassoc"))) void
warp_scan(const float *in, float *out)
{
    float sum = in[threadIdx.x];
#pragma unroll
    for (unsigned distance = 1; distance < 32; distance *= 2) {
        float below = __shfl_up(sum, distance, 32);
        if (threadIdx.x % 32 >= distance)
            sum += below;
    }
    out[threadIdx.x] = sum;
}

// The lane comes from memory and may be any, so this shuffle stays.
extern "C" __global__ void gather(const float *in, const int *lanes, float *out)
{
    out[threadIdx.x] = __shfl(in[threadIdx.x], lanes[threadIdx.x], 32);
}
