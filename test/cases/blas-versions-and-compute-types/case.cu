// cuBLAS's versions agree with its macros, and the fast and pedantic compute types give a product.
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_fp16.h>

#include <cstdio>

#define SHOW(call) printf("%d: %d\n", __LINE__, int(call))

constexpr int kSide = 4, kSize = kSide * kSide;

int main() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  int version, major, minor, patch;
  SHOW(cublasGetVersion(handle, &version));
  SHOW(version / 10000 == CUBLAS_VER_MAJOR);
  SHOW(cublasGetProperty(MAJOR_VERSION, &major));
  SHOW(cublasGetProperty(MINOR_VERSION, &minor));
  SHOW(cublasGetProperty(PATCH_LEVEL, &patch));
  SHOW(major * 10000 + minor * 100 + patch == version);
  SHOW(CUBLAS_VER_MAJOR * 10000 + CUBLAS_VER_MINOR * 100 + CUBLAS_VER_PATCH == CUBLAS_VERSION);
  SHOW(cublasLtGetVersion() == size_t(version));
  SHOW(cublasLtGetProperty(MAJOR_VERSION, &minor));
  SHOW(minor == major);
  SHOW(cublasGetCudartVersion() / 1000 == CUDART_VERSION / 1000);
  SHOW(cublasLtGetCudartVersion() == cublasGetCudartVersion());

  float *a, *c, **lists;
  cudaMallocManaged(&a, kSize * sizeof(float));
  cudaMallocManaged(&c, kSize * sizeof(float));
  cudaMallocManaged(&lists, 2 * sizeof(float*));
  lists[0] = a, lists[1] = c;
  for (int index = 0; index < kSize; ++index) a[index] = index % 5 - 2, c[index] = 0;
  const float one = 1;
  const auto show = [&](int status) {
    cudaDeviceSynchronize();
    printf("status %d: %g %g\n", status, c[0], c[kSize - 3]);
  };
  cublasLtHandle_t light;
  cublasLtCreate(&light);
  cublasLtMatrixLayout_t layout;
  cublasLtMatrixLayoutCreate(&layout, CUDA_R_32F, kSide, kSide, kSide);
  for (const cublasComputeType_t type : {CUBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_COMPUTE_32F_FAST_16F,
                                         CUBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_PEDANTIC}) {
#define SHAPE handle, CUBLAS_OP_N, CUBLAS_OP_T, kSide, kSide, kSide, &one
    show(cublasGemmEx(SHAPE, a, CUDA_R_32F, kSide, a, CUDA_R_32F, kSide, &one, c, CUDA_R_32F, kSide, type, CUBLAS_GEMM_DEFAULT));
    show(cublasGemmStridedBatchedEx(SHAPE, a, CUDA_R_32F, kSide, 0, a, CUDA_R_32F, kSide, 0, &one, c, CUDA_R_32F, kSide, kSize, 1,
                                    type, CUBLAS_GEMM_DEFAULT));
    show(cublasGemmBatchedEx(SHAPE, (void**)lists, CUDA_R_32F, kSide, (void**)lists, CUDA_R_32F, kSide, &one, (void**)lists + 1,
                             CUDA_R_32F, kSide, 1, type, CUBLAS_GEMM_DEFAULT));
    cublasLtMatmulDesc_t product;
    cublasLtMatmulDescCreate(&product, type, CUDA_R_16F);
    cudaDataType_t scale = CUDA_R_32F;
    cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_SCALE_TYPE, &scale, sizeof scale);
    show(cublasLtMatmul(light, product, &one, a, layout, a, layout, &one, c, layout, c, layout, nullptr, nullptr, 0, nullptr));
    size_t written;
    scale = CUDA_R_8I;
    cublasLtMatmulDescGetAttribute(product, CUBLASLT_MATMUL_DESC_SCALE_TYPE, &scale, sizeof scale, &written);
    SHOW(scale == CUDA_R_32F && written == sizeof scale);
  }
}
