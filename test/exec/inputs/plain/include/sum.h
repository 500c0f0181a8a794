#pragma once
#include <cuda_runtime.h>

cudaError_t sum(float4* out, cudaStream_t stream);
const char* label();
