// Shuffles, votes and reductions among the 32 lanes of a warp.
#pragma once

#include <hipshift/ptx/integer.h>
#include <hipshift/warp/lane_set.h>

#ifdef __HIP__
namespace hipshift::ptx {

HIPSHIFT_PTX_FUNCTION void barWarp(In<uint32_t> /*members*/) { syncWarp(); }

HIPSHIFT_PTX_FUNCTION uint32_t activeLanes() { return activeMask(); }

// Bits 8 to 12 of `limits` say which bits of the lane number are kept; bits 0 to 4 bound the others.
template <Modifier kMode>
HIPSHIFT_PTX_FUNCTION Vector<uint32_t, 2> shflAndTest(In<uint32_t> value, In<uint32_t> laneOrDistance,
                                                      In<uint32_t> limits, In<uint32_t> /*members*/ = kFullMask) {
  const int self = static_cast<int>(laneId());
  const int step = static_cast<int>(laneOrDistance & 31);
  const int kept = static_cast<int>(limits >> 8 & 31);
  const int bound = (self & kept) | (static_cast<int>(limits & 31) & ~kept);
  const int source = kMode == kUp     ? self - step
                     : kMode == kDown ? self + step
                     : kMode == kBfly ? self ^ step
                                      : (self & kept) | (step & ~kept);
  const bool inRange = kMode == kUp ? source >= bound : source <= bound;
  return {{readLane(value.value, static_cast<unsigned>(inRange ? source : self)), inRange}};
}

template <Modifier kMode>
HIPSHIFT_PTX_FUNCTION uint32_t shfl(In<uint32_t> value, In<uint32_t> laneOrDistance, In<uint32_t> limits,
                                    In<uint32_t> members = kFullMask) {
  return shflAndTest<kMode>(value, laneOrDistance, limits, members)[0];
}

HIPSHIFT_PTX_FUNCTION uint32_t voteBallot(In<bool> predicate, In<uint32_t> members = kFullMask) {
  return ballot(predicate) & members;
}

template <Modifier kMode>
HIPSHIFT_PTX_FUNCTION bool vote(In<bool> predicate, In<uint32_t> members = kFullMask) {
  const bool anyYes = voteBallot(predicate, members) != 0;
  const bool anyNo = voteBallot(!predicate, members) != 0;
  return kMode == kAny ? anyYes : kMode == kAll ? !anyNo : anyYes != anyNo;
}

template <class Type>
HIPSHIFT_PTX_FUNCTION uint32_t matchAny(In<Type> value, In<uint32_t> members) {
  return warpMaskOfLanes(matchAnyLanes(lanesOfWarpMask(members), value.value));
}

template <class Type>
HIPSHIFT_PTX_FUNCTION uint32_t matchAll(In<Type> value, In<uint32_t> members) {
  return warpMaskOfLanes(matchAllLanes(lanesOfWarpMask(members), value.value));
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Vector<uint32_t, 2> matchAllAndTest(In<Type> value, In<uint32_t> members) {
  const uint32_t matching = matchAll<Type>(value, members);
  return {{matching, matching != 0}};
}

template <class Type, Modifier kOperation>
HIPSHIFT_PTX_FUNCTION Type redux(In<Type> value, In<uint32_t> members) {
  return reduceLanes(lanesOfWarpMask(members), value.value, [](Type a, Type b) {
    return kOperation == kAdd   ? add<Type>(a, b)
           : kOperation == kMin ? minimum<Type>(a, b)
           : kOperation == kMax ? maximum<Type>(a, b)
                                : combineBits<kOperation>(a, b);
  });
}

HIPSHIFT_PTX_FUNCTION Vector<uint32_t, 2> elect(In<uint32_t> members) {
  const uint32_t leader = firstLaneOf(lanesOfWarpMask(members)) % kWarpLanes;
  return {{leader, leader == laneId()}};
}

}  // namespace hipshift::ptx
#endif
