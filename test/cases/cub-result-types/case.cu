// The types of totals and flags, the order of a group's operands, and the limits of 8-bit floats.
#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
#include <cub/cub.cuh>
#include <cuda/std/limits>
#include <cuda_fp8.h>

namespace cg = cooperative_groups;

struct Plus { template <class A, class B> __device__ auto operator()(A a, B b) const { return a + b; } };
struct HighBitsDiffer { __device__ unsigned operator()(unsigned a, unsigned b) const { return (a ^ b) >> 8; } };
struct OddPlace { __device__ int operator()(unsigned, unsigned, int place) const { return place & 6; } };

template <class Number> __device__ void printLimits() {
  using Limits = cuda::std::numeric_limits<Number>;
  printf("%x %x %x %x %x %x %x %x %x", Limits::min().__x, Limits::max().__x, Limits::lowest().__x, Limits::epsilon().__x,
         Limits::round_error().__x, Limits::infinity().__x, Limits::quiet_NaN().__x, Limits::signaling_NaN().__x, Limits::denorm_min().__x);
  printf(" %d %d %d %d %d\n", Limits::digits, Limits::min_exponent, Limits::max_exponent, Limits::is_signed, Limits::has_infinity);
}

__global__ void results(int* out) {
  const unsigned t = threadIdx.x;
  using Flags = cub::BlockDiscontinuity<unsigned, 64>;
  __shared__ Flags::TempStorage storage;
  unsigned items[2] = {t * 256, t * 256 + 1};
  int heads[2], tails[2];
  Flags(storage).FlagHeads(heads, items, HighBitsDiffer(), 0u);
  __syncthreads();
  Flags(storage).FlagTails(tails, items, OddPlace());
  const auto firstSet = [](int a, int b) { return a ? a : b; };
  const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  const int marked = t % 5 == 2 ? t : 0;
  out[t] = heads[0] + 2 * tails[0] + 100 * cg::inclusive_scan(tile, +marked, firstSet) + 10000 * cg::exclusive_scan(tile, +marked, firstSet);
  if (t != 0) return;
  unsigned char bytes[4] = {200, 100, 250, 7};
  printf("%d\n", int(cub::ThreadReduce(bytes, Plus())));
  printLimits<__nv_fp8_e4m3>();
  printLimits<__nv_fp8_e5m2>();
  printLimits<__nv_fp8_e8m0>();
}

int main() {
  int* out;
  cudaMallocManaged(&out, 64 * sizeof(int));
  results<<<1, 64>>>(out);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  for (int i = 0; i < 20; ++i) printf("%d%c", out[i], i == 19 ? '\n' : ' ');
}
