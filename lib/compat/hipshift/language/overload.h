// How a compat function takes its place among the functions of the same name that HIP or the program declares.
//
// From weakest to strongest, when the parameters match equally well:
//   HIPSHIFT_SUPPLY   a function that HIP lacks. It is a template, so a later ROCm's or the program's own wins.
//   (unmarked)        HIP's functions and the program's.
//   HIPSHIFT_CORRECT  a function that HIP has with another result than CUDA's.
//   HIPSHIFT_PREFER   the program's own function where HIP has one with the same signature, e.g. atomicMin(float*).
//
// The last two rest on Clang's rule that enable_if makes a separate overload, which beats one with fewer conditions.
// Calls therefore keep their CUDA names. A host compiler sees none of HIP's device functions and needs no such rule.
#pragma once

// The parameter takes nothing that a call such as `min<int>(a, b)` gives the program's own template.
#define HIPSHIFT_SUPPLY template <decltype(nullptr) = nullptr>

#ifdef __HIP__
#include <hip/hip_runtime.h>

// -Wpedantic would flag each use, in the program too.
#pragma clang diagnostic ignored "-Wgcc-compat"

#define HIPSHIFT_CORRECT __attribute__((enable_if(true, "")))
#define HIPSHIFT_PREFER HIPSHIFT_CORRECT HIPSHIFT_CORRECT
#define HIPSHIFT_HOST_DEVICE __host__ __device__ inline __attribute__((always_inline))
#define HIPSHIFT_DEVICE __device__ inline __attribute__((always_inline))
#else
#define HIPSHIFT_CORRECT HIPSHIFT_SUPPLY
#define HIPSHIFT_PREFER
#define HIPSHIFT_HOST_DEVICE inline
#endif
