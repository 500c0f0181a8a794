#include <cuda_runtime_api.h>

struct Tagged {
  char tag;
  float4 value;
};

int sizeInC(void) { return (int)sizeof(struct Tagged) + make_int2(0, 0).x; }
