// Requests that CUDA grants and HIP's functions of the same name refuse, and limits that a reset takes back.
#include <cstdio>

// What a limit starts as depends on the device.
void setAndReset(const char* name, cudaLimit limit, size_t wanted) {
  size_t first = 0, set = 0, last = 0;
  int status = cudaDeviceGetLimit(&first, limit);
  status |= cudaDeviceSetLimit(limit, wanted / 2);
  status |= cudaDeviceSetLimit(limit, wanted);
  status |= cudaDeviceGetLimit(&set, limit);
  status |= cudaDeviceReset();
  status |= cudaDeviceGetLimit(&last, limit);
  printf("%s: %d, set %zu, as at first after a reset %d\n", name, status, set, last == first);
}

int main() {
  setAndReset("heap", cudaLimitMallocHeapSize, 64 << 20);
  setAndReset("stack", cudaLimitStackSize, 4096);
  setAndReset("printf", cudaLimitPrintfFifoSize, 64 << 20);
  setAndReset("fetch", cudaLimitMaxL2FetchGranularity, 128);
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
