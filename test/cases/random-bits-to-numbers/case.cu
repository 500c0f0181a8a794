// Philox without a state, and the functions that make numbers of its bits.
#include <curand_kernel.h>

#include <cstdio>

__global__ void draw() {
  for (const unsigned seed : {0u, 1u, 0xffffffffu}) {
    const uint4 bits = curand_Philox4x32_10({seed, seed * 3, seed * 5, seed}, {seed, seed * 7});
    const float4 four = _curand_uniform4(bits);
    printf("%08x %08x %08x %08x\n", bits.x, bits.y, bits.z, bits.w);
    printf("%.9g %.9g %.9g %.9g %.9g\n", _curand_uniform(seed), four.x, four.y, four.z, four.w);
    const unsigned long long wide = (unsigned long long)bits.x << 32 | bits.y;
    printf("%.9g %.17g %.17g %.17g\n", _curand_uniform(wide), _curand_uniform_double(bits.x), _curand_uniform_double(wide),
           _curand_uniform_double_hq(bits.z, bits.w));
  }
}

int main() {
  draw<<<1, 1>>>();
  cudaDeviceSynchronize();
}
