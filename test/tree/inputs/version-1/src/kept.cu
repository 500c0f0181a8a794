#include "util.h"
void kept() { startCudaTimer(); cudaFrobnicate(); }
