// Device variables of every kind of type start with the value that the source gives them.
#include "expect.h"

using Pair = float __attribute__((ext_vector_type(2)));

struct Mixed {
  char letter;
  double wide;
  float narrow;
  bool flag;
};

__device__ float halve(float value) { return value / 2; }

__device__ float scale = 1.5f;
__device__ float negativeZero = -0.f;
__constant__ double tiny = -0x1p-1030;
__managed__ float shared = 2.25f;
__device__ _Float16 small = 0.75;
__device__ __int128 huge = __int128{3} << 100;
__device__ Pair alike = {0.5f, 0.5f};
__device__ Pair unlike = {0.5f, -4.f};
__device__ float4 quad = {1.f, 2.5f, 3.f, 4.f};
__device__ Mixed records[2] = {{'a', 0.1, 0.2f, true}, {'b', -7.5, 1e30f, false}};
__device__ float* inner = &records[1].narrow;
__device__ const char* text = "text";
__device__ float (*function)(float) = halve;

int main() {
  double* seen = managed<double>(15);
  launch(1, 1, [=] __device__(int) {
    static float local = 6.5f;
    const double values[] = {scale,
                             __builtin_copysign(1., negativeZero),
                             tiny,
                             shared,
                             small,
                             static_cast<double>(static_cast<long>(huge >> 100)),
                             alike.y,
                             unlike.y,
                             quad.y,
                             records[0].wide,
                             records[0].narrow,
                             *inner,
                             1. * text[2],
                             function(3.f),
                             local++};
    for (int index = 0; index < 15; ++index) seen[index] = values[index];
  });
  const double expected[] = {1.5, -1, -0x1p-1030, 2.25, 0.75, 3, 0.5, -4, 2.5, 0.1, 0.2f, 1e30f, 'x', 1.5, 6.5};
  for (int index = 0; index < 15; ++index) expect(seen[index] == expected[index], "the value of this number", index);
  float copied = 0;
  OK(hipMemcpyFromSymbol(&copied, scale, sizeof copied));
  EXPECT(copied == 1.5f);
  return finish();
}
