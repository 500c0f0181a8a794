// Generic code whose only vectors are the complex types.
#include <cstdio>
#include <cuComplex.h>

template <class Complex>
__device__ void fromReal(float real) {
  Complex value{real};
  Complex zero = {0};
  printf("%g %g %g %g\n", value.x, value.y, zero.x, zero.y);
}

__global__ void run(float real) {
  fromReal<cuFloatComplex>(real);
  fromReal<cuDoubleComplex>(real);
  const auto [re, im] = make_cuFloatComplex(real, -real);
  printf("%g %g\n", re, im);
}

int main() {
  run<<<1, 1>>>(2);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
