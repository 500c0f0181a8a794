// Left out of the ROCm build: AMD GPUs have no persisting part of the L2 cache to set aside.
#include "experts.h"

cudaError_t keepInL2(void* bytes, size_t size, cudaStream_t stream) {
  if (const cudaError_t error = cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, size)) return error;
  cudaStreamAttrValue value{};
  value.accessPolicyWindow = {bytes, size, 1.0f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
  return cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value);
}
