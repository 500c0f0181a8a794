#pragma once

__device__ int warpSum(int value);
__device__ void publish(int* out, int value);
