// CUDA_VERSION is tested before <cuda.h> defines it.
#include <cstdio>
int main() {
#if CUDA_VERSION >= 11000
  puts("new");
#else
  puts("old");
#endif
}
#include <cuda.h>
