// The state of one work-item. Compiled kernels reach it through a hidden parameter and read its fields by offset.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/machine/fiber.h"
#include "sim/machine/kernel.h"

namespace hipshift::sim {

class Block;
class RaceDetector;
struct Wave;
struct Window;

// What the lanes of a block have in common.
struct BlockRegisters {
  Extent id{};
  std::uint32_t width = 0;
  std::uint32_t sharedBytes = 0;
  std::byte* shared = nullptr;
  std::uint8_t* sharedStates = nullptr;
  std::uint8_t* standInStates = nullptr;  // see written.h
  RaceDetector* races = nullptr;          // null in a block that is not watched
  Window* windows = nullptr;
  const std::byte* dispatchPacket = nullptr;
  const std::byte* implicitArguments = nullptr;
  const std::byte* arguments = nullptr;
  const Launch* launch = nullptr;
  std::uint64_t number = 0;  // within the grid
  Block* owner = nullptr;
};

struct Lane {
  Fiber fiber;  // first, so that a Lane can be passed for it
  Extent id{};
  std::uint32_t index = 0;  // within the wave
  const BlockRegisters* block = nullptr;
  Wave* wave = nullptr;
  std::byte* frame = nullptr;  // for the operands and result of a model
  std::uint32_t callDepth = 0;
  std::uint32_t roundingModes = 0;   // the low bits of the MODE register
  std::uint64_t observed = 0;        // a hash of what its atomic and volatile reads saw in this round of a loop
  std::byte* stackBottom = nullptr;  // or the bounds of its context
  std::byte* stackTop = nullptr;
  const std::uint64_t* addresses = nullptr;  // the kernel's
  std::uint32_t resumption = 0;              // without a stack: the meeting point after which it goes on
};

inline unsigned threadInBlock(const Lane& lane) {
  const Extent& threads = lane.block->launch->threads;
  return lane.id[0] + (threads[0] * (lane.id[1] + threads[1] * lane.id[2]));
}

}  // namespace hipshift::sim
