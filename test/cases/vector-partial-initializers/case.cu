// The vector types are aggregates: elements that an initialiser leaves out are zero.
#include <cstdio>
#include <cuda_runtime.h>

#define LAST_TWO 8, 9
#define ACCUMULATOR(name) float4 name = {0}

typedef int3 Cell;

namespace geometry {
struct Splat {
  float x, y;
  __host__ __device__ Splat(float both) : x(both), y(both) {}
};
}  // namespace geometry

__constant__ float2 points[] = {1, 2, 3, -4, 5};
__constant__ uint4 table[2][2] = {{{1}, {2, 3}}, {{4, 5, 6, 7}}};

__host__ __device__ void print(float4 v) { printf("%g %g %g %g\n", v.x, v.y, v.z, v.w); }
__host__ __device__ auto origin() -> float4 { return {}; }

template <class... Values>
__host__ __device__ float4 from(Values... values) { return float4{values...}; }

__host__ __device__ void initialize(float scalar, float4 fallback = {7}) {
  float4 zero = {0}, first{1.f}, plain = origin(), two = {1, -2,};
  const float4 fromScalar{scalar}, copy{first}, mixed = {scalar, two.y};
  float4 named = {.x = 1, .z = scalar};
  float4 rows[2][3] = {0}, some[3] = {{0.f}, {scalar}, first};
  ACCUMULATOR(sum);
  const float4 all[] = {zero, first, plain, two, fromScalar, copy, mixed, named, rows[1][2], some[1], some[2], sum,
                        float4{5}, (float4){6}, fallback, from(1.f, 2.f), float4{scalar, LAST_TWO}};
  for (const float4& each : all) print(each);

  Cell cell{4};
  using Value = double2;
  Value value = {scalar};
  {
    using Value = geometry::Splat;
    Value splat{3.f};
    printf("%d %d %d %g %g %g\n", cell.x, cell.y, cell.z, value.x, value.y, splat.y);
  }
}

__global__ void run(float scalar) {
  initialize(scalar);
  printf("%d %g %g %g\n", int(sizeof points / sizeof points[0]), points[1].y, points[2].x, points[2].y);
  printf("%u %u %u %u\n", table[0][0].y, table[0][1].y, table[1][0].w, table[1][1].x);
}

int main() {
  initialize(0.25f);
  fflush(stdout);
  run<<<1, 1>>>(0.5f);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
