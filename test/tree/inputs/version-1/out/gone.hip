#include <hip/hip_runtime.h>
#line 1
void gone() { hipFree(0); }
