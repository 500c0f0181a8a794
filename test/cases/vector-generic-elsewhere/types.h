#pragma once
#include <cuda_runtime.h>

using Color = float4;
typedef float2 Point;
using Position = Point;
#define PAIR double2

namespace geometry {
using Cell = int3;
}

template <int kLanes> struct Traits;
template <> struct Traits<2> { using Type = float2; };
