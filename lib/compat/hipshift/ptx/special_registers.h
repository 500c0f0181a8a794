// PTX's special registers.
#pragma once

#include <hipshift/ptx/core.h>
#include <hipshift/runtime/clock.h>
#include <hipshift/spill/room.h>
#include <hipshift/warp/lane.h>

#ifdef __HIP__
namespace hipshift::ptx {

HIPSHIFT_PTX_FUNCTION uint32_t lane() { return laneId(); }
HIPSHIFT_PTX_FUNCTION uint32_t laneMaskEq() { return 1U << laneId(); }
HIPSHIFT_PTX_FUNCTION uint32_t laneMaskLt() { return laneMaskEq() - 1; }
HIPSHIFT_PTX_FUNCTION uint32_t laneMaskLe() { return laneMaskLt() | laneMaskEq(); }
HIPSHIFT_PTX_FUNCTION uint32_t laneMaskGt() { return ~laneMaskLe(); }
HIPSHIFT_PTX_FUNCTION uint32_t laneMaskGe() { return ~laneMaskLt(); }

HIPSHIFT_PTX_FUNCTION uint32_t warpInBlock() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) / kWarpLanes;
}
HIPSHIFT_PTX_FUNCTION uint32_t mostWarps() { return 64; }

// HIP packs the die, the shader engine and the compute unit into fields of at most ten bits in all.
HIPSHIFT_PTX_FUNCTION uint32_t computeUnit() { return __smid(); }
HIPSHIFT_PTX_FUNCTION uint32_t computeUnitLimit() { return 1024; }

HIPSHIFT_PTX_FUNCTION uint64_t cycles() { return static_cast<uint64_t>(clock64()); }
HIPSHIFT_PTX_FUNCTION uint32_t cyclesHigh() { return static_cast<uint32_t>(cycles() >> 32); }
HIPSHIFT_PTX_FUNCTION uint64_t nanoseconds() { return static_cast<uint64_t>(wall_clock64()) * 10; }
HIPSHIFT_PTX_FUNCTION uint32_t nanosecondsHigh() { return static_cast<uint32_t>(nanoseconds() >> 32); }

HIPSHIFT_PTX_FUNCTION uint32_t totalSharedBytes() {
#if HIPSHIFT_SPILLS
  if (spill::isActive()) return __builtin_amdgcn_groupstaticsize() + spill::block().bytes;
#endif
  return spill::launchedLdsBytes();
}
HIPSHIFT_PTX_FUNCTION uint32_t dynamicSharedBytes() { return totalSharedBytes() - __builtin_amdgcn_groupstaticsize(); }

}  // namespace hipshift::ptx
#endif
