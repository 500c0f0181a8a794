// A member of an enumeration that ROCm numbers differently has CUDA's number wherever it is used as one.
#include <cublas_v2.h>

#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

enum Side { kPlain = CUBLAS_OP_N, kTurned = CUBLAS_OP_T };
struct Plan {
  int operation = CUBLAS_OP_T;
  cublasFillMode_t fill = CUBLAS_FILL_MODE_UPPER;
};
const int kAttributes[] = {cudaDevAttrMaxThreadsPerBlock, cudaDevAttrMaxBlockDimX};

#define CHECK(call)                                       \
  do {                                                    \
    auto status = (call);                                 \
    if (status) printf("failed with %d\n", (int)status);  \
  } while (0)
#define REPORT(status) printf("%d %s\n", status, isInvalid(status) ? "invalid" : "other")

bool isInvalid(cublasStatus_t status) { return status == CUBLAS_STATUS_INVALID_VALUE; }

template <class Status>
void check(Status status) {
  if (status) fprintf(stdout, "code=%u\n", static_cast<unsigned>(status));
}

#define SAME(left, right) ((left) == (right))

template <int kOperation>
bool isTurned() { return kOperation == CUBLAS_OP_T; }

int asCode(cublasStatus_t status) { return status; }

const char* describe(int code) {
  switch (code) {
    case CUBLAS_STATUS_SUCCESS: return "success";
    case CUBLAS_STATUS_INVALID_VALUE: return "invalid";
    case 13: return "failed";
    default: return "other";
  }
}

void useOperation(cublasOperation_t operation) {
  const int rows[] = {10, 20, 30};
  printf("%c %d %d %d %d %d\n", "NTC"[operation], rows[operation], operation ? 1 : 0, !operation, operation * 2 + 1,
         operation > 0);
  if (operation && operation != CUBLAS_OP_C) std::cout << "transposed " << operation << '\n';
  int kept = operation;
  printf("%s %d %d %d\n", std::to_string(operation).c_str(), kept, kept == CUBLAS_OP_T, (cublasOperation_t)kept == operation);
  switch (operation) {
    case CUBLAS_OP_N: puts("plain"); break;
    case 1: puts("one"); break;
    default: puts("conjugate");
  }
}

int main() {
  for (cublasOperation_t operation : {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C}) useOperation(operation);
  const Plan plan;
  const Side side = kTurned;
  printf("%d %d %d %d\n", plan.operation, plan.fill, side, static_cast<cublasOperation_t>(side) == CUBLAS_OP_T);

  const cublasStatus_t invalid = CUBLAS_STATUS_INVALID_VALUE;
  CHECK(invalid);
  CHECK(cudaErrorInvalidValue);
  REPORT(invalid);
  check(invalid);
  check(cudaErrorMemoryAllocation);
  printf("%s %s %d\n", describe(asCode(invalid)), describe(CUBLAS_STATUS_EXECUTION_FAILED),
         isInvalid((cublasStatus_t)asCode(invalid)));

  printf("%d %d %d %d\n", SAME(invalid, 7), SAME(invalid, CUBLAS_STATUS_INVALID_VALUE), isTurned<CUBLAS_OP_T>(),
         isTurned<CUBLAS_OP_N>());

  const std::vector<cudaDeviceAttr> named = {cudaDevAttrMaxThreadsPerBlock};
  int threads = 0, width = 0;
  cudaDeviceGetAttribute(&threads, named[0], 0);
  cudaDeviceGetAttribute(&width, (cudaDeviceAttr)kAttributes[1], 0);
  printf("%d: %d, %d: %d\n", kAttributes[0], threads, kAttributes[1], width);
}
