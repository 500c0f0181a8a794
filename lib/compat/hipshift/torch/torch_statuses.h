// PyTorch's checks of cuBLAS and cuSOLVER, which know ROCm's statuses, made to take those of <hipshift/numbered/> too.
#pragma once

// A program without PyTorch may have macros of these names.
#if defined(__cplusplus) && __has_include(<ATen/hip/Exceptions.h>)
#include <ATen/hip/Exceptions.h>

// It loses to the conversions.
template <class Status>
Status hipshiftInRocm(Status status) {
  return status;
}

namespace at::cuda::blas {

template <class Status>
const char* _cublasGetErrorEnum(Status status) {  // NOLINT(readability-identifier-naming): PyTorch's name
  return _cublasGetErrorEnum(static_cast<hipblasStatus_t>(hipshiftInRocm(status)));
}

}  // namespace at::cuda::blas

#undef TORCH_CUDABLAS_CHECK
#define TORCH_CUDABLAS_CHECK(call)                                                                        \
  do {                                                                                                    \
    const auto hipshiftStatus = call;                                                                     \
    TORCH_CHECK(hipshiftStatus == 0, "CUDA error: ", at::cuda::blas::_cublasGetErrorEnum(hipshiftStatus), \
                " when calling `" #call "`");                                                             \
  } while (0)

#undef TORCH_CUSOLVER_CHECK
#define TORCH_CUSOLVER_CHECK(call)                                                                          \
  do {                                                                                                      \
    const auto hipshiftStatus = call;                                                                       \
    const int hipshiftNumber = hipshiftStatus;                                                              \
    /* An invalid value has this number in both libraries, and is an error of linear algebra to PyTorch. */ \
    TORCH_CHECK_LINALG(hipshiftNumber != 3,                                                                 \
                       "cusolver error: CUSOLVER_STATUS_INVALID_VALUE, when calling `" #call "`");          \
    TORCH_CHECK(hipshiftNumber == 0, "cusolver error: ", hipshiftNumber, ", when calling `" #call "`");     \
  } while (0)

#endif
