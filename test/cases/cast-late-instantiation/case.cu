// Only the last of many instantiations converts a float that is out of range.
#include <cstdio>
#include <cuda_runtime.h>

template <class T, int Copies>
struct Traits {
  using Type = T;
};

template <class Traits>
__global__ void narrow(const float* in, long long* out) {
  *out = static_cast<typename Traits::Type>(*in);
}

template <int... Copies>
void floats(const float* in, long long* out) {
  ((narrow<Traits<float, Copies>><<<1, 1>>>(in, out)), ...);
}

void byte(const float* in, long long* out);

int main() {
  float* in;
  long long* out;
  cudaMallocManaged(&in, sizeof(float));
  cudaMallocManaged(&out, sizeof(long long));
  *in = -3;
  floats<1, 2, 3, 4, 5, 6, 7, 8, 9, 10>(in, out);
  cudaDeviceSynchronize();
  printf("%lld\n", *out);
  byte(in, out);
  cudaDeviceSynchronize();
  printf("%lld\n", *out);
}

template <class T>
void later(const float* in, long long* out) {
  const dim3 block(sizeof(T));
  narrow<Traits<T, 1>><<<1, block>>>(in, out);
}
void byte(const float* in, long long* out) { later<unsigned char>(in, out); }
