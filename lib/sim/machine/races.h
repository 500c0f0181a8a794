// Finds races in the shared memory of one block.
//
// Each word remembers its last write and two reads, with the thread and the time. An earlier access is in order if,
// since then,
//   - the block has passed a barrier;
//   - for lanes of one wave: the wave has been at a meeting point; or
//   - for two waves: the first has made an atomic or volatile write that the second has read, perhaps through others.
// Fences are not asked for, since weak memory ordering is not simulated. What is forgotten can hide a race, but never
// makes one up.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/machine/lane.h"

namespace hipshift::sim {

// Watching is slow and the blocks of a launch run the same code, so unless races are fatal only some are watched.
bool isWatchedForRaces(const Launch& launch, std::uint64_t block);

class RaceDetector {
 public:
  void startBlock(const BlockRegisters& block);
  void passBarrier() { lastBarrier_ = ++now_; }
  void meet(std::size_t wave) { lastMeeting_[wave] = ++now_; }

  // Compiled kernels call this after an access, before any other lane runs. The address may be outside shared memory.
  static void noteAccess(const Lane* lane, const Site* site, std::uintptr_t address, std::size_t bytes);

 private:
  using Time = std::uint64_t;
  static constexpr std::size_t kMaxWaves = kMaxBlockThreads / 32;
  static constexpr std::size_t kWordBytes = 4;
  // For each wave, the time before which its accesses are known to be over.
  using Knowledge = std::array<Time, kMaxWaves>;

  struct Record {
    const Site* site = nullptr;
    Time time : 48 = 0;
    Time thread : 16 = 0;
  };

  struct History {
    Record write;
    std::array<Record, 2> reads;
    std::uint32_t value = 0;
    bool changedValue = false;  // whether the last write did
    bool isSplit = false;       // a word whose bytes have histories of their own
  };

  struct Access {
    const Lane& lane;
    Record record;
    std::size_t wave;
  };

  void touch(const Access& access, std::size_t offset, std::size_t bytes);
  void split(std::size_t word);
  void read(const Access& access, History& history, std::size_t offset);
  void write(const Access& access, History& history, std::size_t offset, std::uint32_t value);
  Knowledge& publishedAt(std::uintptr_t address);
  void learn(const Access& access, std::uintptr_t address);
  void publish(const Access& access, std::uintptr_t address);
  [[nodiscard]] bool precedes(const Record& earlier, const Access& access) const;
  void check(const Record& earlier, const Access& access, std::size_t offset) const;

  // Time runs on from block to block, so that nothing has to be cleared.
  Time now_ = 0;
  Time blockStart_ = 0;
  Time lastBarrier_ = 0;
  std::array<Time, kMaxWaves> lastMeeting_{};
  unsigned waveBits_ = 0;
  std::vector<Knowledge> ofWaves_;
  std::vector<Knowledge> published_;  // by a hash of the address
  std::vector<History> words_;
  std::vector<History> bytes_;
};

}  // namespace hipshift::sim
