#include "rules/meaning/waits/flag_distance.h"

namespace hipshift {
namespace {

// No sum of made-up numbers comes this near to another.
constexpr int64_t kFarthestKnown = int64_t{kMostThreads} * kMostThreads;

bool isWithin(uint64_t difference, int64_t bound) {
  return static_cast<int64_t>(difference) > -bound && static_cast<int64_t>(difference) < bound;
}

// Neither the written addresses shifted, nor a run with even steps from lane to lane and from warp to warp.
bool isUneven(const ThreadValue& polled, const ThreadValue& written, const Threads& waiters, unsigned threads) {
  bool isShifted = true;
  bool isEven = true;
  for (const unsigned step : {1U, kWarpLanes}) {
    for (unsigned one = 0, next = step; next < threads; ++one, ++next) {
      const unsigned last = next + step;
      if (!waiters[one] || !waiters[next] || (step == 1 && next % kWarpLanes == 0)) continue;
      isShifted &= polled.at(next) - polled.at(one) == written.at(next) - written.at(one);
      if (last < threads && waiters[last] && (step != 1 || last % kWarpLanes != 0))
        isEven &= polled.at(last) - polled.at(next) == polled.at(next) - polled.at(one);
    }
  }
  return !isShifted && !isEven;
}

}  // namespace

bool mayStayInBlock(ThreadValues& values, const Event& poll, const Event& write, const Threads& waiters) {
  const ThreadValue polled = values.addressOf(poll.target, poll.isPointer);
  const ThreadValue written = values.addressOf(write.target, write.isPointer);
  if (polled.knowledge != Knowledge::Sampled || isWithin(polled.at(0) - written.at(0), kFarthestKnown)) return false;
  bool hasOpenDistance = false;
  bool hasOwnStart = false;     // which the polled address does not follow
  bool isInEarlierRow = false;  // `(blockIdx.x - 1) * width + ...` and `blockIdx.x * width + ...`
  const int64_t nearby = std::min(kWaveLanes, values.threads());
  for (const uint64_t input : values.inputs()) {
    ThreadValues raised = values.raising(input);
    const uint64_t pollMoves = raised.addressOf(poll.target, poll.isPointer).at(0) - polled.at(0);
    const uint64_t writeMoves = raised.addressOf(write.target, write.isPointer).at(0) - written.at(0);
    hasOpenDistance |= writeMoves == 0 && pollMoves != 0 && isWithin(pollMoves, nearby);
    hasOwnStart |= writeMoves != 0 && pollMoves == 0;
    isInEarlierRow |=
        pollMoves != writeMoves && isWithin(pollMoves - writeMoves, nearby) && !isWithin(writeMoves, kFarthestKnown);
  }
  return (hasOpenDistance && !hasOwnStart) || (!isInEarlierRow && isUneven(polled, written, waiters, values.threads()));
}

}  // namespace hipshift
