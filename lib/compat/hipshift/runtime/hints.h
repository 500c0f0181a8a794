// Requests that tune NVIDIA's caches and profiler and cannot change a result. HIP lacks them or returns an
// error, which would stop a program that checks its calls, so they succeed here and do nothing.
#pragma once

#include <hip/hip_runtime_api.h>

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
