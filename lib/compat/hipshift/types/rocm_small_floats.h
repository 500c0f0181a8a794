// ROCm's bfloat16 and 8-bit floats, read so that they compile with CUDA's vector types. PyTorch, hipCUB and hipBLASLt
// include them, so this header comes before those.
#pragma once

#include <hipshift/vector_types.h>

#ifdef __HIP__
#include <hipshift/float16/bfloat16_type.h>

#define float2 hipshift::Constructible<::float2>
#define float4 hipshift::Constructible<::float4>
#define double2 hipshift::Constructible<::double2>
#include <hip/hip_fp8.h>
#undef float2
#undef float4
#undef double2
#endif
