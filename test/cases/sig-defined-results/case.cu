// Results that CUDA defines and HIP gives otherwise.
#include <cuda/std/bit>

#include <cmath>
#include <cstdio>

#define SIZE_OF_RESULT sizeof(cbrt(2.0F))

template <class... Values>
__device__ int say(const char* format, Values... values) {
  return printf(format, values...);
}

__global__ void show(float huge, unsigned bits) {
  const int printed = printf("%d %d\n", 1, 2);
  printf("%d\n", printed + 10 * say("%s\n", "one"));
  printf("%g %g\n", __fdividef(huge, huge), __fdividef(huge, huge / 2));
  printf("%x %x %d\n", cuda::std::rotl(bits, 36), cuda::std::rotr(bits, -8), cuda::std::countl_one(bits));
}

int main() {
  show<<<1, 1>>>(0x1p127F, 0xe0000012);
  cudaDeviceSynchronize();
  int pageable;
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, &pageable);
  std::printf("%d %zu\n", attributes.hostPointer == &pageable, SIZE_OF_RESULT);
}
