// The versions of NVIDIA's libraries follow the toolkit's, so tests of them see the virtual toolkit too.
#pragma once

#include <hipshift/virtual_device.h>

#define HIPSHIFT_LIBRARY_PATCH 0

#define HIPSHIFT_CUBLAS_VER_MAJOR HIPSHIFT_CUDA_MAJOR
#define HIPSHIFT_CUBLAS_VER_MINOR HIPSHIFT_CUDA_MINOR
#define HIPSHIFT_CUBLAS_VERSION (HIPSHIFT_CUBLAS_VER_MAJOR * 10000 + HIPSHIFT_CUBLAS_VER_MINOR * 100)

#define HIPSHIFT_CUSPARSE_VER_MAJOR HIPSHIFT_CUBLAS_VER_MAJOR
#define HIPSHIFT_CUSPARSE_VER_MINOR HIPSHIFT_CUBLAS_VER_MINOR
#define HIPSHIFT_CUSPARSE_VERSION (HIPSHIFT_CUSPARSE_VER_MAJOR * 1000 + HIPSHIFT_CUSPARSE_VER_MINOR * 100)

// The others count in their own ways. Each has the first version that came for the toolkit's major one.
// They are plain numbers wherever NVIDIA's are, since programs turn them into strings.
#if HIPSHIFT_CUDA_MAJOR < 12
#define HIPSHIFT_CUFFT_VER_MAJOR 10
#define HIPSHIFT_CUFFT_VERSION 10000
#define HIPSHIFT_CURAND_VER_MINOR 2
#define HIPSHIFT_CUSOLVER_VER_MINOR 4
#elif HIPSHIFT_CUDA_MAJOR == 12
#define HIPSHIFT_CUFFT_VER_MAJOR 11
#define HIPSHIFT_CUFFT_VERSION 11000
#define HIPSHIFT_CURAND_VER_MINOR 3
#define HIPSHIFT_CUSOLVER_VER_MINOR 4
#else
#define HIPSHIFT_CUFFT_VER_MAJOR 12
#define HIPSHIFT_CUFFT_VERSION 12000
#define HIPSHIFT_CURAND_VER_MINOR 4
#define HIPSHIFT_CUSOLVER_VER_MINOR 0
#endif

#define HIPSHIFT_CUFFT_VER_MINOR 0

#define HIPSHIFT_CURAND_VER_MAJOR 10
#define HIPSHIFT_CURAND_VERSION (HIPSHIFT_CURAND_VER_MAJOR * 1000 + HIPSHIFT_CURAND_VER_MINOR * 100)

#define HIPSHIFT_CUSOLVER_VER_MAJOR HIPSHIFT_CUFFT_VER_MAJOR
#define HIPSHIFT_CUSOLVER_VERSION (HIPSHIFT_CUSOLVER_VER_MAJOR * 1000 + HIPSHIFT_CUSOLVER_VER_MINOR * 100)

#if HIPSHIFT_CUDA_MAJOR < 13
#define HIPSHIFT_CUDNN_MAJOR 8
#define HIPSHIFT_CUDNN_MINOR 8
#define HIPSHIFT_CUDNN_VERSION 8800
#else
#define HIPSHIFT_CUDNN_MAJOR 9
#define HIPSHIFT_CUDNN_MINOR 12
#define HIPSHIFT_CUDNN_VERSION 91200
#endif

static inline int hipshiftTellVersion(int* result, int version) {
  if (!result) return 0;
  *result = version;
  return 1;
}

#define hipshiftFftGetVersion(result) \
  (hipshiftTellVersion(result, HIPSHIFT_CUFFT_VERSION) ? HIPFFT_SUCCESS : HIPFFT_INVALID_VALUE)
#define hipshiftRandGetVersion(result) \
  (hipshiftTellVersion(result, HIPSHIFT_CURAND_VERSION) ? HIPRAND_STATUS_SUCCESS : HIPRAND_STATUS_OUT_OF_RANGE)
#define hipshiftSparseGetVersion(handle, result) \
  ((void)(handle),                               \
   hipshiftTellVersion(result, HIPSHIFT_CUSPARSE_VERSION) ? HIPSPARSE_STATUS_SUCCESS : HIPSPARSE_STATUS_INVALID_VALUE)
