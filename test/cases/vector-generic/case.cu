// Code that treats a vector as an aggregate without naming its type: lone initialisers and structured bindings.
#include <cstdio>
#include <cuComplex.h>

struct Particle {
  float4 position;
  int age;
};

struct Splat {
  float x, y;
  __device__ Splat(float both = -1) : x(both), y(both) {}
};

template <int kBytes> struct Packet;
template <> struct Packet<4> { using Type = float; };
template <> struct Packet<8> { using Type = float2; };

__device__ void print(float value) { printf("%g\n", value); }
template <class Pair> __device__ void print(const Pair& pair) { printf("%g %g\n", pair.x, pair.y); }

template <class T>
__device__ void initialize(float seed) {
  T zero = {0}, other = T{seed};
  const T first{seed * 2};
  T copy{first};
  T rows[2] = {3};
  print(zero), print(other), print(first), print(copy), print(rows[0]), print(rows[1]);
}

template <int kBytes>
__device__ void load(float seed) {
  using Vector = typename Packet<kBytes>::Type;
  Vector value = {seed};
  print(value);
}

__global__ void run(float seed) {
  initialize<float>(seed);
  initialize<float4>(seed);
  initialize<Splat>(seed);
  load<4>(seed);
  load<8>(seed);

  cuFloatComplex one{1.f}, scaled = {seed};
  cuDoubleComplex zero = {0};
  Particle particle = {0};
  print(one), print(scaled), print(zero), print(particle.position);

  int3 cell = make_int3(1, 2, 3);
  auto [x, y, z] = cell;
  auto& [first, second, third] = cell;
  second = x + z;
  const auto [low, high] = make_float2(seed, -seed);
  printf("%d %d %d %g %g\n", y, cell.y, first + third, low, high);
}

int main() {
  run<<<1, 1>>>(0.5f);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
