// Requests that tune NVIDIA's caches, buffers and profiler and cannot change a result. HIP lacks them or returns an
// error, which would stop a program that checks its calls, so they succeed here and do nothing.
#pragma once

#include <hip/hip_runtime_api.h>

// CUDA's numbers. They lie outside hipLimit_t, so the two functions below take an int.
#define cudaLimitMaxL2FetchGranularity 5
#define cudaLimitPersistingL2CacheSize 6

static inline int hipshiftIsCacheLimit(int limit) {
  return limit == cudaLimitMaxL2FetchGranularity || limit == cudaLimitPersistingL2CacheSize;
}

static inline hipError_t hipshiftDeviceSetLimit(int limit, size_t value) {
  // HIP streams printf's output to the host, so it has no buffer to size.
  if (hipshiftIsCacheLimit(limit) || limit == hipLimitPrintfFifoSize) return hipSuccess;
  return hipDeviceSetLimit((enum hipLimit_t)limit, value);
}

static inline hipError_t hipshiftDeviceGetLimit(size_t* value, int limit) {
  if (!hipshiftIsCacheLimit(limit)) return hipDeviceGetLimit(value, (enum hipLimit_t)limit);
  *value = 0;
  return hipSuccess;
}

static inline hipError_t hipshiftStreamSetAttribute(hipStream_t stream, hipLaunchAttributeID attribute,
                                                    const hipLaunchAttributeValue* value) {
  (void)stream;
  return value && attribute == hipLaunchAttributeAccessPolicyWindow ? hipSuccess : hipErrorInvalidValue;
}

static inline hipError_t hipshiftCtxResetPersistingL2Cache(void) { return hipSuccess; }

static inline hipError_t hipshiftGraphicsResourceSetMapFlags(hipGraphicsResource_t resource, unsigned flags) {
  (void)flags;
  return resource ? hipSuccess : hipErrorInvalidHandle;
}

static inline hipError_t hipshiftProfilerStart(void) { return hipSuccess; }

static inline hipError_t hipshiftProfilerStop(void) { return hipSuccess; }
