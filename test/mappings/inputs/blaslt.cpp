// cuBLASLt's products in the forms that hipBLASLt accepts and computes otherwise. blaslt.txt is what an NVIDIA GPU
// printed.
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include "check.h"

constexpr int kRows = 4, kColumns = 8, kDepth = 12, kLeading = 16, kBatchStride = kLeading * kLeading;

struct Problem {
  const char* name;
  bool rowMajor[3] = {};  // A, B, and both C and D
  bool transposed[2] = {};
  int batches = 1;
  cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  bool scalarsOnDevice = false, withoutC = false;
};

template <class Number>
Number* filled(int seed) {
  Number* values = nullptr;
  OK(cudaMallocManaged(&values, 2 * kBatchStride * sizeof(Number)));
  for (int index = 0; index < 2 * kBatchStride; ++index)
    values[index] = Number(float((index * seed + index / 7) % 5 - 2));
  return values;
}

cublasLtMatrixLayout_t layout(const Problem& problem, cudaDataType type, int matrix, int rows, int columns) {
  const bool turned = matrix < 2 && problem.transposed[matrix];
  const cublasLtOrder_t order = problem.rowMajor[matrix] ? CUBLASLT_ORDER_ROW : CUBLASLT_ORDER_COL;
  const int64_t stride = kBatchStride;
  cublasLtMatrixLayout_t made;
  OK(cublasLtMatrixLayoutCreate(&made, type, turned ? columns : rows, turned ? rows : columns, kLeading));
  OK(cublasLtMatrixLayoutSetAttribute(made, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order));
  OK(cublasLtMatrixLayoutSetAttribute(made, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &problem.batches, sizeof(int)));
  OK(cublasLtMatrixLayoutSetAttribute(made, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride, sizeof stride));
  uint64_t rowsRead = 0;
  size_t written = 0;
  OK(cublasLtMatrixLayoutGetAttribute(made, CUBLASLT_MATRIX_LAYOUT_ROWS, &rowsRead, sizeof rowsRead, &written));
  EXPECT(rowsRead == uint64_t(turned ? columns : rows) && written == sizeof rowsRead);
  return made;
}

template <class Value>
void set(cublasLtMatmulDesc_t operation, cublasLtMatmulDescAttributes_t attribute, Value value) {
  OK(cublasLtMatmulDescSetAttribute(operation, attribute, &value, sizeof value));
}

template <class Number>
void multiply(cublasLtHandle_t handle, const Problem& problem) {
  const cudaDataType type = sizeof(Number) == 2 ? CUDA_R_16F : CUDA_R_32F;
  Number *a = filled<Number>(1), *b = filled<Number>(2), *c = filled<Number>(3), *d = filled<Number>(4);
  Number onHost[2] = {Number(2.0F), Number(problem.withoutC ? 0.0F : -3.0F)};
  Number* scalars = problem.scalarsOnDevice ? filled<Number>(6) : onHost;
  scalars[0] = onHost[0], scalars[1] = onHost[1];

  cublasLtMatmulDesc_t operation;
  OK(cublasLtMatmulDescCreate(&operation, type == CUDA_R_16F ? CUBLAS_COMPUTE_16F : CUBLAS_COMPUTE_32F, CUDA_R_32F));
  set(operation, CUBLASLT_MATMUL_DESC_SCALE_TYPE, type);
  if (problem.transposed[0]) set(operation, CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T);
  if (problem.transposed[1]) set(operation, CUBLASLT_MATMUL_DESC_TRANSB, CUBLAS_OP_T);
  if (problem.scalarsOnDevice) set(operation, CUBLASLT_MATMUL_DESC_POINTER_MODE, CUBLASLT_POINTER_MODE_DEVICE);
  set(operation, CUBLASLT_MATMUL_DESC_EPILOGUE, problem.epilogue);
  if (problem.epilogue == CUBLASLT_EPILOGUE_BIAS) set(operation, CUBLASLT_MATMUL_DESC_BIAS_POINTER, filled<Number>(7));
  const auto layoutA = layout(problem, type, 0, kRows, kDepth), layoutB = layout(problem, type, 1, kDepth, kColumns);
  const auto layoutD = layout(problem, type, 2, kRows, kColumns);

  cublasLtMatmulPreference_t preference;
  const uint32_t alignment = 16;
  OK(cublasLtMatmulPreferenceCreate(&preference));
  OK(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, &alignment, 4));
  cublasLtMatmulHeuristicResult_t chosen;
  int found = 0;
  cublasStatus_t status = cublasLtMatmulAlgoGetHeuristic(handle, operation, layoutA, layoutB, layoutD, layoutD,
                                                         preference, 1, &chosen, &found);
  if (found == 1) {
    status = cublasLtMatmul(handle, operation, &scalars[0], a, layoutA, b, layoutB, &scalars[1],
                            problem.withoutC ? nullptr : c, layoutD, d, layoutD, &chosen.algo, nullptr, 0, nullptr);
  }
  OK(cudaDeviceSynchronize());
  long digest = 0;
  for (int index = 0; index < 2 * kBatchStride; ++index) digest += long(float(d[index])) * (index * index + 1);
  printf("%s, rows %d%d%d, transposed %d%d: ", problem.name, problem.rowMajor[0], problem.rowMajor[1],
         problem.rowMajor[2], problem.transposed[0], problem.transposed[1]);
  status == CUBLAS_STATUS_SUCCESS ? printf("%ld\n", digest) : puts("refused");
  for (const auto each : {layoutA, layoutB, layoutD}) OK(cublasLtMatrixLayoutDestroy(each));
  OK(cublasLtMatmulDescDestroy(operation));
}

int main() {
  cublasLtHandle_t handle;
  OK(cublasLtCreate(&handle));
  for (int bits = 0; bits < 32; ++bits) {
    const auto bit = [&](int number) { return (bits >> number & 1) != 0; };
    multiply<float>(handle, {"orders", {bit(0), bit(1), bit(2)}, {bit(3), bit(4)}, 1 + bits % 3 / 2});
  }
  multiply<float>(handle, {"bias", {true, false, false}, {}, 1, CUBLASLT_EPILOGUE_BIAS});
  multiply<float>(handle, {"bias", {true, true, true}, {}, 1, CUBLASLT_EPILOGUE_BIAS});
  multiply<float>(handle, {"relu", {true, false, false}, {}, 1, CUBLASLT_EPILOGUE_RELU});
  multiply<float>(handle, {"scalars on the device", {}, {}, 1, CUBLASLT_EPILOGUE_DEFAULT, true});
  multiply<float>(handle, {"no C", {}, {}, 1, CUBLASLT_EPILOGUE_DEFAULT, false, true});
  multiply<__half>(handle, {"halves"});
  multiply<__half>(handle, {"halves on the device", {true, true, true}, {}, 1, CUBLASLT_EPILOGUE_DEFAULT, true});
  OK(cublasLtDestroy(handle));

  cublasHandle_t blas;
  OK(cublasCreate(&blas));
  multiply<float>((cublasLtHandle_t)blas, {"cuBLAS's handle"});
}
