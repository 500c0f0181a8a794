// C = A * transpose(B) on halves, as tensor-core kernels are usually written. A block of 256 threads computes 128x128
// results from slices of 32 along K; each of its eight warps takes 64x32 of them.
#include <cstdint>

constexpr int kTile = 128, kSlice = 32, kPitch = kSlice + 8;

__device__ void loadMatrices(uint32_t (&r)[4], const uint16_t* row) {
  const uint32_t address = __cvta_generic_to_shared(row);
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
               : "r"(address));
}

__device__ void multiply(float (&c)[4], const uint32_t (&a)[4], uint32_t b0, uint32_t b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
               : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

extern "C" __global__ void __launch_bounds__(256, 2)
    gemm(const uint16_t* a, const uint16_t* b, float* c, int n, int k) {
  __shared__ __align__(16) uint16_t sliceA[kTile][kPitch], sliceB[kTile][kPitch];
  const int lane = threadIdx.x % 32, top = threadIdx.x / 128 * 64, left = threadIdx.x / 32 % 4 * 32;
  const int copyRow = threadIdx.x / 4, copyColumn = threadIdx.x % 4 * 8;
  a += (blockIdx.y * kTile + copyRow) * k + copyColumn;
  b += (blockIdx.x * kTile + copyRow) * k + copyColumn;
  float sums[4][4][4] = {};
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
      uint32_t rows[4][4], columns[2][4];
#pragma unroll
      for (int i = 0; i < 4; ++i) loadMatrices(rows[i], &sliceA[top + 16 * i + lane % 16][depth + lane / 16 * 8]);
#pragma unroll
      for (int j = 0; j < 2; ++j) loadMatrices(columns[j], &sliceB[left + 16 * j + lane % 16][depth + lane / 16 * 8]);
#pragma unroll
      for (int i = 0; i < 4; ++i)
#pragma unroll
        for (int j = 0; j < 4; ++j) multiply(sums[i][j], rows[i], columns[j / 2][j % 2], columns[j / 2][j % 2 + 2]);
    }
    __syncthreads();
  }
  c += (blockIdx.y * kTile + top + lane / 4) * n + blockIdx.x * kTile + left + lane % 4 * 2;
#pragma unroll
  for (int i = 0; i < 4; ++i)
#pragma unroll
    for (int j = 0; j < 4; ++j)
#pragma unroll
      for (int e = 0; e < 4; ++e) c[(16 * i + e / 2 * 8) * n + 8 * j + e % 2] = sums[i][j][e];
}

void launch(const uint16_t* a, const uint16_t* b, float* c, int m, int n, int k) {
  gemm<<<dim3(n / kTile, m / kTile), 256>>>(a, b, c, n, k);
}
