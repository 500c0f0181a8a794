// CUDA's vector types and dim3, in place of HIP's. Include this before any header of ROCm or PyTorch.
//
// HIP's float4 is a class with constructors and operators, where CUDA's is a plain struct. So `float4 v{1}`, `z * w` on
// a complex float2 and alignof(double4) would all mean something else. This header reads the part of ROCm that needs
// HIP's classes with their names hidden. Every later header, from ROCm or not, sees CUDA's structs.
#pragma once

#ifdef HIP_INCLUDE_HIP_AMD_DETAIL_HIP_VECTOR_TYPES_H
#error "HIP's vector types came first. Include <hipshift/vector_types.h> before any header of ROCm or PyTorch."
#endif

#define HIPSHIFT_HAS_VECTOR_TYPES

#ifdef __HIP__
#include <hip/hip_common.h>
#include <hip/hip_version.h>

#include <hipshift/types/hide_names.h>
// Declares the classes.
#include <hip/hip_vector_types.h>
// From here on, float4 is CUDA's.
#include <hipshift/types/restore_names.h>
#else
// A host compiler reads nothing that needs HIP's classes, so their include guard can keep them out.
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_VECTOR_TYPES_H
#endif

#include <hipshift/types/vectors.h>

// Without a platform, a host file is being built with no GPU support, and ROCm may be absent.
#if defined(__cplusplus) && defined(__HIP_PLATFORM_AMD__)
#include <hipshift/types/dim3.h>
#endif

#ifdef __HIP__
#include <hipshift/types/device_runtime.h>
#endif
