// The driver's context and kernel functions whose HIP counterparts take other arguments.
#pragma once

#include <hip/hip_runtime_api.h>

typedef size_t (*CUoccupancyB2DSize)(int blockSize);

typedef struct CUctxCreateParams {
  void* execAffinityParams;
  int numExecAffinityParams;
  void* cigParams;
} CUctxCreateParams;

#ifdef __cplusplus

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

template <class = void>
hipError_t hipCtxCreate(hipCtx_t* context, const CUctxCreateParams* params, unsigned flags, hipDevice_t device) {
  if (params && (params->numExecAffinityParams != 0 || params->cigParams)) return hipErrorNotSupported;
  return hipCtxCreate(context, flags, device);
}

#pragma GCC diagnostic pop

// HIP sets attributes only on the program's own kernels. A module's kernel needs no permission to use all shared
// memory.
template <class = void>
hipError_t hipFuncSetAttribute(hipFunction_t kernel, hipFunction_attribute attribute, int value) {
  if (attribute == HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT) return hipSuccess;
  if (attribute != HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) return hipErrorInvalidValue;
  int device = 0, available = 0, used = 0;
  hipError_t status = hipGetDevice(&device);
  if (status == hipSuccess)
    status = hipDeviceGetAttribute(&available, hipDeviceAttributeMaxSharedMemoryPerBlock, device);
  if (status == hipSuccess) status = hipFuncGetAttribute(&used, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, kernel);
  return status == hipSuccess && (value < 0 || value > available - used) ? hipErrorInvalidValue : status;
}

// Where shared memory depends on the block size, the size is chosen for the need of the largest block allowed.
template <class = void>
hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int* gridSize, int* blockSize, hipFunction_t kernel,
                                                            CUoccupancyB2DSize bytesForBlock, size_t sharedBytes,
                                                            int blockSizeLimit, unsigned flags) {
  if (bytesForBlock) sharedBytes = bytesForBlock(blockSizeLimit > 0 ? blockSizeLimit : 1024);
  return hipModuleOccupancyMaxPotentialBlockSizeWithFlags(gridSize, blockSize, kernel, sharedBytes, blockSizeLimit,
                                                          flags);
}

template <class = void>
hipError_t hipModuleOccupancyMaxPotentialBlockSize(int* gridSize, int* blockSize, hipFunction_t kernel,
                                                   CUoccupancyB2DSize bytesForBlock, size_t sharedBytes,
                                                   int blockSizeLimit) {
  return hipModuleOccupancyMaxPotentialBlockSizeWithFlags(gridSize, blockSize, kernel, bytesForBlock, sharedBytes,
                                                          blockSizeLimit, 0);
}

#endif
