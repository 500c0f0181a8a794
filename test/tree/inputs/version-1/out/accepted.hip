#include <hip/hip_runtime.h>
#line 1
#ifdef FAST
void accepted() { calibrateCudaTimer(); }
#endif
