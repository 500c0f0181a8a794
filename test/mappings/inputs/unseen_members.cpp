// Members in code that leans on a header which the translation does not have. The numbers are those of CUDA's headers.
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <unseen_library.h>

#include <map>
#include <vector>

#include "check.h"

#define IS_ONE(x) ((x) == 1)

struct Plan {
  cublasOperation_t op;
  cublasGemmAlgo_t algorithm;
};

bool isTurned(cublasOperation_t op) { return op == CUBLAS_OP_T; }
cublasStatus_t fail() { return CUBLAS_STATUS_INVALID_VALUE; }

template <class Value>
int choose(Value value) {
  switch (value) {
    case 1: return value == 1 ? 10 : -1;
    default: return 0;
  }
}

int main() {
  cublasOperation_t op = CUBLAS_OP_T, other = CUBLAS_OP_C;
  Plan plans[2] = {{op, CUBLAS_GEMM_DEFAULT_TENSOR_OP}, {other, CUBLAS_GEMM_ALGO3}};
  EXPECT(IS_ONE(op) && IS_ONE(1) && choose(op) == 10 && choose(1) == 10);
  EXPECT(unseen::twice(op) == 2 && unseen::twice(plans[1].op) == 4 && unseen::twice(fail()) == 14);
  EXPECT(unseen::twice(op == other ? op : CUBLAS_OP_C) == 4 && unseen::twice(op + 1) == 4);
  EXPECT(unseen::same(op, 1) && unseen::same(op, CUBLAS_OP_T) && !unseen::same(fail(), CUBLAS_STATUS_SUCCESS));
  EXPECT(isTurned(static_cast<cublasOperation_t>(unseen::one())) && isTurned((cublasOperation_t)unseen::one()));

  unseen::Box<int> number(op);
  unseen::Box<decltype(op)> member(op);
  EXPECT(number.value == op && member.value == op && isTurned(member.value));
  number.value = other;
  member.value = other;
  EXPECT(number.value == 2 && member.value == CUBLAS_OP_C);

  int turned = 0;
  for (const unseen::Box<int>& box : unseen::boxes()) {
    cublasOperation_t inner = (cublasOperation_t)box.value;
    const auto captured = [inner] { return isTurned(inner); };
    switch (box.value) {
      case CUBLAS_OP_T: turned += captured() + inner; break;
      default: break;
    }
  }
  EXPECT(turned == 2);

  std::map<cublasOperation_t, int> counts = {{op, 5}};
  std::vector<cublasOperation_t> ops = {other};
  for (const unseen::Box<int>& box : unseen::boxes()) {
    counts[op] = other;
    auto found = counts.find(op);
    EXPECT(unseen::twice(found->first) == 2 && found->second == 2 && unseen::twice(ops.back()) == 4);
    for (auto each : ops) EXPECT(each + box.value == 2 + box.value);
  }

  EXPECT(plans[0].algorithm != CUBLAS_GEMM_DEFAULT && plans[0].algorithm > plans[1].algorithm);
  EXPECT(CUBLAS_GEMM_DEFAULT_TENSOR_OP + 1 == 100 && CUBLAS_GEMM_DFALT_TENSOR_OP + 1 == 100 && CUBLAS_GEMM_DFALT + 1 == 0);
  switch (cudaErrorApiFailureBase) {
    case cudaErrorApiFailureBase: unseen::say("%d ", cudaErrorApiFailureBase);
    default: break;
  }
  unseen::say("%d %d %d\n", plans[0].algorithm, plans[1].algorithm, fail());
}
