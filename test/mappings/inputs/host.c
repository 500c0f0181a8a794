// The toolkit's headers in a file for a host compiler, as C and as C++. This file is only compiled.
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <nvtx3/nvToolsExt.h>

int stage(cublasHandle_t blas, const void* kernel, void** arguments, dim3 size) {
  void* host = NULL;
  CUdeviceptr device = 0;
  CUDA_MEMCPY2D copy = {0};
  nvtxRangePushA("stage");
  cudaMallocHost(&host, 64);
  cuMemAlloc(&device, 64);
  cuMemcpyDtoH(host, device + 32, 32);
  copy.srcDevice = device;
  cuMemcpy2D(&copy);
  cudaDeviceSetLimit(cudaLimitStackSize, 4096);
  cudaLaunchKernel(kernel, size, size, arguments, 0, NULL);
  cublasSetMathMode(blas, CUBLAS_DEFAULT_MATH);
  return cudaGetLastError() == cudaErrorTimeout;
}
