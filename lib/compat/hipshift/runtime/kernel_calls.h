// CUDA's runtime takes a kernel as a typed pointer, as in cudaFuncSetAttribute(kernel<float>, ...). HIP wants void*.
#pragma once

#include <hip/hip_runtime_api.h>

#ifdef __cplusplus

#include <type_traits>

template <class... Params>
hipError_t hipFuncSetAttribute(void (*kernel)(Params...), hipFuncAttribute attribute, int value) {
  return hipFuncSetAttribute(reinterpret_cast<const void*>(kernel), attribute, value);
}

template <class... Params>
hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, void (*kernel)(Params...)) {
  return hipFuncGetAttributes(attributes, reinterpret_cast<const void*>(kernel));
}

template <class... Params>
hipError_t hipFuncSetCacheConfig(void (*kernel)(Params...), hipFuncCache_t config) {
  return hipFuncSetCacheConfig(reinterpret_cast<const void*>(kernel), config);
}

template <class... Params>
hipError_t hipFuncSetSharedMemConfig(void (*kernel)(Params...), hipSharedMemConfig config) {
  return hipFuncSetSharedMemConfig(reinterpret_cast<const void*>(kernel), config);
}

template <class... Params>
hipError_t hipLaunchKernel(void (*kernel)(Params...), dim3 grid, dim3 block, void** arguments, size_t sharedBytes = 0,
                           hipStream_t stream = nullptr) {
  return hipLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments, sharedBytes, stream);
}

// HIP takes the size as an unsigned. Its type is deduced here so that a plain 0 is not ambiguous.
template <class Kernel, class Size, class = typename std::enable_if<std::is_same<Size, size_t>::value>::type>
hipError_t hipLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments, Size sharedBytes,
                                      hipStream_t stream) {
  return hipLaunchCooperativeKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments,
                                    static_cast<unsigned>(sharedBytes), stream);
}

// HIP has the form with all six arguments.
template <class Kernel>
hipError_t hipLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes = 0) {
  return hipLaunchCooperativeKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments,
                                    static_cast<unsigned>(sharedBytes), nullptr);
}

#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM  // which renames the function, but not that form
template <class... Params>
hipError_t hipLaunchCooperativeKernel(void (*kernel)(Params...), dim3 grid, dim3 block, void** arguments,
                                      unsigned sharedBytes, hipStream_t stream) {
  return hipLaunchCooperativeKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments, sharedBytes, stream);
}
#endif

// HIP's own template is hidden from host compilers.
template <class... Params>
hipError_t hipOccupancyMaxPotentialBlockSize(int* gridSize, int* blockSize, void (*kernel)(Params...),
                                             size_t sharedBytes = 0, int blockSizeLimit = 0) {
  return hipOccupancyMaxPotentialBlockSize(gridSize, blockSize, reinterpret_cast<const void*>(kernel), sharedBytes,
                                           blockSizeLimit);
}

#endif
