// The GEMM of gemm.cu written for gfx12's WMMA: the same blocks and slices, with each of eight waves taking 64x32
// results.
#include <hip/hip_runtime.h>

#include <cstdint>

constexpr int kTile = 128, kSlice = 32;
using Halves = _Float16 __attribute__((ext_vector_type(8)));
using Sums = float __attribute__((ext_vector_type(8)));

extern "C" __global__ void __launch_bounds__(256, 2)
    gemm(const uint16_t* a, const uint16_t* b, float* c, int n, int k) {
  __shared__ Halves sliceA[kTile][5], sliceB[kTile][5];
  const int lane = threadIdx.x % 32, top = threadIdx.x / 128 * 64, left = threadIdx.x / 32 % 4 * 32;
  const int copyRow = threadIdx.x / 4, copyChunk = threadIdx.x % 4;
  a += (blockIdx.y * kTile + copyRow) * k + copyChunk * 8;
  b += (blockIdx.x * kTile + copyRow) * k + copyChunk * 8;
  Sums sums[4][2] = {};
#pragma unroll 1
  for (int start = 0; start < k; start += kSlice) {
#pragma unroll
    for (int row = 0; row < kTile; row += 64) {
      sliceA[copyRow + row][copyChunk] = *(const Halves*)&a[row * k + start];
      sliceB[copyRow + row][copyChunk] = *(const Halves*)&b[row * k + start];
    }
    __syncthreads();
#pragma unroll
    for (int chunk = 0; chunk < 4; chunk += 2)
#pragma unroll
      for (int i = 0; i < 4; ++i)
#pragma unroll
        for (int j = 0; j < 2; ++j)
          sums[i][j] = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(
              sliceA[top + 16 * i + lane % 16][chunk + lane / 16], sliceB[left + 16 * j + lane % 16][chunk + lane / 16],
              sums[i][j]);
    __syncthreads();
  }
  c += (blockIdx.y * kTile + top + lane / 16 * 8) * n + blockIdx.x * kTile + left + lane % 16;
#pragma unroll
  for (int i = 0; i < 4; ++i)
#pragma unroll
    for (int j = 0; j < 2; ++j)
#pragma unroll
      for (int e = 0; e < 8; ++e) c[(16 * i + e) * n + 16 * j] = sums[i][j][e];
}
