#pragma once
#include <cuda_runtime.h>

cudaError_t sum(int* total);
int made();
const char* greeting();
