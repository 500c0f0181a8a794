// CUDA's plain constants and calling conventions that HIP has no name for.
#pragma once

#define cudaSharedmemCarveoutDefault (-1)
#define cudaSharedmemCarveoutMaxShared 100
#define cudaSharedmemCarveoutMaxL1 0
#define cudaPeerAccessDefault 0
#define CU_STREAM_WRITE_VALUE_DEFAULT 0

#define CUDA_CB
#define CUDAAPI
#define CUDART_CB
#define CUDARTAPI
