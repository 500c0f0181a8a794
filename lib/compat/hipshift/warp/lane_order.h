// Lanes of one warp that pass values through shared memory, with neither `volatile` nor `__syncwarp`.
//
// A wave runs in lockstep, so this works as long as the compiler keeps the accesses in order. It needs no instruction.
#pragma once

#if defined(__cplusplus) && defined(__HIP_DEVICE_COMPILE__)
#include <hipshift/warp/lane.h>

namespace hipshift {

struct LaneOrder {
  __host__ __device__ __forceinline__ LaneOrder() { syncWarp(); }
  __host__ __device__ __forceinline__ ~LaneOrder() { syncWarp(); }
};

}  // namespace hipshift

// No access to memory moves across this one.
#define HIPSHIFT_IN_LANE_ORDER(...) ((void)::hipshift::LaneOrder(), __VA_ARGS__)
#else
#define HIPSHIFT_IN_LANE_ORDER(...) (__VA_ARGS__)
#endif
