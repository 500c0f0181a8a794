// A quotient by zero that is computed and then not used. Clang would take the divisor for no zero, and drop the test.
#include <cstdio>
#include <initializer_list>

template <class Integer>
__device__ Integer quotient(Integer top, Integer bottom) {
  return top / bottom;
}

__device__ int choose(bool first, int one, int other) { return first ? one : other; }

__global__ void means(const int* sums, const int* counts, int* out) {
  const int lane = threadIdx.x, sum = sums[lane], count = counts[lane];
  const int mean = sum / count;
  out[lane] = choose(count == 0, -1, mean);
}

__global__ void wraps(const int* sums, const int* counts, int* out) {
  const unsigned lane = threadIdx.x, period = counts[lane];
  const unsigned place = sums[lane] % period;
  out[lane] = period ? place : 99;
}

__global__ void wide(const int* sums, const int* counts, int* out) {
  const long long count = counts[threadIdx.x];
  const long long mean = quotient<long long>(sums[threadIdx.x], count);
  out[threadIdx.x] = choose(!count, -2, mean);
}

int main() {
  int* data;
  cudaMallocManaged(&data, 12 * sizeof(int));
  const int given[8] = {70, 80, 90, 0, 7, 0, 4, 0};
  for (int index = 0; index < 8; ++index) data[index] = given[index];
  for (auto* kernel : {means, wraps, wide}) {
    kernel<<<1, 4>>>(data, data + 4, data + 8);
    cudaDeviceSynchronize();
    printf("%d %d %d %d\n", data[8], data[9], data[10], data[11]);
  }
}
