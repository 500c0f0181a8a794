// Shared headers test the toolkit's macros, and each unit includes other headers before them.
#include "shared.h"
#include "wrapped.h"
// Too late for the tests above.
#include <cuda.h>

void withDriver();
void onHost();

int isNull(cudaStream_t stream) { return stream == nullptr; }

int main() {
  report("runtime");
  reportWrapped("runtime");
  withDriver();
  onHost();
  printf("%zu digits\n", sizeof(TEXT(__CUDACC_VER_MAJOR__)) - 1);
}
