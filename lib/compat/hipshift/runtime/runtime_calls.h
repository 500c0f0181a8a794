// Forms of CUDA's memory and stream functions that HIP lacks: typed pointers, default arguments, CUDA 13's locations.
#pragma once

#include <hip/hip_runtime_api.h>

#if HIP_VERSION_MAJOR < 7
#define hipshiftMemLocationTypeHost ((hipMemLocationType)2)
#else
#define hipshiftMemLocationTypeHost hipMemLocationTypeHost
#endif

// HIP refuses a null pointer.
static inline hipError_t hipshiftFreeAsync(void* address, hipStream_t stream) {
  return address ? hipFreeAsync(address, stream) : hipSuccess;
}

// HIP gives no host pointer for memory that it does not know.
static inline hipError_t hipshiftPointerGetAttributes(hipPointerAttribute_t* attributes, const void* address) {
  const hipError_t status = hipPointerGetAttributes(attributes, address);
  if (status == hipSuccess && attributes->type == hipMemoryTypeUnregistered) attributes->hostPointer = (void*)address;
  return status;
}

#ifdef __cplusplus

namespace hipshift {

inline int deviceOf(hipMemLocation location) {
  return location.type == hipMemLocationTypeDevice ? location.id : hipCpuDeviceId;
}

}  // namespace hipshift

template <class = void>
hipError_t hipMemAdvise(const void* address, size_t bytes, hipMemoryAdvise advice, hipMemLocation location) {
  return hipMemAdvise(address, bytes, advice, hipshift::deviceOf(location));
}

template <class = void>
hipError_t hipMemPrefetchAsync(const void* address, size_t bytes, hipMemLocation location, unsigned flags,
                               hipStream_t stream = nullptr) {
  return flags != 0 ? hipErrorInvalidValue : hipMemPrefetchAsync(address, bytes, hipshift::deviceOf(location), stream);
}

template <class Element>
hipError_t hipHostGetDevicePointer(Element** device, void* host, unsigned flags) {
  return hipHostGetDevicePointer((void**)device, host, flags);  // Element may be const
}

#endif
