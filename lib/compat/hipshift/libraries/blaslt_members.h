// The calls of cuBLASLt whose members pass through a void pointer or a field. <hipshift/numbered/cublaslt.h> has the
// others, and includes this at its end.
#pragma once

#include <hipshift/libraries/blaslt_calls.h>
#include <hipshift/numbered/cublaslt.h>

#include <cstring>
#include <vector>

struct cublasLtMatmulHeuristicResult_t {
  hipblasLtMatmulAlgo_t algo;
  size_t workspaceSize;
  cublasStatus_t state;
  float wavesCount;
  int reserved[4];
};

namespace hipshift {
namespace blaslt {

enum class Held : uint8_t { Other, Operation, ComputeType };

inline Held heldBy(cublasLtMatmulDescAttributes_t id) {
  if (id == CUBLASLT_MATMUL_DESC_COMPUTE_TYPE) return Held::ComputeType;
  return id == CUBLASLT_MATMUL_DESC_TRANSA || id == CUBLASLT_MATMUL_DESC_TRANSB ? Held::Operation : Held::Other;
}

inline Held heldBy(hipblasLtMatrixTransformDescAttributes_t id) {
  const bool isOperation = id == HIPBLASLT_MATRIX_TRANSFORM_DESC_TRANSA || id == HIPBLASLT_MATRIX_TRANSFORM_DESC_TRANSB;
  return isOperation ? Held::Operation : Held::Other;
}

// Gives the value, or `room` with ROCm's member in it.
inline const void* inRocm(Held held, const void* value, size_t size, int32_t& room) {
  if (held == Held::Other || !value || size != sizeof room) return value;
  std::memcpy(&room, value, size);
  if (held == Held::Operation) {
    room = hipshiftInRocm_cublasOperation_t(static_cast<cublasOperation_t>(room));
  } else {
    room = hipshiftInRocm_cublasComputeType_t(static_cast<cublasComputeType_t>(room));
  }
  return &room;
}

// Converts what a call with this status wrote.
inline cublasStatus_t inCuda(Held held, void* value, size_t size, hipblasStatus_t status) {
  int32_t number = 0;
  if (status == HIPBLAS_STATUS_SUCCESS && held != Held::Other && size >= sizeof number) {
    std::memcpy(&number, value, sizeof number);
    if (held == Held::Operation) {
      number = hipshiftInCuda_cublasOperation_t(static_cast<hipblasOperation_t>(number));
    } else {
      number = hipshiftInCuda_cublasComputeType_t(static_cast<hipblasComputeType_t>(number));
    }
    std::memcpy(value, &number, sizeof number);
  }
  return hipshiftInCuda_cublasStatus_t(status);
}

}  // namespace blaslt
}  // namespace hipshift

inline cublasStatus_t cublasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t operation, cublasLtMatmulDescAttributes_t id,
                                                     const void* value, size_t size) {
  int32_t member = 0;
  value = hipshift::blaslt::inRocm(hipshift::blaslt::heldBy(id), value, size, member);
  return hipshiftInCuda_cublasStatus_t(
      hipshiftBlasLtMatmulDescSetAttribute(operation, hipshiftInRocm_cublasLtMatmulDescAttributes_t(id), value, size));
}

inline cublasStatus_t cublasLtMatmulDescGetAttribute(hipblasLtMatmulDesc_t operation, cublasLtMatmulDescAttributes_t id,
                                                     void* value, size_t size, size_t* written) {
  return hipshift::blaslt::inCuda(
      hipshift::blaslt::heldBy(id), value, size,
      hipshiftBlasLtMatmulDescGetAttribute(operation, hipshiftInRocm_cublasLtMatmulDescAttributes_t(id), value, size,
                                           written));
}

inline cublasStatus_t cublasLtMatrixTransformDescSetAttribute(hipblasLtMatrixTransformDesc_t transform,
                                                              hipblasLtMatrixTransformDescAttributes_t id,
                                                              const void* value, size_t size) {
  int32_t member = 0;
  value = hipshift::blaslt::inRocm(hipshift::blaslt::heldBy(id), value, size, member);
  return hipshiftInCuda_cublasStatus_t(hipblasLtMatrixTransformDescSetAttribute(transform, id, value, size));
}

inline cublasStatus_t cublasLtMatrixTransformDescGetAttribute(hipblasLtMatrixTransformDesc_t transform,
                                                              hipblasLtMatrixTransformDescAttributes_t id, void* value,
                                                              size_t size, size_t* written) {
  return hipshift::blaslt::inCuda(hipshift::blaslt::heldBy(id), value, size,
                                  hipblasLtMatrixTransformDescGetAttribute(transform, id, value, size, written));
}

inline cublasStatus_t cublasLtMatmulAlgoGetHeuristic(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t operation,
                                                     hipblasLtMatrixLayout_t a, hipblasLtMatrixLayout_t b,
                                                     hipblasLtMatrixLayout_t c, hipblasLtMatrixLayout_t d,
                                                     hipblasLtMatmulPreference_t preference, int wanted,
                                                     cublasLtMatmulHeuristicResult_t* results, int* found) {
  if (!results || !found) return CUBLAS_STATUS_INVALID_VALUE;
  std::vector<hipblasLtMatmulHeuristicResult_t> given(wanted > 0 ? wanted : 0);
  const hipblasStatus_t status =
      hipshiftBlasLtMatmulAlgoGetHeuristic(handle, operation, a, b, c, d, preference, wanted, given.data(), found);
  for (int index = 0; status == HIPBLAS_STATUS_SUCCESS && index < *found; ++index) {
    const hipblasLtMatmulHeuristicResult_t& one = given[index];
    results[index] = {one.algo, one.workspaceSize, hipshiftInCuda_cublasStatus_t(one.state), one.wavesCount, {}};
  }
  return hipshiftInCuda_cublasStatus_t(status);
}
