// Members of the toolkit's enumerations given by number, and members that have been through an int.
#include <cuda.h>
#include <cstdio>
typedef cudaDeviceAttr Attribute;
#define WARP_SIZE_ATTRIBUTE 10
constexpr int kThreadsPerBlock = 1;
int ask(int attribute) { int value = 0; cudaDeviceGetAttribute(&value, (cudaDeviceAttr)attribute, 0); return value; }
const char* kindOf(CUmemorytype type) {
  switch (type) {
    case 2: return "device";
    case 3: return "array";
    default: return "other";
  }
}
int main() {
  int warp = 0, threads = 0, depth = 0;
  cudaDeviceGetAttribute(&warp, Attribute(WARP_SIZE_ATTRIBUTE), 0);
  cudaDeviceGetAttribute(&threads, static_cast<Attribute>(kThreadsPerBlock), 0);
  cudaDeviceGetAttribute(&depth, (enum cudaDeviceAttr)2, 0);
  printf("%d %d %d %d\n", warp, threads, depth, ask(cudaDevAttrWarpSize));
  const CUmemorytype type = CU_MEMORYTYPE_ARRAY;
  printf("%s %d\n", kindOf(type), type == 3);
}
