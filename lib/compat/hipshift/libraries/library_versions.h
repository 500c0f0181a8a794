// The versions of NVIDIA's libraries follow the toolkit's, so tests of them see the virtual toolkit too.
#pragma once

#include <hipshift/virtual_device.h>

#define HIPSHIFT_CUBLAS_VER_MAJOR (HIPSHIFT_CUDA_VERSION / 1000)
#define HIPSHIFT_CUBLAS_VER_MINOR (HIPSHIFT_CUDA_VERSION % 1000 / 10)
#define HIPSHIFT_CUBLAS_VER_PATCH 0
#define HIPSHIFT_CUBLAS_VERSION (HIPSHIFT_CUBLAS_VER_MAJOR * 10000 + HIPSHIFT_CUBLAS_VER_MINOR * 100)

#define HIPSHIFT_CUSPARSE_VER_MAJOR HIPSHIFT_CUBLAS_VER_MAJOR
#define HIPSHIFT_CUSPARSE_VER_MINOR HIPSHIFT_CUBLAS_VER_MINOR
#define HIPSHIFT_CUSPARSE_VERSION (HIPSHIFT_CUSPARSE_VER_MAJOR * 1000 + HIPSHIFT_CUSPARSE_VER_MINOR * 100)

static inline int hipshiftTellVersion(int* result, int version) {
  if (!result) return 0;
  *result = version;
  return 1;
}

// cuFFT and cuRAND count in their own ways. Each gives the first version that came with the toolkit's major one.
#define hipshiftFftGetVersion(result) \
  (hipshiftTellVersion(result, (HIPSHIFT_CUBLAS_VER_MAJOR - 1) * 1000) ? HIPFFT_SUCCESS : HIPFFT_INVALID_VALUE)
#define hipshiftRandGetVersion(result)                                                                 \
  (hipshiftTellVersion(result, 10000 + (HIPSHIFT_CUBLAS_VER_MAJOR - 9) * 100) ? HIPRAND_STATUS_SUCCESS \
                                                                              : HIPRAND_STATUS_OUT_OF_RANGE)
#define hipshiftSparseGetVersion(handle, result) \
  ((void)(handle),                               \
   hipshiftTellVersion(result, HIPSHIFT_CUSPARSE_VERSION) ? HIPSPARSE_STATUS_SUCCESS : HIPSPARSE_STATUS_INVALID_VALUE)
