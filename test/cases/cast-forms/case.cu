// Conversions of floats to integers, written and implied, in templates and macros, with values out of range.
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cuda_fp16.h>
#include <initializer_list>
#define AS(Type, value) ((Type)(value))
#define STORE(place, value) place = value
struct Results {
  uint8_t bytes[7];
  uint16_t words[2];
  int ints[4];
  long long longs[3];
  unsigned long long unsignedLongs[2];
  uchar2 pair;
  float real;
  half small;
};
template <class To, class From> __device__ To written(From value) { return static_cast<To>(value); }
template <class To, class From> __device__ To returned(From value) { return value; }
template <class To> __device__ void assigned(To* place, float value) { *place = value; }
template <class To> __device__ To declared(float value) { const To result = value * 2; return result; }
template <class T> __device__ T least(int count) {
  T best = INFINITY;
  for (int i = 0; i < count; ++i) best = min(best, T(7 - i));
  return best;
}
__device__ int whole(float value) { return value; }

__global__ void convert(float f, double d, int count, Results* r) {
  r->bytes[0] = f;
  r->bytes[1] = written<uint8_t>(d);
  r->bytes[2] = returned<uint8_t>(f);
  assigned(&r->bytes[3], f);
  r->bytes[4] = declared<uint8_t>(f);
  r->bytes[5] += f;
  STORE(r->bytes[6], f);
  r->words[0] = AS(uint16_t, f);
  r->words[1] = uint16_t(d);
  r->ints[0] = f;
  r->ints[1] = d;
  r->ints[2] = least<int>(count);
  r->ints[3] = whole(-FLT_MAX);
  r->longs[0] = written<long long>(f);
  r->longs[1] = returned<long long>(d);
  r->longs[2] = AS(long long, count) + written<long long>(count);
  r->unsignedLongs[0] = f;
  assigned(&r->unsignedLongs[1], -f);
  r->pair = make_uchar2(f, -f);
  assigned(&r->real, declared<float>(1.25f) + written<float>(0.5) + least<float>(count));
  assigned(&r->small, returned<half>(1.5f));
}
int main() {
  Results* r;
  cudaMallocManaged(&r, sizeof *r);
  for (double value : {17.9, -3.5, 300.5, 70000.5, 3e9, -3e9, 1e20, -1e20, double(NAN)}) {
    r->bytes[5] = 2;
    convert<<<1, 1>>>(value, value, 2, r);
    cudaDeviceSynchronize();
    for (int each : r->bytes) printf("%x ", each);
    for (int each : r->words) printf("%x ", each);
    for (int each : r->ints) printf("%x ", each);
    for (long long each : r->longs) printf("%llx ", each);
    for (long long each : r->unsignedLongs) printf("%llx ", each);
    printf("%x %x %g %g\n", r->pair.x, r->pair.y, r->real, __half2float(r->small));
  }
}
