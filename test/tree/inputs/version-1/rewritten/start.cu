#include <hip/hip_runtime.h>
#include <hipshift/hints.h>
#line 1
void start() { hipshiftProfilerStart(); }
