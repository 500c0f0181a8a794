#include "sim/machine/races.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "sim/machine/fault.h"
#include "sim/settings.h"

namespace hipshift::sim {
namespace {

constexpr std::uint64_t kFirstBlocksWatched = 8;
// A prime, so that the blocks watched do not all lie in one column of the grid.
constexpr std::uint64_t kWatchInterval = 61;
constexpr std::size_t kPublishedSlots = 127;

bool isSynchronising(const Effects& effects) { return effects.isAtomic || effects.isVolatile; }

[[gnu::cold]] void reportRace(const Lane& lane, const Site& site, unsigned otherThread, const Site& other,
                              std::size_t offset) {
  if (site.warned.load(std::memory_order_relaxed) || site.warned.exchange(true)) return;
  const Extent& threads = lane.block->launch->threads;
  const std::string lines = sourceLines(site);
  const std::string otherLines = sourceLines(other);
  warnOnce("race" + std::min(lines, otherLines) + std::max(lines, otherLines),
           fmt::format("race in shared memory: {} at offset {}, with no barrier since another thread's {}{}\n"
                       "  the earlier {} is by thread ({}, {}, {}){}",
                       site.what, offset, other.what, describePlace(lane, site), other.what, otherThread % threads[0],
                       otherThread / threads[0] % threads[1], otherThread / threads[0] / threads[1], otherLines));
}

}  // namespace

bool isWatchedForRaces(const Launch& launch, std::uint64_t block) {
  if (!launch.kernel->usesSharedMemory || !checksHazards()) return false;
  return settings().hazards == Hazards::Stop || block < kFirstBlocksWatched || block % kWatchInterval == 0 ||
         block + 1 == volume(launch.blocks);
}

void RaceDetector::startBlock(const BlockRegisters& block) {
  blockStart_ = lastBarrier_ = ++now_;
  waveBits_ = std::countr_zero(block.launch->kernel->target->waveSize);
  ofWaves_.resize(kMaxWaves);
  published_.resize(kPublishedSlots);
  words_.resize(std::max(words_.size(), (block.sharedBytes / kWordBytes) + 1));
  if (bytes_.empty()) return;
  for (History& word : words_) word.isSplit = false;
  bytes_.clear();
}

void RaceDetector::noteAccess(const Lane* lane, const Site* site, std::uintptr_t address, std::size_t bytes) {
  const std::size_t offset = address - reinterpret_cast<std::uintptr_t>(lane->block->shared);
  const bool isShared = offset < lane->block->sharedBytes;
  if (!isShared && !isSynchronising(site->effects)) return;
  RaceDetector& races = *lane->block->races;
  const unsigned thread = threadInBlock(*lane);
  const Access access{*lane, {site, races.now_, thread}, thread >> races.waveBits_};
  if (site->effects.learns) races.learn(access, address);
  if (isShared) races.touch(access, offset, bytes);
  if (site->effects.writes && isSynchronising(site->effects)) races.publish(access, address);
}

void RaceDetector::touch(const Access& access, std::size_t offset, std::size_t bytes) {
  const bool writes = access.record.site->effects.writes;
  const std::byte* memory = access.lane.block->shared;
  for (const std::size_t end = offset + bytes; offset < end;) {
    History& word = words_[offset / kWordBytes];
    if (!word.isSplit && offset % kWordBytes == 0 && end - offset >= kWordBytes) {
      std::uint32_t value = 0;
      std::memcpy(&value, memory + offset, kWordBytes);
      writes ? write(access, word, offset, value) : read(access, word, offset);
      offset += kWordBytes;
      continue;
    }
    if (!word.isSplit) split(offset / kWordBytes);
    History& byte = bytes_[offset];
    writes ? write(access, byte, offset, std::to_integer<std::uint32_t>(memory[offset])) : read(access, byte, offset);
    ++offset;
  }
}

void RaceDetector::split(std::size_t word) {
  bytes_.resize(std::max(bytes_.size(), (word + 1) * kWordBytes));
  for (std::size_t byte = 0; byte < kWordBytes; ++byte) {
    History& history = bytes_[(word * kWordBytes) + byte] = words_[word];
    history.value = history.value >> (8 * byte) & 0xff;
  }
  words_[word].isSplit = true;
}

// The first read that is still open stays, so that a thread which reads and then writes cannot displace all others.
void RaceDetector::read(const Access& access, History& history, std::size_t offset) {
  if (history.changedValue) check(history.write, access, offset);
  history.reads[precedes(history.reads[0], access) ? 0 : 1] = access.record;
}

// No thread can tell when a write happened that leaves the value as it was.
void RaceDetector::write(const Access& access, History& history, std::size_t offset, std::uint32_t value) {
  history.changedValue = history.write.time < blockStart_ || history.value != value;
  if (history.changedValue) {
    check(history.write, access, offset);
    for (const Record& read : history.reads) check(read, access, offset);
  }
  history.write = access.record;
  history.value = value;
}

RaceDetector::Knowledge& RaceDetector::publishedAt(std::uintptr_t address) {
  return published_[address / sizeof(std::uint64_t) % kPublishedSlots];
}

void RaceDetector::learn(const Access& access, std::uintptr_t address) {
  Knowledge& own = ofWaves_[access.wave];
  std::ranges::transform(own, publishedAt(address), own.begin(), std::ranges::max);
}

void RaceDetector::publish(const Access& access, std::uintptr_t address) {
  Knowledge& published = publishedAt(address);
  std::ranges::transform(published, ofWaves_[access.wave], published.begin(), std::ranges::max);
  published[access.wave] = ++now_;
}

bool RaceDetector::precedes(const Record& earlier, const Access& access) const {
  if (earlier.time < lastBarrier_ || earlier.thread == access.record.thread) return true;
  const std::size_t wave = earlier.thread >> waveBits_;
  return earlier.time < (wave == access.wave ? lastMeeting_[wave] : ofWaves_[access.wave][wave]);
}

void RaceDetector::check(const Record& earlier, const Access& access, std::size_t offset) const {
  if (precedes(earlier, access)) return;
  const Effects& first = earlier.site->effects;
  const Effects& second = access.record.site->effects;
  if (isSynchronising(first) && isSynchronising(second)) return;
  // Code that counts on lockstep often mixes volatile accesses with plain ones.
  const std::size_t wave = earlier.thread >> waveBits_;
  if (wave == access.wave && (first.isVolatile || second.isVolatile)) return;
  reportRace(access.lane, *access.record.site, earlier.thread, *earlier.site, offset);
}

}  // namespace hipshift::sim
