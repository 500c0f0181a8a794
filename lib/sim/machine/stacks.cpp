#include "sim/machine/stacks.h"

#include <algorithm>
#include <span>

#include "sim/intrinsics/intrinsic.h"
#include "sim/machine/block.h"
#include "sim/machine/memory.h"

namespace hipshift::sim {
namespace {

// For spilled registers, and for the C library under printf.
constexpr std::size_t kReserve = std::size_t{96} << 10;
constexpr std::size_t kRecursionReserve = std::size_t{512} << 10;
// Keeps the tops of the stacks out of each other's cache and TLB sets.
constexpr std::size_t kStagger = 4096 + 320;

std::span<std::byte> framesOf(const Lane& lane) {
  const auto used = lane.stackTop - static_cast<const std::byte*>(lane.fiber.registers.front());
  return {lane.stackTop - used, lane.stackTop};
}

}  // namespace

Stacks::~Stacks() { release(memory_); }

void Stacks::prepare(const Launch& launch) {
  const Kernel& kernel = *launch.kernel;
  const std::size_t threads = kernel.meets && kernel.contextBytes == 0 ? volume(launch.threads) : 1;
  const std::size_t needed = kernel.privateBytes + (kernel.recurses ? kRecursionReserve : 0);
  // In coarse steps, so that most kernels reuse the pages that the last one touched.
  stride_ = (needed / kReserve + 2) * kReserve + kStagger;
  if (capacity_ < threads * stride_) {
    release(memory_);
    capacity_ = threads * stride_;
    memory_ = allocateOrStop(capacity_, MemoryKind::Private);
  }
  occupants_.assign(threads / kernel.target->waveSize + 1, nullptr);
}

void Stacks::occupy(std::size_t index, Wave& wave) {
  Wave* previous = std::exchange(occupants_[index], &wave);
  if (previous == &wave) return;
  if (previous != nullptr) {
    previous->savedFrames.clear();
    for (const unsigned lane : LanesOf(previous->live)) {
      const std::span<std::byte> frames = framesOf(previous->lanes[lane]);
      previous->savedFrames.insert(previous->savedFrames.end(), frames.begin(), frames.end());
    }
  }
  const std::byte* saved = wave.savedFrames.data();
  for (const unsigned lane : LanesOf(wave.live)) {
    const std::span<std::byte> frames = framesOf(wave.lanes[lane]);
    std::copy_n(saved, frames.size(), frames.data());
    saved += frames.size();
  }
}

}  // namespace hipshift::sim
