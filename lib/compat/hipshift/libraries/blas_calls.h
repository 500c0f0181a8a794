// Forms of cuBLAS's products that hipBLAS lacks: __half matrices, a data type as the compute type, constant arrays of
// pointers, and the requests that only tune NVIDIA's library.
#pragma once

#include <hipshift/libraries/blas_compute_types.h>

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

static inline hipblasStatus_t hipshiftBlasSgemmEx(hipblasHandle_t handle, hipblasOperation_t opA,
                                                  hipblasOperation_t opB, int m, int n, int k, const float* alpha,
                                                  const void* a, hipDataType typeA, int lda, const void* b,
                                                  hipDataType typeB, int ldb, const float* beta, void* c,
                                                  hipDataType typeC, int ldc) {
  return hipblasGemmEx(handle, opA, opB, m, n, k, alpha, a, typeA, lda, b, typeB, ldb, beta, c, typeC, ldc,
                       HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

#define HIPSHIFT_MIXED_PRODUCTS(suffix, Int, Compute)                                                                  \
  static inline hipblasStatus_t hipshiftBlasGemmEx##suffix(                                                            \
      hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, Int m, Int n, Int k, const void* alpha,  \
      const void* a, hipDataType typeA, Int lda, const void* b, hipDataType typeB, Int ldb, const void* beta, void* c, \
      hipDataType typeC, Int ldc, Compute compute, hipblasGemmAlgo_t algorithm) {                                      \
    (void)algorithm;                                                                                                   \
    return hipblasGemmEx##suffix(handle, opA, opB, m, n, k, alpha, a, typeA, lda, b, typeB, ldb, beta, c, typeC, ldc,  \
                                 hipshiftBlasComputeType(compute), HIPBLAS_GEMM_DEFAULT);                              \
  }                                                                                                                    \
  static inline hipblasStatus_t hipshiftBlasGemmBatchedEx##suffix(                                                     \
      hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, Int m, Int n, Int k, const void* alpha,  \
      const void* const* a, hipDataType typeA, Int lda, const void* const* b, hipDataType typeB, Int ldb,              \
      const void* beta, void* const* c, hipDataType typeC, Int ldc, Int batches, Compute compute,                      \
      hipblasGemmAlgo_t algorithm) {                                                                                   \
    (void)algorithm;                                                                                                   \
    return hipblasGemmBatchedEx##suffix(handle, opA, opB, m, n, k, alpha, (const void**)a, typeA, lda,                 \
                                        (const void**)b, typeB, ldb, beta, (void**)c, typeC, ldc, batches,             \
                                        hipshiftBlasComputeType(compute), HIPBLAS_GEMM_DEFAULT);                       \
  }                                                                                                                    \
  static inline hipblasStatus_t hipshiftBlasGemmStridedBatchedEx##suffix(                                              \
      hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, Int m, Int n, Int k, const void* alpha,  \
      const void* a, hipDataType typeA, Int lda, hipblasStride strideA, const void* b, hipDataType typeB, Int ldb,     \
      hipblasStride strideB, const void* beta, void* c, hipDataType typeC, Int ldc, hipblasStride strideC,             \
      Int batches, Compute compute, hipblasGemmAlgo_t algorithm) {                                                     \
    (void)algorithm;                                                                                                   \
    return hipblasGemmStridedBatchedEx##suffix(handle, opA, opB, m, n, k, alpha, a, typeA, lda, strideA, b, typeB,     \
                                               ldb, strideB, beta, c, typeC, ldc, strideC, batches,                    \
                                               hipshiftBlasComputeType(compute), HIPBLAS_GEMM_DEFAULT);                \
  }

HIPSHIFT_MIXED_PRODUCTS(, int, hipblasComputeType_t)
HIPSHIFT_MIXED_PRODUCTS(_64, int64_t, hipblasComputeType_t)

#ifdef __cplusplus

HIPSHIFT_MIXED_PRODUCTS(, int, hipDataType)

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

#undef HIPSHIFT_MIXED_PRODUCTS
