// HIP's device functions, made to work on CUDA's vector types. See <hipshift/vector_types.h>.
#pragma once

#include <hipshift/types/dim3.h>
#include <hipshift/types/texels.h>

// Read while float4 is CUDA's, since these functions only load and compile for either kind of vector.
#include <hip/amd_detail/amd_hip_common.h>
// Needs the header above.
#include <hip/amd_detail/hip_ldg.h>

#define threadIdx hipshift_rocm_threadIdx
#define blockIdx hipshift_rocm_blockIdx
#define blockDim hipshift_rocm_blockDim
#define gridDim hipshift_rocm_gridDim
#include <hipshift/types/hide_names.h>
// Its texture, surface and dot product functions use the inside of HIP's classes.
#include <hip/hip_runtime.h>
// From here on, every name is CUDA's.
#include <hipshift/types/restore_names.h>
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim

namespace hipshift {

// HIP's built-in variables convert only to dim3.
template <class Builtin>
struct BuiltinVariable : Builtin {
  __device__ __attribute__((always_inline)) operator uint3() const { return uint3{this->x, this->y, this->z}; }
};

}  // namespace hipshift

// Like HIP's, they hold nothing and are never defined.
extern const __device__ __attribute__((weak)) hipshift::BuiltinVariable<__hip_builtin_threadIdx_t> threadIdx;
extern const __device__ __attribute__((weak)) hipshift::BuiltinVariable<__hip_builtin_blockIdx_t> blockIdx;
extern const __device__ __attribute__((weak)) hipshift::BuiltinVariable<__hip_builtin_blockDim_t> blockDim;
extern const __device__ __attribute__((weak)) hipshift::BuiltinVariable<__hip_builtin_gridDim_t> gridDim;
