// An AMD GPU takes fewer than 2^32 threads along an axis. A grid of 1024 * q + r blocks along x is therefore launched
// as q + 1 along x and 1024 + r along z, from which its kernel works the number out again. The spare blocks end at
// once.
#pragma once

#include <hip/hip_runtime.h>

namespace hipshift {

constexpr unsigned kFoldDepth = 1024;

inline dim3 foldedGrid(dim3 grid) {
  constexpr unsigned kFewestToFold = 1u << 22;  // of 1024 threads each
  if (grid.x < kFewestToFold || grid.x >> 31 != 0 || grid.z != 1) return grid;
  return dim3(grid.x / kFoldDepth + 1, grid.y, kFoldDepth + grid.x % kFoldDepth);
}

__device__ __forceinline__ dim3 unfoldedGridDim() {
  if (gridDim.z < kFoldDepth) return dim3(gridDim.x, gridDim.y, gridDim.z);
  return dim3((gridDim.x - 1) * kFoldDepth + gridDim.z - kFoldDepth, gridDim.y, 1);
}

__device__ __forceinline__ uint3 unfoldedBlockIdx() {
  if (gridDim.z < kFoldDepth) return make_uint3(blockIdx.x, blockIdx.y, blockIdx.z);
  return make_uint3(blockIdx.z * gridDim.x + blockIdx.x, blockIdx.y, 0);
}

}  // namespace hipshift

// The first statement of a kernel that may be launched so.
#define HIPSHIFT_FOLDED_GRID                             \
  const dim3 gridDim = ::hipshift::unfoldedGridDim();    \
  const uint3 blockIdx = ::hipshift::unfoldedBlockIdx(); \
  if (blockIdx.x >= gridDim.x) return
