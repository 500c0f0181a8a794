// Where a file speaks of CUDA's vector types. A program that never does is left with HIP's.
#pragma once

#include "syntax/token.h"

namespace hipshift {

// `float4`, `make_float4`, `double4_32a`, `half2` and `cuComplex`; also the `T` of `T##4`, which may paste one.
bool mayNameVector(const Token& name);

// The name in `struct float4 {`, `using float4 =` or `} float4;`.
bool definesVectorName(const Token& name);

}  // namespace hipshift
