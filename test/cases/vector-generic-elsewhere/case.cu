// Lone initialisers of vectors whose type another file names.
#include <cstdio>

#include "generic.cuh"
#include "types.h"

template <class Pair>
__host__ __device__ void print(const Pair& pair) { printf("%g %g\n", double(pair.x), double(pair.y)); }

struct Light {
  __device__ Light() : color{6}, spot{7.f} {}
  Color color;
  float2 spot;
};

__global__ void run(float seed) {
  print(like(make_float4(9, 9, 9, 9), seed));
  for (int which = 0; which < 3; ++which) print(fromMacros<Point>(which));
  print(fromTraits<Traits<2>>(seed));
  const Accumulator<Color> accumulator(seed);
  print(accumulator.sum), print(accumulator.step);

  using Local = float2;
  Color red{1.f};
  Position at = {seed};
  PAIR wide{4};
  geometry::Cell cell{5};
  Traits<2>::Type member{seed};
  Local local{8.f}, *none{nullptr};
  print(red), print(at), print(wide), print(cell), print(member), print(local);
  print(Light().color), print(Light().spot);
  printf("%d %d\n", others<float*, short>(), none == nullptr);
}

int main() {
  print(onHost<Point>(2));
  print(Color{3});
  fflush(stdout);
  run<<<1, 1>>>(1.5f);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
