// The little of HIP that the examples need, for compiling with -nogpuinc -nogpulib.
#pragma once

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))

// Clang looks for this as soon as it sees a kernel.
struct dim3 {
    unsigned x, y, z;
};
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);

#define threadIdx (dim3{__builtin_amdgcn_workitem_id_x(), 0, 0})

namespace without_rocm
{
__device__ inline int lane_id()
{
    return __builtin_amdgcn_mbcnt_hi(-1, __builtin_amdgcn_mbcnt_lo(-1, 0));
}

__device__ inline float read_lane(float value, int lane)
{
    int bits = __builtin_amdgcn_ds_bpermute(lane * 4, __builtin_bit_cast(int, value));
    return __builtin_bit_cast(float, bits);
}
} // namespace without_rocm

// Each works within groups of `width` lanes. A lane without a source keeps its own value.

__device__ inline float __shfl(float value, int source, int width)
{
    int group = without_rocm::lane_id() & -width;
    return without_rocm::read_lane(value, group + (source & (width - 1)));
}

__device__ inline float __shfl_xor(float value, int mask, int width)
{
    int lane = without_rocm::lane_id();
    int source = lane ^ mask;
    return without_rocm::read_lane(value, source < (lane & -width) + width ? source : lane);
}

__device__ inline float __shfl_up(float value, int distance, int width)
{
    int lane = without_rocm::lane_id();
    int source = lane - distance;
    return without_rocm::read_lane(value, source < (lane & -width) ? lane : source);
}
