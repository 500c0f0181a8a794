// The compute type that hipBLAS is given for one of cuBLAS's. Valid C.
#pragma once

#include <hipshift/blas.h>

// The fast types permit a shortcut and the pedantic ones forbid it. hipBLAS's plain types take none, and it refuses the
// others.
static inline hipblasComputeType_t hipshiftBlasComputeType(hipblasComputeType_t type) {
  switch (type) {
    case HIPBLAS_COMPUTE_16F_PEDANTIC: return HIPBLAS_COMPUTE_16F;
    case HIPBLAS_COMPUTE_32F_PEDANTIC:
    case HIPBLAS_COMPUTE_32F_FAST_16F:
    case HIPBLAS_COMPUTE_32F_FAST_16BF:
    case HIPBLAS_COMPUTE_32F_FAST_TF32: return HIPBLAS_COMPUTE_32F;
    case HIPBLAS_COMPUTE_64F_PEDANTIC: return HIPBLAS_COMPUTE_64F;
    case HIPBLAS_COMPUTE_32I_PEDANTIC: return HIPBLAS_COMPUTE_32I;
    default: return type;
  }
}

#ifdef __cplusplus
// Before CUDA 11, a data type stood for the compute type.
inline hipblasComputeType_t hipshiftBlasComputeType(hipDataType type) {
  switch (type) {
    case HIP_R_16F: return HIPBLAS_COMPUTE_16F;
    case HIP_R_32F:
    case HIP_C_32F: return HIPBLAS_COMPUTE_32F;
    case HIP_R_64F:
    case HIP_C_64F: return HIPBLAS_COMPUTE_64F;
    case HIP_R_32I: return HIPBLAS_COMPUTE_32I;
    default: return static_cast<hipblasComputeType_t>(15);  // no compute type, so that the call fails as in cuBLAS
  }
}
#endif
