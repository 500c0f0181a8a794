// Runs one block at a time on the calling thread.
//
// Each lane runs alone from one meeting point to the next, as a fiber or as a function that can be resumed.
// When all the lanes that were released have
// arrived somewhere, those at the lowest position carry out their instruction together and are released in turn.
// A wave runs until it ends, reaches a barrier, or only polls memory; then the block's next wave has its turn.
// It also gives way at its first meeting after a barrier. Real waves leave a barrier together, and pipelined kernels
// count on it: they refill a buffer, slowly, from global memory, that the others read right after the barrier.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/machine/lane.h"
#include "sim/machine/races.h"
#include "sim/machine/stacks.h"
#include "sim/machine/window.h"

namespace hipshift::sim {

using LaneMask = std::uint64_t;

struct Wave {
  Lane* lanes = nullptr;
  LaneMask live = 0;
  LaneMask released = 0;            // their fibers form a chain, which ends in the scheduler
  const Lane* atBarrier = nullptr;  // one of the lanes that wait there
  const Lane* polling = nullptr;    // one of the lanes that last gave up their turn
  LaneMask missedBarrier = 0;
  const Site* missed = nullptr;
  unsigned polls = 0;
  bool leftBarrier = false;
  std::array<std::uint64_t, 64> seen{};  // what recent rounds of its loops observed
  std::vector<std::byte> savedFrames;    // while another wave has its stacks
};

// The barrier of a cooperative launch.
struct GridBarrier {
  std::atomic<std::uint64_t> arrivals{0};
};

class Block {
 public:
  enum class State : std::uint8_t { Finished, Working, Stalled };

  explicit Block(Stacks& stacks);
  ~Block();
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  // Prepares for blocks of the launch that `common` describes.
  void configure(const BlockRegisters& common, GridBarrier& gridBarrier);
  void start(std::uint64_t number);
  // Returns early when the block may be waiting for another.
  State run();
  [[noreturn]] void reportNoProgress() const;

  // Called by a lane that goes on with its work behind all the barriers up to site's position.
  static void passBarriers(const Lane* lane, const Site* site);

 private:
  static void runWorkItemsInTurn(Lane* lane, const std::byte* arguments);
  void releaseLanes(Wave& wave, LaneMask group);
  enum class Turn : std::uint8_t { Over, Polling, GaveWay };
  Turn runWave(Wave& wave);
  void reachBarrier(Wave& wave, LaneMask group);
  bool keepsTurn(Wave& wave, LaneMask group);
  bool mayLeaveBarrier(const Lane& waiting);

  BlockRegisters registers_;
  std::vector<Lane> lanes_;
  std::vector<Wave> waves_;
  std::vector<std::byte> frames_;
  std::vector<Window> windows_;
  Fiber scheduler_;
  Stacks& stacks_;
  std::span<std::byte> contexts_;
  bool hasContexts_ = false;
  RaceDetector races_;
  bool progressed_ = false;
  GridBarrier* gridBarrier_ = nullptr;
  std::uint64_t awaitedArrivals_ = 0;
  const Lane* passedBy_ = nullptr;
  std::uint32_t passedPosition_ = 0;
};

}  // namespace hipshift::sim
