// What cuBLAS and cuBLASLt say about their version when asked. It agrees with their macros. Valid C.
#pragma once

#include <hip/library_types.h>
#include <hipshift/blas.h>
#include <hipshift/libraries/library_versions.h>

// These keep CUDA's names, which are too common to be renamed wherever they stand.
#ifndef MAJOR_VERSION
static const hipLibraryPropertyType MAJOR_VERSION = HIP_LIBRARY_MAJOR_VERSION;
#endif
#ifndef MINOR_VERSION
static const hipLibraryPropertyType MINOR_VERSION = HIP_LIBRARY_MINOR_VERSION;
#endif
#ifndef PATCH_LEVEL
static const hipLibraryPropertyType PATCH_LEVEL = HIP_LIBRARY_PATCH_LEVEL;
#endif

static inline size_t hipshiftBlasLtGetVersion(void) { return HIPSHIFT_CUBLAS_VERSION; }

static inline hipblasStatus_t hipshiftBlasGetVersion(hipblasHandle_t handle, int* version) {
  (void)handle;
  if (version) *version = HIPSHIFT_CUBLAS_VERSION;
  return version ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_VALUE;
}

static inline hipblasStatus_t hipshiftBlasGetProperty(hipLibraryPropertyType part, int* value) {
  if (!value || (unsigned)part > HIP_LIBRARY_PATCH_LEVEL) return HIPBLAS_STATUS_INVALID_VALUE;
  const int parts[] = {HIPSHIFT_CUBLAS_VER_MAJOR, HIPSHIFT_CUBLAS_VER_MINOR, HIPSHIFT_LIBRARY_PATCH};
  *value = parts[part];
  return HIPBLAS_STATUS_SUCCESS;
}
