// PyTorch's CUDA names in the spellings that extensions use. This file is only compiled.
#include <ATen/cuda/Exceptions.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <cublas_v2.h>
#include <cusolverDn.h>

cudaStream_t qualified(c10::Device device, const c10::DataPtr& data) {
  const at::cuda::OptionalCUDAGuard optional(device);
  const c10::cuda::CUDAGuard guard(device);
  at::cuda::CUDAStream side = at::cuda::getStreamFromPool();
  const c10::cuda::CUDAStreamGuard streamGuard(side);
  c10::cuda::CUDACachingAllocator::recordStream(data, side);
  c10::cuda::CUDACachingAllocator::raw_delete(c10::cuda::CUDACachingAllocator::raw_alloc(c10::cuda::device_count()));
  C10_CUDA_CHECK(cudaDeviceSynchronize());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return at::cuda::getCurrentCUDAStream();
}

cudaStream_t unqualified() {
  using namespace at::cuda;
  using c10::cuda::CUDAGuard;
  CUDAGuard guard(0);
  return getDefaultCUDAStream(current_device()).stream();
}

const char* checked(cublasHandle_t blas, cusolverDnHandle_t solver, cublasStatus_t status) {
  TORCH_CUDABLAS_CHECK(cublasSetStream(blas, nullptr));
  TORCH_CUSOLVER_CHECK(cusolverDnDestroy(solver));
  static_assert(CUBLAS_STATUS_INVALID_VALUE == 7, "as in cublas_api.h");
  return at::cuda::blas::_cublasGetErrorEnum(status);
}
