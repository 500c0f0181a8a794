// For a branch whose two sides wait for each other. That works only if it keeps each warp, or each wave, together, and
// only the running kernel can tell. Where it does not, the kernel stops with a message instead of hanging.
#pragma once

#include <hipshift/language/overload.h>
#include <hipshift/warp/lane.h>

namespace hipshift {

template <bool kWholeWave>
HIPSHIFT_HOST_DEVICE bool requireOneSide(bool holds, [[maybe_unused]] const char* file,
                                         [[maybe_unused]] unsigned line) {
#ifdef __HIP_DEVICE_COMPILE__
  const bool isParted = kWholeWave ? __builtin_amdgcn_ballot_w64(holds) != 0 && __builtin_amdgcn_ballot_w64(!holds) != 0
                                   : ballot(holds) != 0 && ballot(!holds) != 0;
  if (isParted) {
    __assert_fail("threads that run in lockstep take one side of a branch whose sides wait for each other", file, line,
                  "hipshift");
  }
#endif
  return holds;
}

template <class Condition>
HIPSHIFT_HOST_DEVICE bool sameInWarp(const Condition& condition, const char* file = __builtin_FILE(),
                                     unsigned line = __builtin_LINE()) {
  return requireOneSide<false>(static_cast<bool>(condition), file, line);
}

template <class Condition>
HIPSHIFT_HOST_DEVICE bool sameInWave(const Condition& condition, const char* file = __builtin_FILE(),
                                     unsigned line = __builtin_LINE()) {
  return requireOneSide<true>(static_cast<bool>(condition), file, line);
}

}  // namespace hipshift
