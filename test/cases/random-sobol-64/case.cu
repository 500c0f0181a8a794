// curand gives 64 bits for a 64-bit Sobol state.
#include <cstdio>
#include <curand_kernel.h>

__global__ void draw(unsigned long long* directions, unsigned long long* out) {
  curandStateSobol64 plain;
  curandStateScrambledSobol64 scrambled;
  curand_init(directions, 5, &plain);
  curand_init(directions, 0x123456789abcdefULL, 5, &scrambled);
  for (int i = 0; i < 2; ++i) out[i] = curand(&plain), out[2 + i] = curand(&scrambled);
}

int main() {
  unsigned long long* memory;
  cudaMallocManaged(&memory, 68 * sizeof *memory);
  for (int bit = 0; bit < 64; ++bit) memory[bit] = 1ULL << (63 - bit);
  draw<<<1, 1>>>(memory, memory + 64);
  cudaDeviceSynchronize();
  for (int i = 0; i < 4; ++i) printf("%016llx\n", memory[64 + i]);
}
