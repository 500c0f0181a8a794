// cuBLASLt reads an attribute through a void pointer, so it may be given as a member, or in an integer.
#include <cublasLt.h>

#include <cstdint>
#include <cstdio>

template <class Value>
void multiply(cublasLtHandle_t handle, float* data, Value transposition) {
  cublasLtMatmulDesc_t product;
  cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_TRANSA, &transposition, sizeof transposition);
  cublasLtMatrixLayout_t square;
  cublasLtMatrixLayoutCreate(&square, CUDA_R_32F, 2, 2, 2);
  const float one = 1, zero = 0;
  float* out = data + 128;
  const int status = cublasLtMatmul(handle, product, &one, data, square, data + 64, square, &zero, out, square, out,
                                    square, nullptr, nullptr, 0, 0);
  cudaDeviceSynchronize();
  int32_t read = -1;
  size_t written;
  cublasLtMatmulDescGetAttribute(product, CUBLASLT_MATMUL_DESC_TRANSA, &read, sizeof read, &written);
  printf("%d %d: %g %g %g %g\n", status, read == CUBLAS_OP_T, out[0], out[1], out[2], out[3]);
}

int main() {
  float* data;
  cudaMallocManaged(&data, 192 * sizeof *data);
  for (int i = 0; i < 192; ++i) data[i] = i % 7;
  cublasLtHandle_t handle;
  cublasLtCreate(&handle);
  const int32_t kept = CUBLAS_OP_T;
  multiply(handle, data, CUBLAS_OP_T);
  multiply(handle, data, kept);
  multiply(handle, data, 0);
  multiply(handle, data, 1);
}
