// C mixes members and numbers freely. They keep CUDA's numbers there too, and in a header that C++ shares.
#include <cstdio>

#include "plan.h"

int main() {
  report();
  const Plan plan = planFor(1);
  printf("%d %d %d %d\n", plan.left == CUBLAS_OP_T, plan.right == CUBLAS_OP_N, codeOf(plan.left), codeOf(plan.right));
}
