// CUB searches and sorts bfloat16, and searches a type whose limits the program gives.
#include <cstdio>
#include <cub/cub.cuh>
#include <cuda/std/limits>
#include <cuda_bf16.h>

struct Fixed {
  int value;
  __host__ __device__ bool operator<(const Fixed& other) const { return value < other.value; }
  __host__ __device__ bool operator>(const Fixed& other) const { return value > other.value; }
};
template <> class cuda::std::numeric_limits<Fixed> {
 public:
  static constexpr bool is_specialized = true;
  __host__ __device__ static constexpr Fixed max() { return {1000}; }
  __host__ __device__ static constexpr Fixed lowest() { return {-1000}; }
};

template <class T> T* managed(int count) { T* memory; cudaMallocManaged(&memory, count * sizeof(T)); return memory; }
#define RUN(function, ...) { size_t bytes = 0; function(nullptr, bytes, __VA_ARGS__); \
  function(managed<char>(bytes + 1), bytes, __VA_ARGS__); cudaDeviceSynchronize(); }

int main() {
  auto *in = managed<__nv_bfloat16>(6), *out = managed<__nv_bfloat16>(6);
  auto* found = managed<cub::KeyValuePair<int, __nv_bfloat16>>(2);
  auto *fixed = managed<Fixed>(3), *best = managed<Fixed>(1);
  int* offsets = managed<int>(3);
  const float values[] = {-4, -1.5f, -3, 7, 2, 5};
  for (int i = 0; i < 6; ++i) in[i] = values[i];
  for (int i = 0; i < 3; ++i) offsets[i] = 3 * i, fixed[i].value = -5 - i;
  RUN(cub::DeviceReduce::Max, in, out, 3);
  RUN(cub::DeviceReduce::Min, in + 3, out + 1, 3);
  RUN(cub::DeviceSegmentedReduce::Max, in, out + 2, 2, offsets, offsets + 1);
  printf("%g %g %g %g\n", float(out[0]), float(out[1]), float(out[2]), float(out[3]));
  RUN(cub::DeviceSegmentedReduce::ArgMax, in, found, 2, offsets, offsets + 1);
  printf("%d %g %d %g\n", found[0].key, float(found[0].value), found[1].key, float(found[1].value));
  RUN(cub::DeviceRadixSort::SortKeys, in, out, 6);
  for (int i = 0; i < 6; ++i) printf("%g ", float(out[i]));
  RUN(cub::DeviceReduce::Max, fixed, best, 3);
  printf("%d\n", best->value);
  using Traits = cub::Traits<__nv_bfloat16>;
  printf("%zu %x %x\n", sizeof(Traits::UnsignedBits), unsigned(Traits::TwiddleIn(0xbf80)), unsigned(Traits::TwiddleOut(0xbf80)));
  printf("%g %g\n", float(cub::NumericTraits<__nv_bfloat16>::Max()), float(Traits::Lowest()));
}
