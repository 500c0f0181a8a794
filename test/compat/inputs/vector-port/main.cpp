#include <cufft.h>

#include <cstdio>

#include "shapes.h"

extern "C" int sizeInC();

static void show(float4 v) { std::printf("%g %g %g %g\n", v.x, v.y, v.z, v.w); }

int main() {
  const uint3 size{4, 3, 1};
  show(fromKernel({'b', {0, 5}, {0, 0, 7}}, size));
  show(fromHip({1, 2, 3, 4}, {3, 4}, {1, 2}));
  std::printf("%zu %d %d\n", sizeof(Body), sizeInC(), cudaCreateChannelDesc<uchar4>().w);
}
