// The GEMM of gemm.cu written for MFMA: the same blocks and slices, with each of four waves taking 64x64 results.
#include <hip/hip_runtime.h>

#include <cstdint>

constexpr int kTile = 128, kSlice = 32, kPitch = kSlice + 8;
using Halves = _Float16 __attribute__((ext_vector_type(4)));
using Sums = float __attribute__((ext_vector_type(4)));

extern "C" __global__ void __launch_bounds__(256, MIN_BLOCKS)
    gemm(const uint16_t* a, const uint16_t* b, float* c, int n, int k) {
  __shared__ __align__(16) uint16_t sliceA[kTile][kPitch], sliceB[kTile][kPitch];
  const int lane = threadIdx.x % 64, top = threadIdx.x / 128 * 64, left = threadIdx.x / 64 % 2 * 64;
  const int copyRow = threadIdx.x / 4, copyColumn = threadIdx.x % 4 * 8;
  a += (blockIdx.y * kTile + copyRow) * k + copyColumn;
  b += (blockIdx.x * kTile + copyRow) * k + copyColumn;
  Sums sums[4][4] = {};
#pragma unroll 1
  for (int start = 0; start < k; start += kSlice) {
#pragma unroll
    for (int row = 0; row < kTile; row += 64) {
      *(uint4*)&sliceA[copyRow + row][copyColumn] = *(const uint4*)&a[row * k + start];
      *(uint4*)&sliceB[copyRow + row][copyColumn] = *(const uint4*)&b[row * k + start];
    }
    __syncthreads();
#pragma unroll
    for (int depth = 0; depth < kSlice; depth += 16) {
      Halves rows[4], columns[4];
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        rows[i] = *(const Halves*)&sliceA[top + 16 * i + lane % 16][depth + lane / 16 * 4];
        columns[i] = *(const Halves*)&sliceB[left + 16 * i + lane % 16][depth + lane / 16 * 4];
      }
#pragma unroll
      for (int i = 0; i < 4; ++i)
#pragma unroll
        for (int j = 0; j < 4; ++j)
          sums[i][j] = __builtin_amdgcn_mfma_f32_16x16x16f16(rows[i], columns[j], sums[i][j], 0, 0, 0);
    }
    __syncthreads();
  }
  c += (blockIdx.y * kTile + top + lane / 16 * 4) * n + blockIdx.x * kTile + left + lane % 16;
#pragma unroll
  for (int i = 0; i < 4; ++i)
#pragma unroll
    for (int j = 0; j < 4; ++j)
#pragma unroll
      for (int e = 0; e < 4; ++e) c[(16 * i + e) * n + 16 * j] = sums[i][j][e];
}
