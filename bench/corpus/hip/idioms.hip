// Other types, operators and headers' idioms than those of shfl.hip and apps.hip.
#include <hip/hip_runtime.h>
#define D static __device__ __forceinline__
#define K(name) extern "C" __global__ void name
#define GID (blockIdx.x * blockDim.x + threadIdx.x)
#define UNROLL _Pragma("unroll")
constexpr int WS = __AMDGCN_WAVEFRONT_SIZE;
typedef _Float16 half2v __attribute__((ext_vector_type(2)));
struct Add { template <class T> __device__ T operator()(T a, T b) const { return a + b; } };
struct Mul { template <class T> __device__ T operator()(T a, T b) const { return a * b; } };
struct Or { template <class T> __device__ T operator()(T a, T b) const { return a | b; } };
struct Max { template <class T> __device__ T operator()(T a, T b) const { return a > b ? a : b; } };
struct FMin { __device__ float operator()(float a, float b) const { return fminf(a, b); } };
template <int W, class T, class Op> D T all_reduce(T v, Op op) {
  UNROLL for (int o = 1; o < W; o *= 2) v = op(v, (T)__shfl_xor(v, o, W));
  return v; }
template <int W, class T, class Op> D T reduce(T v, Op op) {
  UNROLL for (int o = W / 2; o; o /= 2) v = op(v, (T)__shfl_down(v, o, W));
  return v; }
template <int W, class T, class Op> D T scan(T v, Op op) {
  int l = __lane_id() % W;
  UNROLL for (int o = 1; o < W; o *= 2) { T t = __shfl_up(v, o, W); if (l >= o) v = op(t, v); }
  return v; }
#define FAMILY(N, T, Op, W) \
  K(all_##N)(T *x) { x[GID] = all_reduce<W>(x[GID], Op()); } \
  K(first_##N)(T *x) { T v = reduce<W>(x[GID], Op()); if (__lane_id() % W == 0) x[GID] = v; } \
  K(told_##N)(T *x) { x[GID] = __shfl(reduce<W>(x[GID], Op()), 0, W); } \
  K(scan_##N)(T *x) { x[GID] = scan<W>(x[GID], Op()); }
FAMILY(add_i32, int, Add, WS) FAMILY(add_i32_w4, int, Add, 4) FAMILY(max_i32, int, Max, WS)
FAMILY(max_u64, unsigned long long, Max, WS) FAMILY(or_u64_w16, unsigned long long, Or, 16)
FAMILY(add_u8, unsigned char, Add, WS) FAMILY(max_i16_w16, short, Max, 16)
FAMILY(mul_f32_w8, float, Mul, 8) FAMILY(fmin_f32, float, FMin, WS) FAMILY(max_f64, double, Max, WS)
K(suffix_sum)(int *x) { int v = x[GID];
  UNROLL for (int o = 1; o < WS; o *= 2) { int t = __shfl_down(v, o); if (__lane_id() + o < WS) v += t; }
  x[GID] = v; }
K(column_sum)(float *x) { float v = x[GID]; UNROLL for (int o = 4; o < WS; o *= 2) v += __shfl_xor(v, o); x[GID] = v; }
K(many_sums)(float *x) { float v[8];
  UNROLL for (int i = 0; i < 8; i++) v[i] = x[GID * 8 + i];
  UNROLL for (int o = WS / 2; o; o /= 2) UNROLL for (int i = 0; i < 8; i++) v[i] += __shfl_down(v[i], o);
  if (threadIdx.x % WS == 0) UNROLL for (int i = 0; i < 8; i++) x[GID * 8 + i] = v[i]; }
K(many_shifts)(float *x) { float v[8];
  UNROLL for (int i = 0; i < 8; i++) v[i] = x[GID * 8 + i];
  UNROLL for (int i = 0; i < 8; i++) x[GID * 8 + i] = __shfl_up(v[i], 1) - __shfl_down(v[i], 3); }
K(many_broadcasts)(float *x) { float v = x[GID], s = 0; UNROLL for (int j = 0; j < 16; j++) s = s * v + __shfl(v, j); x[GID] = s; }
K(welford)(float *x) { float mean = x[GID], m2 = 0, n = 1;
  UNROLL for (int o = WS / 2; o; o /= 2) { float b = __shfl_down(mean, o), c = __shfl_down(m2, o), d = b - mean;
    mean += d / 2; m2 += c + d * d * n / 2; n *= 2; }
  x[GID] = __shfl(mean, 0) + __shfl(m2, 0); }
K(half2_sum)(half2v *x) { half2v v = x[GID];
  UNROLL for (int o = WS / 2; o; o /= 2) v += __builtin_bit_cast(half2v, __shfl_xor(__builtin_bit_cast(int, v), o));
  x[GID] = v; }
K(two_shorts)(short *x, short *y, const int *p) { int j = p[GID]; short a = x[GID], b = y[GID]; x[GID] = __shfl(a, j); y[GID] = __shfl(b, j); }
K(transpose4)(float *x) { float v[4]; int l = __lane_id();
  UNROLL for (int i = 0; i < 4; i++) v[i] = x[GID * 4 + i];
  UNROLL for (int o = 1; o < 4; o *= 2) UNROLL for (int i = 0; i < 4; i++) if (!(i & o)) {
    float t = __shfl_xor(l & o ? v[i] : v[i + o], o); (l & o ? v[i] : v[i + o]) = t; }
  UNROLL for (int i = 0; i < 4; i++) x[GID * 4 + i] = v[i]; }
K(row_broadcast_loop)(const float *x, float *y, int n) { float v = x[GID], s = 0; for (int j = 0; j < n; j++) s += __shfl(v, j & 15, 16) * x[j]; y[GID] = s; }
K(row_gather)(const float *x, const int *p, float *y) { y[GID] = __shfl(x[GID], p[GID] & 7, 8); }
K(bit_reversal)(float *x) { x[GID] = __shfl(x[GID], __brev(__lane_id()) >> 28, 16); }
