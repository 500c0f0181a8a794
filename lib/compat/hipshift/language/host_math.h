// nvcc gives its units the overloads of <math.h> unasked. A host compiler's units do not get them.
#pragma once

#ifdef __HIP__
#include <math.h>
#endif
