// Casts and assignments of half and bfloat16, from and to every arithmetic type, on the device and on the host.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>
#include <cstdio>
#include <cstring>

struct Digest {
  unsigned long long sum = 0;

  template <class Value>
  __host__ __device__ void add(Value value) {
    unsigned long long bits = 0;
    memcpy(&bits, &value, sizeof(value));
    sum = (sum ^ bits) * 0x100000001b3 + (sum >> 29);
  }
};

// Values at, just under and just over the ties between two results, at every magnitude.
template <class Small, class Number>
__host__ __device__ unsigned long long from(int fractionBits) {
  Digest digest;
#pragma unroll 1
  for (int step = 6 * (fractionBits + 1); step < 6 * 64; ++step) {
    const int top = step / 6, odd = step % 2, offset = step % 3 - 1;
    const unsigned long long bits = (1ull << top) + ((1ull + 2 * odd) << (top - fractionBits - 1)) + offset;
    digest.add(static_cast<Small>(static_cast<Number>(bits)));
    Small assigned;
    assigned = static_cast<Number>(0 - bits);
    digest.add(assigned);
  }
  return digest.sum;
}

template <class Small, class Target>
__host__ __device__ unsigned long long to(float infinity) {
  Digest digest;
#pragma unroll 1
  for (float value = 0.3f; value < 1e21f; value *= 1.7f) {
    digest.add(static_cast<Target>(Small(value)));
    digest.add(static_cast<Target>(Small(-value)));
  }
  digest.add(static_cast<Target>(Small(infinity)));
  digest.add(static_cast<Target>(Small(-infinity)));
  return digest.sum;
}

template <class Small, class Other>
__host__ __device__ void show(const char* name, int fractionBits, float infinity) {
  printf("%s from: %llx %llx %llx %llx %llx %llx\n", name, from<Small, short>(fractionBits),
         from<Small, int>(fractionBits), from<Small, unsigned>(fractionBits), from<Small, long long>(fractionBits),
         from<Small, unsigned long long>(fractionBits), from<Small, double>(fractionBits));
  printf("%s to narrow: %llx %llx %llx %llx\n", name, to<Small, signed char>(infinity),
         to<Small, unsigned char>(infinity), to<Small, short>(infinity), to<Small, unsigned short>(infinity));
  printf("%s to wide: %llx %llx %llx %llx %llx\n", name, to<Small, int>(infinity), to<Small, unsigned>(infinity),
         to<Small, long>(infinity), to<Small, unsigned long long>(infinity), to<Small, Other>(infinity));
}

// nvcc accepts these only in device code.
template <class Small, class Pair>
__device__ void assignBraces() {
  const Small low = 1001l, high = sizeof(Pair);
  Pair pair;
  pair = {low, high};
  printf("braces: %g %g", double(float(pair.x)), double(float(pair.y)));
  pair = {pair.y, pair.x};
  printf(", %g %g\n", double(float(pair.x)), double(float(pair.y)));
}

__host__ __device__ void showBoth(float infinity) {
  show<__half, __nv_bfloat16>("half", 10, infinity);
  show<__nv_bfloat16, __half>("bfloat16", 7, infinity);
}

__global__ void onDevice(float infinity) {
  showBoth(infinity);
  assignBraces<__half, __half2>();
  assignBraces<__nv_bfloat16, __nv_bfloat162>();
}

int main() {
  onDevice<<<1, 1>>>(INFINITY);
  cudaDeviceSynchronize();
  showBoth(INFINITY);
}
