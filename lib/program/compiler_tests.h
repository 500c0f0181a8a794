#pragma once

#include <vector>

#include "program/summary.h"

namespace hipshift {

// The indices of the conditions that take Clang for a host compiler: a later branch asks for nvcc, and only that one
// defines a macro for device code. HIP's compiler is Clang too, so these must not hold for it.
//
//   #if defined(__clang__)
//   #define HD inline
//   #elif defined(__CUDACC__)
//   #define HD __host__ __device__ inline
std::vector<size_t> testsForClangAsHostCompiler(const Summary& summary);

}  // namespace hipshift
