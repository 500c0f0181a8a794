// Draws from cuRAND's device generators. random.txt was printed by cuRAND 13.0's own code, compiled for the host:
//   g++ -x c++ -DON_HOST -I CUDA/include random.cu
#ifdef ON_HOST
#define QUALIFIERS static inline
#define DEVICE
#else
#define DEVICE __device__
#endif

#include <cuda_runtime.h>
#include <curand_kernel.h>

#include <cstdio>

template <class State>
DEVICE void draw(const char* name, unsigned long long seed, int subsequence, int offset) {
  State state;
  curand_init(seed, subsequence, offset, &state);
  printf("%s %08x", name, curand(&state));
  unsigned long long sum = 0;
  for (int i = 0; i < 2000; ++i) sum = sum * 31 + (unsigned long long)(curand_uniform(&state) * 0x1p40f);
  printf(" %llx", sum);
  printf(" %.17g", curand_uniform_double(&state));
  for (int i = 0; i < 3; ++i) printf(" %.3f", curand_normal(&state));
  for (int i = 0; i < 3; ++i) printf(" %.5f", curand_normal_double(&state));
  skipahead(1000, &state);
  skipahead_sequence(3, &state);
  printf(" %.2f", curand_log_normal2(&state, 0.5f, 0.25f).y);
  printf(" %08x\n", curand(&state));
}

DEVICE void drawAll() {
  draw<curandState>("xorwow", 0, 0, 0);
  draw<curandStateXORWOW_t>("xorwow", 1234, 77, 5);
  draw<curandState_t>("xorwow", 0xfedcba9876543210, 1000003, 70001);
  draw<curandStatePhilox4_32_10_t>("philox", 0, 0, 0);
  draw<curandStatePhilox4_32_10_t>("philox", 0xfedcba9876543210, 1000003, 70001);
  curandStatePhilox4_32_10_t state;
  curand_init(42, 7, 2, &state);
  const float4 floats = curand_uniform4(&state);
  const auto doubles = curand_uniform4_double(&state);
  const float4 normals = curand_normal4(&state);
  printf("%.9g %.9g %.17g %.17g %.3f %.3f\n", floats.x, floats.w, doubles.y, doubles.z, normals.x, normals.w);
}

#ifdef ON_HOST
int main() { drawAll(); }
#else
__global__ void run() { drawAll(); }

int main() {
  run<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
#endif
