// Totals whose type is neither the input's nor the output's, bins of several channels, and segments sorted by their
// keys' upper bits.
#include <thrust/execution_policy.h>
#include <thrust/inner_product.h>
#include <thrust/reduce.h>

#include <cstdio>
#include <cub/cub.cuh>

template <class T, class Make>
T* made(int count, Make make) {
  T* values;
  cudaMallocManaged(&values, count * sizeof(T));
  for (int i = 0; i < count; ++i) values[i] = make(i);
  return values;
}

int main() {
  float* halves = made<float>(8, [](int) { return 0.5f; });
  int* large = made<int>(8, [](int) { return 1 << 30; });
  int* offsets = made<int>(3, [](int i) { return 4 * i; });
  int* out = made<int>(8, [](int) { return 0; });
  void* scratch;
  size_t size = 1 << 20;
  cudaMalloc(&scratch, size);

  printf("reduce %lld, inner product %lld\n", thrust::reduce(thrust::device, large, large + 8, 0LL, thrust::plus<>()),
         thrust::inner_product(thrust::device, large, large + 8, large, 0LL, thrust::plus<>(), thrust::bit_or<>()));
  cub::DeviceSegmentedReduce::Sum(scratch, size, halves, out, 2, offsets, offsets + 1);
  cudaDeviceSynchronize();
  printf("segments %d %d\n", out[0], out[1]);
  cub::DeviceScan::ExclusiveScan(scratch, size, halves, thrust::plus<>(), 0, 8);
  cudaDeviceSynchronize();
  printf("scan in place %g\n", halves[7]);

  unsigned char* pixels = made<unsigned char>(12, [](int i) { return 20 * i; });
  int *histograms[] = {out, out + 3}, levels[] = {4, 5}, lower[] = {0, 10}, upper[] = {161, 250};
  cub::DeviceHistogram::MultiHistogramEven<3, 2>(scratch, size, pixels, histograms, levels, lower, upper, 4);
  cudaDeviceSynchronize();
  printf("bins %d %d %d, %d %d %d %d\n", out[0], out[1], out[2], out[3], out[4], out[5], out[6]);

  unsigned* keys = made<unsigned>(8, [](int i) { return (i * 3u % 4) << 30 | i; });
  unsigned* sorted = made<unsigned>(8, [](int) { return 0; });
  cub::DeviceSegmentedRadixSort::SortKeys(scratch, size, keys, sorted, 8, 2, offsets, offsets + 1, 16, 32);
  cudaDeviceSynchronize();
  for (int i = 0; i < 8; ++i) printf("%u%c", sorted[i] & 7, i < 7 ? ' ' : '\n');
}
