#include <hip/hip_runtime.h>
#line 1
#include "util.h"
void kept() { startHipTimer(); cudaFrobnicate(); }
