// Stands in for cublas_v2.h. hipBLAS before ROCm 7 takes cuBLAS's complex, data and compute types only when asked to.
#pragma once

#ifndef HIPBLAS_V2
#define HIPBLAS_V2
#endif

#include <hipblas/hipblas.h>

#ifdef __cplusplus
#include <hip/hip_fp16.h>
#endif
