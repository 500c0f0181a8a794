#ifdef NEVER_DEFINED
#include <cublas_v2.h>
#else
#include <cuda.h>
#endif
#include <math_constants.h>

#include "shared.h"
#include "wrapped.h"

void withDriver() {
  report("driver");
  reportWrapped("driver");
  printf("line %d\n", __LINE__);
}
