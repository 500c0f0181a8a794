// Products of a header's kernel and of wmma, in a unit whose waves are all whole. All sums are exact.
#include <mma.h>

#include <cstdio>

#include "tiles.cuh"

__global__ void fragments(float* out, int rounds) {
  using namespace nvcuda::wmma;
  __shared__ __align__(32) uint32_t words[4][128];
  for (int i = 0; i < 4; ++i) words[i][threadIdx.x] = Halves::word(i);
  __syncthreads();
  fragment<accumulator, 16, 16, 16, float> sums;
  fill_fragment(sums, 1);
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int step = 0; step < 3; ++step) {
      fragment<matrix_a, 16, 16, 16, half, row_major> left;
      fragment<matrix_b, 16, 16, 16, half, col_major> right;
      load_matrix_sync(left, reinterpret_cast<half*>(words[(threadIdx.x / 32 + step) % 4]), 16);
      load_matrix_sync(right, reinterpret_cast<half*>(words[(round + step) % 4]), 16);
      mma_sync(sums, left, right, sums);
    }
    for (float& sum : sums.x) sum -= round;
  }
  store_matrix_sync(out + threadIdx.x / 32 * 256, sums, 16, mem_row_major);
}

void show(const char* name, float* out) {
  cudaDeviceSynchronize();
  uint32_t hash = 0;
  for (int i = 0; i < 1024; ++i) hash = hash * 31 + static_cast<int>(out[i]);
  std::printf("%s %08x\n", name, hash);
  cudaMemset(out, 0, 1024 * sizeof(float));
}

int main() {
  float* out;
  cudaMallocManaged(&out, 1024 * sizeof(float));
  cudaMemset(out, 0, 1024 * sizeof(float));
  launchRows<Halves, 4>(out, 3);
  show("halves", out);
  launchRows<Bytes, 2>(out, 2);
  show("bytes", out);
  fragments<<<1, 128>>>(out, 3);
  show("fragments", out);
}
