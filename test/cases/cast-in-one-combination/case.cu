// A conversion that is out of range in one late combination of types that have each been seen before.
#include <cstdio>
#include <cstdint>
template <class To, class From> __device__ To convert(From x) { return static_cast<To>(x); }
template <class To, class From> __global__ void castKernel(const From* in, To* out, int n) {
  int i = threadIdx.x;
  if (i < n) out[i] = convert<To>(in[i]);
}
template <class To, class From> void test(const char* name, From a, From b) {
  From* in; To* out; cudaMallocManaged(&in, 2 * sizeof(From)); cudaMallocManaged(&out, 2 * sizeof(To));
  in[0] = a; in[1] = b;
  castKernel<<<1, 32>>>(in, out, 2); cudaDeviceSynchronize();
  printf("%s %.0f %.0f\n", name, (double)out[0], (double)out[1]);
  cudaFree(in); cudaFree(out);
}
#define T(To, From, a, b) test<To, From>(#From "->" #To, a, b)
int main() {
  T(float, float, 1, 2); T(double, float, 1, 2); T(float, double, 1, 2); T(double, double, 1, 2);
  T(float, int, 1, 2); T(int, int, 1, 2); T(int64_t, int, 1, 2); T(uint8_t, int, 1, 2);
  T(uint64_t, int, 1, 2); T(int, int64_t, 1, 2); T(float, uint64_t, 1, 2); T(int, uint8_t, 1, 2);
  T(uint64_t, float, -5.f, 1e30f);
}
