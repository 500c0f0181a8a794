// Calls whose HIP signature differs, in libraries that the simulator lacks. This file is only compiled.
#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>
#include <cusparse.h>
#include <nvrtc.h>
#include <thrust/copy.h>
#include <thrust/system/cuda/execution_policy.h>

#include <cuda/std/functional>

#if !defined(CUBLAS_API_H_) || !defined(_CUFFT_H_) || CUBLAS_VERSION < 110000
#error A guard has lost its meaning
#endif

__device__ float* pointerSymbol;

void products(cublasHandle_t blas, __half* h, const __half* const* hs, __half* const* outs, cuComplex* z, const float* const* lu,
              const int* pivots, float* const* inverses, int* info) {
  const cublasOperation_t n = CUBLAS_OP_N;
  cublasSetMathMode(blas, CUBLAS_TF32_TENSOR_OP_MATH);
  cublasHgemm(blas, n, n, 1, 1, 1, h, h, 1, h, 1, h, h, 1);
  cublasHgemmBatched(blas, n, n, 1, 1, 1, h, hs, 1, hs, 1, h, outs, 1, 1);
  cublasCgemm(blas, n, n, 1, 1, 1, z, z, 1, z, 1, z, z, 1);
  cublasGemmStridedBatchedEx(blas, n, n, 1, 1, 1, h, h, CUDA_R_16F, 1, 1, h, CUDA_R_16F, 1, 1, h, h, CUDA_R_16F, 1, 1, 1,
                             CUDA_R_16F, CUBLAS_GEMM_DEFAULT_TENSOR_OP);
  cublasGemmBatchedEx(blas, n, n, 1, 1, 1, h, (const void* const*)hs, CUDA_R_16F, 1, (const void* const*)hs, CUDA_R_16F, 1, h,
                      (void* const*)outs, CUDA_R_16F, 1, 1, CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT);
  cublasSgetriBatched(blas, 1, lu, 1, pivots, inverses, 1, info, 1);
}

bool isLicence(cublasStatus_t status) {
  switch (status) {
    case CUBLAS_STATUS_NOT_SUPPORTED: return false;
    case CUBLAS_STATUS_LICENSE_ERROR: return true;
    default: return false;
  }
}

void others(cusparseHandle_t sparse, cusparseMatDescr_t matrix, cufftHandle plan, cufftComplex* z, nvrtcProgram program) {
  int bytes = 0;
  cusparseScsr2gebsr_bufferSize(sparse, CUSPARSE_DIRECTION_ROW, 1, 1, matrix, nullptr, nullptr, nullptr, 1, 1, &bytes);
  cufftExecC2C(plan, z, z, CUFFT_INVERSE);
  const char* const options[] = {"-O3"};
  nvrtcCompileProgram(program, 1, options);
  (void)thrust::cuda::par.on(nullptr);
}

void graphs(cudaGraph_t graph, cudaGraphNode_t node, cudaStream_t stream, CUfunction function, void* host) {
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphInstantiate(&exec, graph, NULL, NULL, 0);
  cudaGraphExecUpdateResultInfo info;
  cudaGraphExecUpdate(exec, graph, &info);
  size_t count = 0;
  cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &count);
  cudaGraphAddDependencies(graph, &node, &node, NULL, 1);
  cudaStreamCaptureStatus status;
  cudaStreamGetCaptureInfo(stream, &status);
  cudaGraphAddMemcpyNodeToSymbol(&node, graph, nullptr, 0, pointerSymbol, host, 8, 0, cudaMemcpyHostToDevice);
  cudaUserObject_t object;
  cudaUserObjectCreate(&object, new int, 1, cudaUserObjectNoDestructorSync);
  int grid = 0, block = 0;
  cuOccupancyMaxPotentialBlockSize(&grid, &block, function, nullptr, 0, 0);
  cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 1024);
}

__global__ void surfaces(cudaSurfaceObject_t surface) {
  float value = surf2Dread<float>(surface, 0, 0);
  surf2Dread(&value, surface, 4, 0, cudaBoundaryModeZero);
  surf2Dwrite(value, surface, 8, 0, cudaBoundaryModeTrap);
}

void select(const unsigned* values, const unsigned* flags, unsigned* out) {
  thrust::copy_if(thrust::cuda::par, values, values + 1, flags, out, cuda::std::identity());
}
