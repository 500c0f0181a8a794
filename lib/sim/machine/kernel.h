// A kernel, compiled for the CPU, and one launch of it.
//
// The compiled code runs one work-item. Wherever it needs the machine it passes a Site, which says what is to happen
// and where in the source that is. A site at which the lanes of a wave wait for each other is a meeting point. These
// are numbered in the order in which a wave reaches them, and the lanes at the lowest number go on together: they are
// the wave's EXEC mask.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "sim/target.h"

namespace llvm {
class DILocation;
}

namespace hipshift::sim {

struct Lane;
class WaveCall;

using WaveModel = void (*)(WaveCall&);

enum class Meeting : std::uint8_t {
  None,
  Wave,         // then runs the site's model, if it has one
  Lockstep,     // between two accesses, which hardware keeps in order though CUDA calls them a race
  LoopEnd,      // the back edge of a loop: where a wave that only polls is noticed
  Barrier,      // of the block
  GridBarrier,  // of a cooperative launch
};

struct Slot {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

// What an access means for races.
struct Effects {
  bool writes = false;
  bool isAtomic = false;
  bool isVolatile = false;
  bool learns = false;  // atomic or volatile, and the thread uses what it read
};

struct Site {
  std::uint32_t position = 0;
  Meeting meeting = Meeting::None;
  WaveModel model = nullptr;
  // Operands and result pass through the lane's frame. The result is at its start.
  std::vector<Slot> operands;
  std::uint32_t resultSize = 0;
  std::string what;  // for messages: an intrinsic's name, a kind of access, or why the kernel stops here
  const llvm::DILocation* location = nullptr;
  Effects effects;
  mutable std::atomic<bool> warned{false};
};

struct Kernel {
  std::string name;  // demangled
  const Target* target = nullptr;
  void (*entry)(Lane*, const std::byte* arguments) = nullptr;
  std::vector<Slot> parameters;
  std::uint32_t argumentBytes = 0;
  std::uint32_t sharedBytes = 0;  // static; dynamic shared memory follows it
  // The program may set it, and read it back. Launches do not heed it, as in ROCm.
  mutable std::optional<int> mostDynamicSharedBytes;
  std::uint32_t maxThreads = kMaxBlockThreads;
  std::uint32_t frameBytes = 0;
  std::uint32_t windows = 0;
  std::size_t privateBytes = 0;
  bool meets = false;  // if so, `entry` ends by switching fibers; if not, it runs a whole row of the block
  // If not 0, lanes have a context of this size and no stack, and `entry` takes a chain of them to their next meetings.
  std::size_t contextBytes = 0;
  std::vector<std::uint64_t> addresses;  // all that the code refers to
  bool recurses = false;
  bool usesSharedMemory = false;
  std::deque<Site> sites;
  std::vector<const Site*> origins;  // see written.h; origin 1 is the first
};

using Extent = std::array<std::uint32_t, 3>;

inline std::uint64_t volume(const Extent& extent) { return std::uint64_t{extent[0]} * extent[1] * extent[2]; }

struct Launch {
  const Kernel* kernel = nullptr;
  Extent blocks{};
  Extent threads{};
  std::uint32_t dynamicSharedBytes = 0;
  bool cooperative = false;
  std::vector<std::byte> arguments;
};

}  // namespace hipshift::sim
