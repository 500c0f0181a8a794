// What the block-wide CUB collectives share: a block's threads as 32-lane warps, and their shared memory.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/warp/lane.h>

#include <hipcub/util_ptx.hpp>

namespace hipshift {
namespace detail {

// Room for values in shared memory, where no constructor may run. Programs lay one TempStorage after another by
// their sizes, so a multiple of 16 bytes keeps the next one aligned.
template <class Value, int Count>
struct RawArray {
  alignas(Value) unsigned char bytes[(Count * sizeof(Value) + 15) / 16 * 16];

  __device__ __forceinline__ Value& operator[](unsigned index) { return reinterpret_cast<Value*>(bytes)[index]; }
};

// What a collective uses when it is given no storage.
template <class Storage>
__device__ __forceinline__ Storage& privateStorage() {
  __shared__ Storage storage;
  return storage;
}

template <int SizeX, int SizeY, int SizeZ>
struct BlockShape {
  static constexpr int kThreads = SizeX * SizeY * SizeZ;
  static constexpr int kWarps = (kThreads + kWarpLanes - 1) / kWarpLanes;

  static __device__ __forceinline__ int thread() { return hipcub::RowMajorTid(SizeX, SizeY, SizeZ); }
  static __device__ __forceinline__ int warp() {
    return kWarps == 1 ? 0 : static_cast<unsigned>(thread()) / kWarpLanes;
  }

  static __device__ __forceinline__ void sync() {
    if (kWarps == 1) {
      syncWarp();
    } else {
      __syncthreads();
    }
  }
};

}  // namespace detail
}  // namespace hipshift

#endif
