// The run-time side of virtual_device.h: HIP's own version numbers mean nothing to a test written for CUDA's.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hipshift/virtual_device.h>

// The toolkit that a library says it was built with.
static inline size_t hipshiftGetCudartVersion(void) { return HIPSHIFT_CUDA_VERSION; }

static inline hipError_t hipshiftGetToolkitVersion(int* version) {
  if (!version) return hipErrorInvalidValue;
  *version = HIPSHIFT_CUDA_VERSION;
  return hipSuccess;
}
