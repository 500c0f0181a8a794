// Requests that CUDA grants and HIP's functions of the same name refuse.
#include <cstdio>
int main() {
  printf("free nothing: %d\n", cudaFreeAsync(nullptr, nullptr));
  int value = -1;
  int status = cudaDeviceGetAttribute(&value, cudaDevAttrTccDriver, 0);
  printf("TCC driver: %d, %d\n", status, value);
  status = cudaDeviceGetAttribute(&value, cudaDevAttrSingleToDoublePrecisionPerfRatio, 0);
  printf("ratio: %d, positive %d\n", status, value > 0);
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  status = cudaDeviceGetAttribute(&value, cudaDevAttrMaxSurface2DWidth, 0);
  printf("surface width: %d, as in the properties %d\n", status, value == properties.maxSurface2D[0]);
  size_t bytes = 0;
  cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 32 << 20);
  status = cudaDeviceGetLimit(&bytes, cudaLimitPrintfFifoSize);
  printf("printf's buffer: %d, %zu\n", status, bytes);
  printf("last error: %d\n", cudaGetLastError());
}
