// The run-time side of virtual_device.h: HIP's own version numbers mean nothing to a test written for CUDA's.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hipshift/virtual_device.h>

static inline hipError_t hipshiftGetToolkitVersion(int* version) {
  if (!version) return hipErrorInvalidValue;
  *version = HIPSHIFT_CUDA_VERSION;
  return hipSuccess;
}
