// Forms of cuBLAS's products that hipBLAS lacks: __half matrices, a data type as the compute type, constant arrays of
// pointers, and the requests that only tune NVIDIA's library.
#pragma once

#include <hipshift/blas.h>

// Each of cuBLAS's modes permits or forbids a shortcut. hipBLAS's default takes none, and it refuses the others.
static inline hipblasStatus_t hipshiftBlasSetMathMode(hipblasHandle_t handle, int mode) {
  (void)mode;
  return hipblasSetMathMode(handle, HIPBLAS_DEFAULT_MATH);
}

// rocBLAS manages its own workspace.
static inline hipblasStatus_t hipshiftBlasSetWorkspace(hipblasHandle_t handle, void* workspace, size_t bytes) {
  (void)workspace;
  (void)bytes;
  return handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
}

static inline hipblasStatus_t cublasSgemmEx(hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB,
                                            int m, int n, int k, const float* alpha, const void* a, hipDataType typeA,
                                            int lda, const void* b, hipDataType typeB, int ldb, const float* beta,
                                            void* c, hipDataType typeC, int ldc) {
  return hipblasGemmEx(handle, opA, opB, m, n, k, alpha, a, typeA, lda, b, typeB, ldb, beta, c, typeC, ldc,
                       HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

#ifdef __cplusplus

namespace hipshift {

inline hipblasComputeType_t blasComputeType(hipblasComputeType_t type) { return type; }

inline hipblasComputeType_t blasComputeType(hipDataType type) {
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

}  // namespace hipshift

template <class = void>
hipblasStatus_t hipblasGemmEx(hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, int m, int n,
                              int k, const void* alpha, const void* a, hipDataType typeA, int lda, const void* b,
                              hipDataType typeB, int ldb, const void* beta, void* c, hipDataType typeC, int ldc,
                              hipDataType compute, hipblasGemmAlgo_t algorithm) {
  return hipblasGemmEx(handle, opA, opB, m, n, k, alpha, a, typeA, lda, b, typeB, ldb, beta, c, typeC, ldc,
                       hipshift::blasComputeType(compute), algorithm);
}

template <class = void>
hipblasStatus_t hipblasGemmStridedBatchedEx(hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB,
                                            int m, int n, int k, const void* alpha, const void* a, hipDataType typeA,
                                            int lda, hipblasStride strideA, const void* b, hipDataType typeB, int ldb,
                                            hipblasStride strideB, const void* beta, void* c, hipDataType typeC,
                                            int ldc, hipblasStride strideC, int batches, hipDataType compute,
                                            hipblasGemmAlgo_t algorithm) {
  return hipblasGemmStridedBatchedEx(handle, opA, opB, m, n, k, alpha, a, typeA, lda, strideA, b, typeB, ldb, strideB,
                                     beta, c, typeC, ldc, strideC, batches, hipshift::blasComputeType(compute),
                                     algorithm);
}

template <class Compute>
hipblasStatus_t hipblasGemmBatchedEx(hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, int m,
                                     int n, int k, const void* alpha, const void* const* a, hipDataType typeA, int lda,
                                     const void* const* b, hipDataType typeB, int ldb, const void* beta, void* const* c,
                                     hipDataType typeC, int ldc, int batches, Compute compute,
                                     hipblasGemmAlgo_t algorithm) {
  return hipblasGemmBatchedEx(handle, opA, opB, m, n, k, alpha, const_cast<const void**>(a), typeA, lda,
                              const_cast<const void**>(b), typeB, ldb, beta, const_cast<void**>(c), typeC, ldc, batches,
                              hipshift::blasComputeType(compute), algorithm);
}

#ifndef HIPBLAS_USE_HIP_HALF

namespace hipshift {

inline const hipblasHalf* blasHalves(const __half* values) { return reinterpret_cast<const hipblasHalf*>(values); }
inline hipblasHalf* blasHalves(__half* values) { return reinterpret_cast<hipblasHalf*>(values); }
inline const hipblasHalf* const* blasHalves(const __half* const* arrays) {
  return reinterpret_cast<const hipblasHalf* const*>(arrays);
}
inline hipblasHalf* const* blasHalves(__half* const* arrays) { return reinterpret_cast<hipblasHalf* const*>(arrays); }

}  // namespace hipshift

#define HIPSHIFT_HALF_PRODUCTS(suffix, Int)                                                                           \
  template <class = void>                                                                                             \
  hipblasStatus_t hipblasHgemm##suffix(hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, Int m, \
                                       Int n, Int k, const __half* alpha, const __half* a, Int lda, const __half* b,  \
                                       Int ldb, const __half* beta, __half* c, Int ldc) {                             \
    using hipshift::blasHalves;                                                                                       \
    return hipblasHgemm##suffix(handle, opA, opB, m, n, k, blasHalves(alpha), blasHalves(a), lda, blasHalves(b), ldb, \
                                blasHalves(beta), blasHalves(c), ldc);                                                \
  }                                                                                                                   \
  template <class = void>                                                                                             \
  hipblasStatus_t hipblasHgemmBatched##suffix(hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, \
                                              Int m, Int n, Int k, const __half* alpha, const __half* const* a,       \
                                              Int lda, const __half* const* b, Int ldb, const __half* beta,           \
                                              __half* const* c, Int ldc, Int batches) {                               \
    using hipshift::blasHalves;                                                                                       \
    return hipblasHgemmBatched##suffix(handle, opA, opB, m, n, k, blasHalves(alpha), blasHalves(a), lda,              \
                                       blasHalves(b), ldb, blasHalves(beta), blasHalves(c), ldc, batches);            \
  }                                                                                                                   \
  template <class = void>                                                                                             \
  hipblasStatus_t hipblasHgemmStridedBatched##suffix(                                                                 \
      hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, Int m, Int n, Int k,                    \
      const __half* alpha, const __half* a, Int lda, hipblasStride strideA, const __half* b, Int ldb,                 \
      hipblasStride strideB, const __half* beta, __half* c, Int ldc, hipblasStride strideC, Int batches) {            \
    using hipshift::blasHalves;                                                                                       \
    return hipblasHgemmStridedBatched##suffix(handle, opA, opB, m, n, k, blasHalves(alpha), blasHalves(a), lda,       \
                                              strideA, blasHalves(b), ldb, strideB, blasHalves(beta), blasHalves(c),  \
                                              ldc, strideC, batches);                                                 \
  }

HIPSHIFT_HALF_PRODUCTS(, int)
HIPSHIFT_HALF_PRODUCTS(_64, int64_t)

#undef HIPSHIFT_HALF_PRODUCTS

#endif
#endif
