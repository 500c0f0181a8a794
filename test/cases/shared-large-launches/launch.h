#pragma once
#include "kernel.h"

template <class Operator>
cudaError_t launch(Params params, int blocks, cudaStream_t stream) {
  const int bytes = params.words * 4;
  auto kernel = &entry<Operator, true>;
  if (bytes >= 48 * 1024) {
    const cudaError_t status = cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    if (status != cudaSuccess) return status;
  }
  kernel<<<blocks, 64, bytes, stream>>>(params);
  return cudaGetLastError();
}
