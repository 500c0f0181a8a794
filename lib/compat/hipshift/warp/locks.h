// Locks among the lanes of one wave.
//
// A lane that has won a lock stands still at the end of its loop until the others leave that loop too, which they do
// only once it has released the lock.
#pragma once

#ifdef __cplusplus
#ifdef __HIP_DEVICE_COMPILE__
#include <hipshift/warp/lane_set.h>

// Runs the statement that follows, from taking a lock to releasing it, in one lane after the other.
#define HIPSHIFT_LANE_BY_LANE                                                                        \
  for (::hipshift::LaneSet hipshiftLanesLeft = ::hipshift::waveBallot(true); hipshiftLanesLeft != 0; \
       ::hipshift::syncWarp(), hipshiftLanesLeft &= hipshiftLanesLeft - 1)                           \
    if (::hipshift::waveLaneId() == ::hipshift::firstLaneOf(hipshiftLanesLeft))
#else
#define HIPSHIFT_LANE_BY_LANE
#endif

namespace hipshift {

// The condition of a loop that takes and releases a lock in each round. The optimiser would see that the winner leaves,
// and move its work behind the loop. It cannot see through this, or copy it into the branches.
template <class Condition>
#ifdef __HIP__
__attribute__((host, device, always_inline))
#endif
inline bool
inStep(const Condition& condition) {
  int holds = condition ? 1 : 0;
#ifdef __HIP_DEVICE_COMPILE__
  __builtin_amdgcn_wave_barrier();
  __asm__ __volatile__("" : "+v"(holds));
#endif
  return holds != 0;
}

}  // namespace hipshift

#endif
