#include "plan.h"

#include <cuda_runtime_api.h>
#include <stdio.h>

#include "check.h"

enum Own { kTurned = CUBLAS_OP_T };
static const int kAttributes[] = {cudaDevAttrMaxThreadsPerBlock, cudaDevAttrMaxBlockDimZ};
static const struct {
  enum cudaDeviceAttr attribute;
  const char* name;
} kRows[] = {{2, "x"}, {cudaDevAttrMaxBlockDimY, "y"}};
static int calls;

static cublasStatus_t invalid(void) { return ++calls, CUBLAS_STATUS_INVALID_VALUE; }
static cublasStatus_t statusOf(int code) { return code; }
static cudaError_t noMemory(void) { return cudaErrorMemoryAllocation; }

static const char* nameOf(cublasOperation_t operation) {
  switch (operation) {
    case 0: return "plain";
    case CUBLAS_OP_T: return "turned";
    default: return "other";
  }
}

static const char* describe(int code) {
  switch (code) {
    case CUBLAS_STATUS_INVALID_VALUE: return "invalid";
    case 13: return "failed";
    default: return "other";
  }
}

Plan planFor(int transposes) {
  Plan plan = {.size = 2};
  plan.left = transposes;
  return plan;
}

void report(void) {
  CHECK(invalid());
  CHECK(noMemory());
  checkOwn(3);
  printf("%d %s %s %d\n", calls, describe(statusOf(7)), describe(CUBLAS_STATUS_EXECUTION_FAILED),
         statusOf(13) == CUBLAS_STATUS_EXECUTION_FAILED);
  for (cublasOperation_t operation = CUBLAS_OP_N; operation <= CUBLAS_OP_C; operation++)
    printf("%d %c %s\n", operation, "NTC"[operation], nameOf(operation));
  for (int number = 0; number < 2; ++number) {
    cublasFillMode_t fill = number ? number : CUBLAS_FILL_MODE_LOWER;
    int most = 0, along = 0;
    cudaDeviceGetAttribute(&most, kAttributes[0], 0);
    cudaDeviceGetAttribute(&along, kRows[number].attribute, 0);
    printf("%s %s %d %d: %d %d %s %d\n", nameOf(number), nameOf(kTurned), fill == CUBLAS_FILL_MODE_UPPER,
           kAttributes[number], most, kRows[number].attribute, kRows[number].name, along);
  }
  for (int algorithm = CUBLAS_GEMM_ALGO0; algorithm <= CUBLAS_GEMM_ALGO2; ++algorithm) printf("%d ", algorithm);
}
