// Written by hand for ROCm, in place of grouped_gemm.cu. It gets the translation of experts.h.
#include <hipblas/hipblas.h>

#include <memory>
#include <stdexcept>
#include <type_traits>

#include "experts.h"

namespace {

using Handle = std::unique_ptr<std::remove_pointer_t<hipblasHandle_t>, decltype(&hipblasDestroy)>;

void check(hipblasStatus_t status) {
  if (status != HIPBLAS_STATUS_SUCCESS) throw std::runtime_error(hipblasStatusToString(status));
}

Handle makeHandle() {
  hipblasHandle_t handle = nullptr;
  check(hipblasCreate(&handle));
  return {handle, hipblasDestroy};
}

}  // namespace

void groupedGemm(const std::vector<Gemm>& products, hipStream_t stream) {
  thread_local const Handle handle = makeHandle();
  check(hipblasSetStream(handle.get(), stream));
  const float one = 1.0f;
  const float zero = 0.0f;
  for (const Gemm& each : products) {
    // hipBLAS is column-major, so it is asked for the transpose: c' = b' * a'.
    check(hipblasSgemm(handle.get(), HIPBLAS_OP_N, HIPBLAS_OP_N, each.n, each.m, each.k, &one, each.b, each.n, each.a,
                       each.k, &zero, each.c, each.n));
  }
}
