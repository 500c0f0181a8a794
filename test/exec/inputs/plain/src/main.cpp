#include <cublas_v2.h>

#include <cstdio>

#include "sum.h"

int main() {
  float4* out;
  int lanes = 0;
  const float one = 1, zero = 0;
  cublasHandle_t handle;
  if (cudaMallocManaged(&out, sizeof *out) != cudaSuccess || sum(out, nullptr) != cudaSuccess) return 1;
  cublasCreate(&handle);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, &out->x, 1, &out->x, 1, &zero, &out->z, 1);
  cudaDeviceSynchronize();
  cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 0);
  std::printf("%s %.0f, squared %.0f, on sm_%.0f with %d lanes\n", label(), out->x, out->z, out->y / 10, lanes);
}
