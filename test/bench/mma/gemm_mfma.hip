// The GEMM of gemm.cu written for MFMA: the same blocks and slices, with each of four waves taking 64x64 results.
// Shared memory is read 16 bytes at a time, and swizzled so that no two lanes meet in a bank.
#include <hip/hip_runtime.h>

#include <cstdint>

constexpr int kTile = 128, kSlice = 32;
using Halves = _Float16 __attribute__((ext_vector_type(8)));
using Sums = float __attribute__((ext_vector_type(4)));

__device__ __forceinline__ Sums multiplyAdd(Halves row, Halves column, Sums sums) {
#ifdef __gfx950__
  return __builtin_amdgcn_mfma_f32_16x16x32_f16(row, column, sums, 0, 0, 0);
#else
  sums = __builtin_amdgcn_mfma_f32_16x16x16f16(row.lo, column.lo, sums, 0, 0, 0);
  return __builtin_amdgcn_mfma_f32_16x16x16f16(row.hi, column.hi, sums, 0, 0, 0);
#endif
}

extern "C" __global__ void __launch_bounds__(256, 2)
    gemm(const uint16_t* a, const uint16_t* b, float* c, int n, int k) {
  __shared__ Halves sliceA[kTile][4], sliceB[kTile][4];
  const int lane = threadIdx.x % 64, top = threadIdx.x / 128 * 64, left = threadIdx.x / 64 % 2 * 64;
  const int copyRow = threadIdx.x / 4, copyChunk = threadIdx.x % 4 ^ copyRow / 2 % 4, chunk = lane / 16 ^ lane / 2 % 4;
  a += (blockIdx.y * kTile + copyRow) * k + threadIdx.x % 4 * 8;
  b += (blockIdx.x * kTile + copyRow) * k + threadIdx.x % 4 * 8;
  Sums sums[4][4] = {};
#pragma unroll 1
  for (int start = 0; start < k; start += kSlice) {
#pragma unroll
    for (int row = 0; row < kTile; row += 64) {
      sliceA[copyRow + row][copyChunk] = *(const Halves*)&a[row * k + start];
      sliceB[copyRow + row][copyChunk] = *(const Halves*)&b[row * k + start];
    }
    __syncthreads();
#pragma unroll
    for (int i = 0; i < 4; ++i)
#pragma unroll
      for (int j = 0; j < 4; ++j)
        sums[i][j] =
            multiplyAdd(sliceA[top + 16 * i + lane % 16][chunk], sliceB[left + 16 * j + lane % 16][chunk], sums[i][j]);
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
