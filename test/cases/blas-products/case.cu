// Matrix products of cuBLAS and cuBLASLt, on small whole numbers so that every sum is exact.
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <vector>

constexpr int kM = 8, kN = 4, kK = 12, kLeading = 16, kSize = kLeading * kLeading, kBatch = 2;

template <class T>
T* filled(int seed) {
  std::vector<T> values;
  for (int i = 0; i < kBatch * kSize; ++i) values.push_back(T(float((i * seed + i / 5) % 7 - 3)));
  T* device;
  cudaMalloc(&device, values.size() * sizeof(T));
  cublasSetVector(values.size(), sizeof(T), values.data(), 1, device, 1);
  return device;
}

template <class T>
void show(const char* name, int status, const T* device) {
  std::vector<T> values(kBatch * kSize);
  cudaMemcpy(values.data(), device, values.size() * sizeof(T), cudaMemcpyDeviceToHost);
  double sum = 0;
  for (size_t i = 0; i < values.size(); ++i) sum += float(values[i]) * (i % 13 + 1);
  printf("%s: status %d, %g %g, weighted sum %g\n", name, status, float(values[0]), float(values[kLeading + 1]), sum);
}

int main() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  const float two = 2, minusOne = -1, zero = 0;
  float *a = filled<float>(2), *b = filled<float>(3), *c = filled<float>(5);
  show("sgemm NT", cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, kM, kN, kK, &two, a, kLeading, b, kLeading, &minusOne, c, kLeading), c);
  show("strided TN", cublasSgemmStridedBatched(handle, CUBLAS_OP_T, CUBLAS_OP_N, kM, kN, kK, &two, a, kLeading, kSize, b, kLeading, 0,
                                               &zero, c, kLeading, kSize, kBatch), c);
  float** lists;
  cudaMallocManaged(&lists, 6 * sizeof(float*));
  lists[0] = a + kSize, lists[1] = a, lists[2] = b, lists[3] = b + kSize, lists[4] = c, lists[5] = c + kSize;
  show("batched", cublasSgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, kM, kN, kK, &two, lists, kLeading, lists + 2, kLeading, &two,
                                     lists + 4, kLeading, kBatch), c);

  double *wideA = filled<double>(2), *wideC = filled<double>(4);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  show("device scalars", cublasDgemm(handle, CUBLAS_OP_T, CUBLAS_OP_T, kM, kN, kK, wideA, wideA, kLeading, wideA, kLeading, wideA + 1,
                                     wideC, kLeading), wideC);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);

  const cuComplex turn{1, 2}, keep{0, 1};
  show("cgemm CN", cublasCgemm(handle, CUBLAS_OP_C, CUBLAS_OP_N, kM, kN, kK, &turn, (cuComplex*)a, kLeading, (cuComplex*)b, kLeading,
                               &keep, (cuComplex*)c, kLeading), c);

  __nv_bfloat16 *shortA = filled<__nv_bfloat16>(2), *shortC = filled<__nv_bfloat16>(4);
  show("bfloat16", cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, kM, kN, kK, &two, shortA, CUDA_R_16BF, kLeading, shortA, CUDA_R_16BF,
                                kLeading, &minusOne, shortC, CUDA_R_16BF, kLeading, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT), shortC);
  signed char* bytes = filled<signed char>(3);
  int* whole = filled<int>(2);
  const int one = 1;
  show("int8", cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, kM, kN, kK, &one, bytes, CUDA_R_8I, kLeading, bytes, CUDA_R_8I, kLeading,
                            &one, whole, CUDA_R_32I, kLeading, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT), whole);

  cublasLtHandle_t light;
  cublasLtCreate(&light);
  __half *halfA = filled<__half>(2), *halfB = filled<__half>(3), *halfD = filled<__half>(4), *bias = filled<__half>(5);
  for (const cublasLtOrder_t order : {CUBLASLT_ORDER_COL, CUBLASLT_ORDER_ROW}) {
    cublasLtMatmulDesc_t product;
    cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    if (order == CUBLASLT_ORDER_COL) {
      const cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_RELU_BIAS;
      cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue);
      cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias, sizeof bias);
    }
    cublasLtMatrixLayout_t layouts[3];
    const int shapes[3][2] = {{kM, kK}, {kK, kN}, {kM, kN}};
    for (int i = 0; i < 3; ++i) {
      cublasLtMatrixLayoutCreate(&layouts[i], CUDA_R_16F, shapes[i][0], shapes[i][1], kLeading);
      cublasLtMatrixLayoutSetAttribute(layouts[i], CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order);
    }
    show(order == CUBLASLT_ORDER_COL ? "lt with bias and ReLU" : "lt by rows",
         cublasLtMatmul(light, product, &two, halfA, layouts[0], halfB, layouts[1], &minusOne, halfD, layouts[2], halfD, layouts[2],
                        nullptr, nullptr, 0, 0), halfD);
  }
}
