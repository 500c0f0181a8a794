#include <cuda.h>
#include <math_constants.h>

#include "shared.h"

void withDriver() { report("driver"); }
