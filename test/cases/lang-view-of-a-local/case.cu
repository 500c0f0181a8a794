// Functions that return a view of one of their locals, which nvcc keeps alive for the caller.
#include <cstdio>

template <class T, int kSize>
struct Array {
  T items[kSize];
};

template <class T, int kSize>
struct View {
  T* first;
};

template <class To, class From, int kSize>
inline __device__ auto converted(const Array<From, kSize>& values) {
  Array<To, kSize> result;
#pragma unroll
  for (int i = 0; i < kSize; ++i) result.items[i] = static_cast<To>(values.items[i]);
  return View<To, kSize>{reinterpret_cast<To*>(&result)};
}

template <int kSize>
__global__ void sum(int* out, int rounds) {
  Array<float, kSize> values;
#pragma unroll
  for (int i = 0; i < kSize; ++i) values.items[i] = threadIdx.x + 1.5f * i;
  int total = 0;
  for (int round = 0; round < rounds; ++round) {
    values.items[0] += round;
    const auto view = converted<short>(values);
#pragma unroll
    for (int i = 0; i < kSize; ++i) total += view.first[i] * (i + 1);
  }
  out[threadIdx.x] = total;
}

int main() {
  int* out;
  cudaMallocManaged(&out, 4 * sizeof(int));
  sum<4><<<1, 2>>>(out, 3);
  sum<96><<<1, 2>>>(out + 2, 3);
  cudaDeviceSynchronize();
  std::printf("%d %d %d %d\n", out[0], out[1], out[2], out[3]);
}
