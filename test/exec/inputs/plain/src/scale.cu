#include <factor.cuh>

__device__ int scaled(int value) { return kFactor * value; }
