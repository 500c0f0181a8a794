#include "sim/machine/grid.h"

#include <xmmintrin.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <memory>
#include <mutex>
#include <thread>

#include "sim/machine/block.h"
#include "sim/machine/fault.h"
#include "sim/machine/memory.h"
#include "sim/machine/written.h"
#include "sim/settings.h"

namespace hipshift::sim {
namespace {

using Clock = std::chrono::steady_clock;
using Blocks = std::vector<std::unique_ptr<Block>>;

constexpr unsigned kStalledRoundsBeforeAdmitting = 8;
// A loop can wait for a later block and still see changing values, such as a counter of its own attempts.
constexpr unsigned kBusyRoundsBeforeAdmitting = 1024;

constexpr Clock::time_point kNever = Clock::time_point::max();
std::atomic<Clock::time_point> deadline{kNever};

// hsa_kernel_dispatch_packet_t, as far as kernels read it.
struct DispatchPacket {
  std::uint16_t header = 0;
  std::uint16_t dimensions = 3;
  std::array<std::uint16_t, 4> blockThreads{};
  Extent gridThreads{};
  std::uint32_t privateBytes = 0;
  std::uint32_t sharedBytes = 0;
  std::array<std::uint64_t, 4> unused{};
};

// The hidden kernel arguments of code object version 5, from LLVM's AMDGPU user guide.
struct ImplicitArguments {
  Extent blocks{};
  std::array<std::uint16_t, 3> blockThreads{};
  std::array<std::uint16_t, 3> remainders{};
  std::array<std::uint64_t, 5> offsets{};
  std::uint64_t dimensions = 3;
  std::array<std::uint64_t, 2> buffers{};
  std::uint64_t gridSync = 0;  // only tested against 0, since the barrier itself is simulated
  std::array<std::uint64_t, 3> queues{};
  std::uint32_t dynamicSharedBytes = 0;
  std::array<std::uint32_t, 33> unused{};
};
static_assert(offsetof(ImplicitArguments, gridSync) == 88 && sizeof(ImplicitArguments) == 256);

// What outlives a launch, because fresh pages cost more than a small kernel does.
struct CoreMemory {
  Stacks stacks;
  Blocks idle;
  StandInStates standInStates;
};

struct Device {
  std::mutex launching;
  std::byte* constants = nullptr;
  std::size_t constantBytes = 0;
  std::vector<CoreMemory> cores{settings().threads};
};

BlockRegisters writeConstants(Device& device, const Launch& launch) {
  const auto sharedBytes = launch.kernel->sharedBytes + launch.dynamicSharedBytes;
  DispatchPacket packet{.sharedBytes = sharedBytes};
  ImplicitArguments implicit{
      .blocks = launch.blocks, .gridSync = launch.cooperative, .dynamicSharedBytes = launch.dynamicSharedBytes};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    packet.blockThreads[axis] = implicit.blockThreads[axis] = static_cast<std::uint16_t>(launch.threads[axis]);
    packet.gridThreads[axis] = launch.blocks[axis] * launch.threads[axis];
  }
  constexpr std::size_t kArgumentsOffset = 512;
  if (const std::size_t needed = kArgumentsOffset + launch.arguments.size(); device.constantBytes < needed) {
    release(device.constants);
    device.constants = allocateOrStop(needed, MemoryKind::Arguments);
    device.constantBytes = needed;
  }
  std::memcpy(device.constants, &implicit, sizeof implicit);
  std::memcpy(device.constants + sizeof implicit, &packet, sizeof packet);
  std::ranges::copy(launch.arguments, device.constants + kArgumentsOffset);
  return {.width = launch.threads[0],
          .sharedBytes = sharedBytes,
          .dispatchPacket = device.constants + sizeof implicit,
          .implicitArguments = device.constants,
          .arguments = device.constants + kArgumentsOffset,
          .launch = &launch};
}

struct Grid {
  BlockRegisters common;
  std::uint64_t blocks;
  std::uint64_t residentPerCore;
  GridBarrier barrier{};
  alignas(64) std::atomic<std::uint64_t> nextBlock{0};
  // Cores whose blocks are not all stalled, and how often one of them has come out of a stall.
  alignas(64) std::atomic<unsigned> workingCores{0};
  std::atomic<std::uint64_t> wakeUps{0};
};

class Core {
 public:
  Core(Grid& grid, CoreMemory& memory) : grid_(grid), common_(grid.common), stacks_(memory.stacks), idle_(memory.idle) {
    common_.standInStates = memory.standInStates.data();
    stacks_.prepare(*grid.common.launch);
    idle_.resize(std::min<std::size_t>(idle_.size(), 1));
    for (const auto& block : idle_) block->configure(common_, grid_.barrier);
  }

  void run() {
    // A host program built with -ffast-math flushes denormals.
    const unsigned hostMode = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK);
    runUntilFault([this] { runBlocks(); });
    _mm_setcsr(hostMode);
  }

 private:
  void runBlocks() {
    ++grid_.workingCores;
    while (!hasPendingFault() && !isPastDeadline() && (!resident_.empty() || admit())) {
      const bool progressed = runRound();
      if (progressed && stalledRounds_ != 0) {
        ++grid_.workingCores;
        ++grid_.wakeUps;
        stalledRounds_ = 0;
      }
      if (!progressed) stall();
      if (++busyRounds_ % kBusyRoundsBeforeAdmitting == 0) admit();
    }
    ++grid_.wakeUps;
    --grid_.workingCores;
  }

  bool admit() {
    if (resident_.size() >= grid_.residentPerCore) return false;
    const std::uint64_t number = grid_.nextBlock++;
    if (number >= grid_.blocks) return false;
    if (idle_.empty()) idle_.emplace_back(std::make_unique<Block>(stacks_))->configure(common_, grid_.barrier);
    resident_.push_back(std::move(idle_.back()));
    idle_.pop_back();
    resident_.back()->start(number);
    return true;
  }

  bool runRound() {
    bool progressed = false;
    for (auto& block : resident_) {
      const Block::State state = block->run();
      progressed |= state != Block::State::Stalled;
      if (state != Block::State::Finished) continue;
      idle_.push_back(std::move(block));
      busyRounds_ = 0;
    }
    std::erase(resident_, nullptr);
    return progressed;
  }

  void stall() {
    if (stalledRounds_++ == 0) --grid_.workingCores;
    std::this_thread::yield();
    if (stalledRounds_ % kStalledRoundsBeforeAdmitting != 0) return;
    const std::size_t before = resident_.size();
    while (resident_.size() < 2 * before && admit()) {
    }
    if (resident_.size() > before) return;
    if (stalledRounds_ == kStalledRoundsBeforeAdmitting || grid_.workingCores != 0 || wakeUps_ != grid_.wakeUps) {
      wakeUps_ = grid_.wakeUps;
      stalledSince_ = Clock::now();
    }
    const std::chrono::seconds timeout(settings().timeoutSeconds);
    if (timeout.count() != 0 && Clock::now() - stalledSince_ > timeout) resident_.front()->reportNoProgress();
  }

  Grid& grid_;
  BlockRegisters common_;
  Stacks& stacks_;
  Blocks& idle_;
  Blocks resident_;
  std::uint64_t stalledRounds_ = 0;
  std::uint64_t busyRounds_ = 0;
  std::uint64_t wakeUps_ = 0;
  Clock::time_point stalledSince_ = Clock::now();
};

}  // namespace

unsigned multiprocessorCount(const Target& target) {
  return settings().multiprocessors != 0 ? settings().multiprocessors : target.multiprocessors;
}

unsigned blocksPerMultiprocessor(const Kernel& kernel, unsigned threads, std::size_t dynamicSharedBytes) {
  if (threads == 0 || threads > kernel.maxThreads || dynamicSharedBytes > kernel.target->sharedBytes) return 0;
  const unsigned waveSize = kernel.target->waveSize;
  const unsigned byThreads = kMultiprocessorThreads / waveSize / ((threads + waveSize - 1) / waveSize);
  const auto shared = static_cast<unsigned>(kernel.sharedBytes + dynamicSharedBytes);
  return std::min(byThreads, kernel.target->sharedBytes / std::max(shared, 1U));
}

std::uint64_t residentBlocks(const Launch& launch) {
  return std::uint64_t{multiprocessorCount(*launch.kernel->target)} *
         blocksPerMultiprocessor(*launch.kernel, volume(launch.threads), launch.dynamicSharedBytes);
}

void setDeadline(std::optional<Clock::time_point> time) { deadline = time.value_or(kNever); }

bool isPastDeadline() {
  const Clock::time_point time = deadline.load(std::memory_order_relaxed);
  return time != kNever && Clock::now() > time;
}

void runGrid(const Launch& launch) {
  static Device& device = *new Device;
  const std::scoped_lock lock(device.launching);
  const std::uint64_t resident = residentBlocks(launch);
  const auto cores = std::min<std::uint64_t>({settings().threads, volume(launch.blocks), resident});
  Grid grid{writeConstants(device, launch), volume(launch.blocks), (resident + cores - 1) / cores};
  {
    std::vector<std::jthread> others;
    others.reserve(cores);
    for (std::size_t core = 1; core < cores; ++core) {
      others.emplace_back([&grid, core] { Core(grid, device.cores[core]).run(); });
    }
    Core(grid, device.cores[0]).run();
  }
  flushDeviceOutput();
}

}  // namespace hipshift::sim
