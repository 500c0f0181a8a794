// Stands for <cuda.h> where another header tests CUDA_VERSION, and comes after it in only some units.
#pragma once

#include <hip/hip_runtime.h>
#include <hipshift/virtual_device.h>

#define HIPSHIFT_DRIVER_VERSION HIPSHIFT_CUDA_VERSION
