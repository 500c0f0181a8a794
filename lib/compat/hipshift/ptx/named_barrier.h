// Barriers for part of a block: `bar.sync id, count` and `bar.arrive id, count`.
//
// AMD's one barrier always counts the whole block, so each of the sixteen named ones is a word of shared memory:
//
//   | stamp (44 bits) | round (8 bits) | threads that have arrived (12 bits) |
//
// Nothing runs before the kernel that could clear the words. Instead, a word whose stamp is not this block's counts as
// zero. Waiting is polling, so warps that wait for each other need <hipshift/warp/own_waves.h>.
#pragma once

#include <hipshift/ptx/memory_order.h>
#include <hipshift/warp/lane.h>

#ifdef __HIP__
namespace hipshift::ptx {

static HIPSHIFT_PTX_FUNCTION uint64_t* barrierWord(uint32_t id) {
  static __shared__ uint64_t words[16];
  return &words[id % 16];
}

// Differs between blocks, and between launches, whose packets lie at different addresses.
HIPSHIFT_PTX_FUNCTION uint64_t blockStamp() {
  const uint64_t block = (uint64_t{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  return ((uint64_t)__builtin_amdgcn_dispatch_ptr() * 0xd1342543de82ef95 + block + 1) * 0x9e3779b97f4a7c15;
}

constexpr unsigned kRoundShift = 12;
constexpr uint64_t kArrivedMask = (1U << kRoundShift) - 1;
constexpr uint64_t kRoundMask = uint64_t{0xff} << kRoundShift;
constexpr uint64_t kStampMask = ~(kRoundMask | kArrivedMask);

// Counts the warp in, and gives the bits of the round that it joined.
HIPSHIFT_PTX_FUNCTION uint32_t barArrive(In<uint32_t> id, In<uint32_t> threads) {
  fenceAt<__ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_WORKGROUP>();
  const unsigned leader = __builtin_ctz(activeMask());
  uint64_t state = 0;
  if (laneId() == leader) {
    const uint64_t stamp = blockStamp() & kStampMask;
    uint64_t seen = __hip_atomic_load(barrierWord(id), __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
    uint64_t next;
    do {
      state = (seen & kStampMask) == stamp ? seen : stamp;
      const bool isLast = (state & kArrivedMask) + kWarpLanes >= threads;
      next = isLast ? stamp | ((state + (1U << kRoundShift)) & kRoundMask) : state + kWarpLanes;
    } while (!__hip_atomic_compare_exchange_weak(barrierWord(id), &seen, next, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                                 __HIP_MEMORY_SCOPE_WORKGROUP));
  }
  return readLane(static_cast<uint32_t>(state & kRoundMask), leader);
}

HIPSHIFT_PTX_FUNCTION void barArriveAndWait(In<uint32_t> id, In<uint32_t> threads) {
  const uint32_t joined = barArrive(id, threads);
  while ((__hip_atomic_load(barrierWord(id), __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP) & kRoundMask) == joined) {
    __builtin_amdgcn_s_sleep(1);
  }
  fenceAt<__ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP>();
}

}  // namespace hipshift::ptx
#endif
