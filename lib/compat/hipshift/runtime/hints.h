// Requests that tune NVIDIA's caches, buffers and profiler and cannot change a result. HIP lacks them or returns an
// error, which would stop a program that checks its calls, so they succeed here and do nothing.
#pragma once

#include <hip/hip_runtime_api.h>

// CUDA's numbers, which hipLimit_t leaves free.
#define cudaLimitMaxL2FetchGranularity ((enum hipLimit_t)5)
#define cudaLimitPersistingL2CacheSize ((enum hipLimit_t)6)

// HIP streams printf's output to the host, so it has no buffer to size. A program only reads this back.
__attribute__((weak)) size_t hipshiftPrintfBytes = 1 << 20;

static inline int hipshiftIsCacheLimit(int limit) {
  return limit == cudaLimitMaxL2FetchGranularity || limit == cudaLimitPersistingL2CacheSize;
}

static inline hipError_t hipshiftDeviceSetLimit(int limit, size_t value) {
  if (limit == hipLimitPrintfFifoSize) hipshiftPrintfBytes = value;
  if (hipshiftIsCacheLimit(limit) || limit == hipLimitPrintfFifoSize) return hipSuccess;
  return hipDeviceSetLimit((enum hipLimit_t)limit, value);
}

static inline hipError_t hipshiftDeviceGetLimit(size_t* value, int limit) {
  const int isPrintfs = limit == hipLimitPrintfFifoSize;
  if (!isPrintfs && !hipshiftIsCacheLimit(limit)) return hipDeviceGetLimit(value, (enum hipLimit_t)limit);
  *value = isPrintfs ? hipshiftPrintfBytes : 0;
  return hipSuccess;
}

// The flags choose how the host waits. HIP refuses them, since its primary contexts are always in use.
static inline hipError_t hipshiftDevicePrimaryCtxSetFlags(hipDevice_t device, unsigned flags) {
  int warpWidth = 0;
  (void)flags;
  return hipDeviceGetAttribute(&warpWidth, hipDeviceAttributeWarpSize, device);
}

static inline hipError_t hipshiftCtxResetPersistingL2Cache(void) { return hipSuccess; }

static inline hipError_t hipshiftGraphicsResourceSetMapFlags(hipGraphicsResource_t resource, unsigned flags) {
  (void)flags;
  return resource ? hipSuccess : hipErrorInvalidHandle;
}

static inline hipError_t hipshiftProfilerStart(void) { return hipSuccess; }

static inline hipError_t hipshiftProfilerStop(void) { return hipSuccess; }
