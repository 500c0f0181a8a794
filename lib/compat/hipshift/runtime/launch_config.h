// cudaLaunchKernelEx and cuLaunchKernelEx. A cooperative launch stays cooperative. The other attributes here only
// permit a faster schedule, so the kernel is launched in plain stream order.
#pragma once

#include <hip/hip_runtime.h>
#include <hipshift/runtime/grid_limit.h>
#include <hipshift/runtime/launch_attribute.h>

// CUDA's numbers, all within the range of HIP's enumeration.
#define cudaLaunchAttributeIgnore ((hipLaunchAttributeID)0)
#define cudaLaunchAttributeProgrammaticStreamSerialization ((hipLaunchAttributeID)6)
#define cudaLaunchAttributePreferredSharedMemoryCarveout ((hipLaunchAttributeID)14)

typedef struct cudaLaunchAttribute {
  hipLaunchAttributeID id;
  char pad[4];
  hipshiftLaunchAttributeValue val;
} cudaLaunchAttribute;

typedef struct cudaLaunchConfig_t {
  dim3 gridDim;
  dim3 blockDim;
  size_t dynamicSmemBytes;
  hipStream_t stream;
  cudaLaunchAttribute* attrs;
  unsigned numAttrs;
} cudaLaunchConfig_t;

static inline hipError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel, void** arguments) {
  for (unsigned index = 0; index < config->numAttrs; ++index) {
    if (config->attrs[index].id == hipLaunchAttributeCooperative && config->attrs[index].val.cooperative) {
      return hipLaunchCooperativeKernel(kernel, config->gridDim, config->blockDim, arguments,
                                        (unsigned)config->dynamicSmemBytes, config->stream);
    }
  }
  return hipshiftLaunchKernel(kernel, config->gridDim, config->blockDim, arguments, config->dynamicSmemBytes,
                              config->stream);
}

typedef struct CUlaunchAttribute {
  hipLaunchAttributeID id;
  char pad[4];
  hipshiftLaunchAttributeValue value;
} CUlaunchAttribute;

typedef struct CUlaunchConfig {
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  hipStream_t hStream;
  CUlaunchAttribute* attrs;
  unsigned numAttrs;
} CUlaunchConfig;

static inline hipError_t cuLaunchKernelEx(const CUlaunchConfig* config, hipFunction_t kernel, void** arguments,
                                          void** extra) {
  for (unsigned index = 0; index < config->numAttrs; ++index) {
    if (config->attrs[index].id == hipLaunchAttributeCooperative && config->attrs[index].value.cooperative) {
      if (extra) return hipErrorNotSupported;
      return hipModuleLaunchCooperativeKernel(kernel, config->gridDimX, config->gridDimY, config->gridDimZ,
                                              config->blockDimX, config->blockDimY, config->blockDimZ,
                                              config->sharedMemBytes, config->hStream, arguments);
    }
  }
  return hipshiftModuleLaunchKernel(kernel, config->gridDimX, config->gridDimY, config->gridDimZ, config->blockDimX,
                                    config->blockDimY, config->blockDimZ, config->sharedMemBytes, config->hStream,
                                    arguments, extra);
}

#ifdef __cplusplus

namespace hipshift {

template <class... Params>
hipError_t launchWithValues(const cudaLaunchConfig_t* config, const void* kernel, Params... values) {
  void* addresses[] = {const_cast<void*>(static_cast<const void*>(__builtin_addressof(values)))..., nullptr};
  return cudaLaunchKernelExC(config, kernel, addresses);
}

}  // namespace hipshift

// The arguments are converted to the kernel's parameter types before their bytes are taken.
template <class... Params, class... Arguments>
hipError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Params...), Arguments&&... arguments) {
  return hipshift::launchWithValues<Params...>(config, reinterpret_cast<const void*>(kernel),
                                               static_cast<Arguments&&>(arguments)...);
}

#ifdef __HIP__
// In plain stream order the previous kernel has ended before this one starts.
template <class = void>
__device__ void cudaGridDependencySynchronize() {}

template <class = void>
__device__ void cudaTriggerProgrammaticLaunchCompletion() {}
#endif

#endif
