#include "sim/machine/block.h"

#include <bit>
#include <limits>
#include <utility>

#include "sim/intrinsics/intrinsic.h"
#include "sim/machine/fault.h"
#include "sim/machine/fiber.h"
#include "sim/machine/memory.h"
#include "sim/settings.h"

namespace hipshift::sim {
namespace {

constexpr std::uint64_t kNoRank = std::numeric_limits<std::uint64_t>::max();
constexpr unsigned kPollsPerTurn = 1024;
// For spilled registers, and for the C library under printf.
constexpr std::size_t kStackReserve = std::size_t{96} << 10;
constexpr std::size_t kRecursionReserve = std::size_t{512} << 10;
// Keeps the tops of the stacks out of each other's cache sets.
constexpr std::size_t kStackStagger = 320;

// Lanes inside a call go first, as the wave does not return before they have.
std::uint64_t rankOf(const Lane& lane) { return std::uint64_t{~lane.callDepth} << 32 | lane.site->position; }

void enqueue(Wave& wave, const Lane& lane) {
  const std::uint64_t rank = rankOf(lane);
  if (rank < wave.lowestRank) {
    wave.lowestRank = rank;
    wave.lowestLanes = 0;
  }
  if (rank == wave.lowestRank) wave.lowestLanes |= LaneMask{1} << lane.index;
}

void* nextContext(Wave& wave) {
  if (wave.released == 0) return *wave.scheduler;
  const int next = std::countr_zero(wave.released);
  wave.released &= wave.released - 1;
  return wave.lanes[next].context;
}

void* retire(Lane* lane, const Site* /*site*/, std::byte* /*frame*/, void* /*suspended*/) {
  lane->wave->live &= ~(LaneMask{1} << lane->index);
  return nextContext(*lane->wave);
}

void* leaveScheduler(Lane* lane, const Site* /*site*/, std::byte* /*frame*/, void* suspended) {
  *lane->wave->scheduler = suspended;
  return nextContext(*lane->wave);
}

LaneMask releaseLowest(Wave& wave) {
  wave.released = std::exchange(wave.lowestLanes, 0);
  wave.lowestRank = kNoRank;
  for (const unsigned index : LanesOf(wave.live & ~wave.released)) enqueue(wave, wave.lanes[index]);
  return wave.released;
}

void faultAtBarrier(const Lane& absent, const Site& barrier) {
  if (!settings().checkBarriers) return;
  fault(absent, barrier, "a barrier that not all threads of the block reach: this thread goes on without it");
}

}  // namespace

Block::Block() { registers_.shared = allocateOrStop(kSharedMemoryBytes, MemoryKind::Shared); }

Block::~Block() {
  release(registers_.shared);
  release(stacks_);
}

void Block::configure(const BlockRegisters& common, GridBarrier& gridBarrier) {
  std::byte* shared = registers_.shared;
  registers_ = common;
  registers_.shared = shared;
  registers_.owner = this;
  resize(shared, common.sharedBytes);
  gridBarrier_ = &gridBarrier;

  const Launch& launch = *common.launch;
  const unsigned waveSize = launch.kernel->target->waveSize;
  lanes_.resize(launch.kernel->meets ? volume(launch.threads) : 1);
  waves_.resize((lanes_.size() + waveSize - 1) / waveSize);
  for (std::uint32_t thread = 0; thread < lanes_.size(); ++thread) {
    const std::uint32_t row = thread / launch.threads[0];
    lanes_[thread] = {.id = {thread % launch.threads[0], row % launch.threads[1], row / launch.threads[1]},
                      .index = thread % waveSize,
                      .block = &registers_,
                      .wave = &waves_[thread / waveSize]};
  }
  reserveStacks(lanes_.size());
}

void Block::reserveStacks(std::size_t count) {
  const Kernel& kernel = *registers_.launch->kernel;
  const std::size_t needed = kernel.privateBytes + (kernel.recurses ? kRecursionReserve : 0);
  // In coarse steps, so that most kernels reuse the pages that the last one touched.
  const std::size_t stride = ((needed / kStackReserve + 2) * kStackReserve) + kStackStagger;
  if (stackCapacity_ < count * stride) {
    release(stacks_);
    stackCapacity_ = count * stride;
    stacks_ = allocateOrStop(stackCapacity_, MemoryKind::Private);
  }
  for (std::size_t thread = 0; thread < count; ++thread) {
    lanes_[thread].stackBottom = stacks_ + thread * stride;
    lanes_[thread].stackTop = stacks_ + (thread + 1) * stride;
  }
}

void Block::start(std::uint64_t number) {
  const Launch& launch = *registers_.launch;
  const std::uint64_t row = number / launch.blocks[0];
  registers_.number = number;
  registers_.id = {static_cast<std::uint32_t>(number % launch.blocks[0]),
                   static_cast<std::uint32_t>(row % launch.blocks[1]),
                   static_cast<std::uint32_t>(row / launch.blocks[1])};
  passedBy_ = nullptr;
  passedPosition_ = 0;
  for (Lane& lane : lanes_) {
    Wave& wave = *lane.wave;
    if (lane.index == 0 || lanes_.size() == 1) {
      lane.index = 0;
      wave = {.lanes = &lane, .scheduler = &scheduler_, .lowestRank = kNoRank};
    }
    wave.released = wave.live |= LaneMask{1} << lane.index;
    lane.context = makeContext(lane.stackTop, launch.kernel->meets ? runWorkItem : runWorkItemsInTurn, &lane);
  }
}

void Block::runWorkItem(Lane* lane) {
  lane->block->launch->kernel->entry(lane, lane->block->arguments);
  hipshiftSwitchFiber(lane, nullptr, nullptr, retire);
}

void Block::runWorkItemsInTurn(Lane* lane) {
  const Launch& launch = *lane->block->launch;
  const auto entry = launch.kernel->entry;
  const std::byte* arguments = lane->block->arguments;
  const unsigned lastLane = launch.kernel->target->waveSize - 1;
  const auto [width, height, depth] = launch.threads;
  unsigned thread = 0;
  for (lane->id[2] = 0; lane->id[2] < depth; ++lane->id[2]) {
    for (lane->id[1] = 0; lane->id[1] < height; ++lane->id[1]) {
      for (std::uint32_t x = 0; x < width; ++x) {
        lane->id[0] = x;
        lane->index = thread++ & lastLane;
        entry(lane, arguments);
      }
    }
  }
  lane->index = 0;
  hipshiftSwitchFiber(lane, nullptr, nullptr, retire);
}

void* Block::arrive(Lane* lane, const Site* site, std::byte* frame, void* suspended) {
  lane->context = suspended;
  lane->site = site;
  lane->frame = frame;
  enqueue(*lane->wave, *lane);
  return nextContext(*lane->wave);
}

Block::State Block::run() {
  progressed_ = false;
  while (true) {
    bool polling = false;
    const Lane* waiting = nullptr;
    for (Wave& wave : waves_) {
      if (wave.live != 0 && wave.atBarrier == nullptr && !runWave(wave)) polling = true;
      if (wave.atBarrier != nullptr) waiting = wave.atBarrier;
    }
    if (!polling && waiting == nullptr) return State::Finished;
    if (polling || !mayLeaveBarrier(*waiting)) return progressed_ ? State::Working : State::Stalled;
    for (Wave& wave : waves_) wave.atBarrier = nullptr;
  }
}

// False if the wave gave up its turn while polling.
bool Block::runWave(Wave& wave) {
  wave.polling = nullptr;
  while (true) {
    hipshiftSwitchFiber(wave.lanes, nullptr, nullptr, leaveScheduler);
    if (wave.live == 0) {
      progressed_ = true;
      return true;
    }
    const LaneMask group = releaseLowest(wave);
    const Site& site = *wave.lanes[std::countr_zero(group)].site;
    if (site.meeting == Meeting::Barrier || site.meeting == Meeting::GridBarrier) {
      reachBarrier(wave, group);
      return true;
    }
    if (site.meeting == Meeting::LoopEnd && !keepsTurn(wave, group)) return false;
    if (site.model != nullptr) {
      WaveCall call(wave.lanes, group, site);
      site.model(call);
    }
  }
}

// A thread may end without reaching a barrier, as it may in CUDA. It may not skip one and carry on.
void Block::reachBarrier(Wave& wave, LaneMask group) {
  const Lane& first = wave.lanes[std::countr_zero(group)];
  if (const LaneMask late = group & wave.missedBarrier) {
    faultAtBarrier(wave.lanes[std::countr_zero(late)], *wave.missed);
  }
  if (first.callDepth == 0 && first.site->position <= passedPosition_) faultAtBarrier(*passedBy_, *first.site);
  if (group != wave.live && wave.missedBarrier == 0) wave.missed = first.site;
  wave.missedBarrier |= wave.live & ~group;
  wave.atBarrier = &first;
}

void Block::passBarriers(const Lane* lane, const Site* site) {
  Block& block = *lane->block->owner;
  const Wave& own = *lane->wave;
  if ((own.missedBarrier >> lane->index & 1) != 0 && own.missed->position <= site->position) {
    faultAtBarrier(*lane, *own.missed);
  }
  if (site->position <= block.passedPosition_) return;
  block.passedPosition_ = site->position;
  block.passedBy_ = lane;
  for (const Wave& wave : block.waves_) {
    const Lane* waiting = wave.atBarrier;
    if (waiting != nullptr && waiting->callDepth == 0 && waiting->site->position <= site->position) {
      faultAtBarrier(*lane, *waiting->site);
    }
  }
}

// A round of a loop that saw just what an earlier round saw is waiting for someone else.
bool Block::keepsTurn(Wave& wave, LaneMask group) {
  std::uint64_t observed = 0;
  for (const unsigned index : LanesOf(group)) observed = (observed * 31) + std::exchange(wave.lanes[index].observed, 0);
  if (observed == 0) return true;
  observed *= 0x9e3779b97f4a7c15;
  const bool fresh = std::exchange(wave.seen[(observed >> 32) % wave.seen.size()], observed) != observed;
  progressed_ |= fresh;
  if (fresh && ++wave.polls % kPollsPerTurn != 0) return true;
  wave.polling = &wave.lanes[std::countr_zero(group)];
  return false;
}

bool Block::mayLeaveBarrier(const Lane& waiting) {
  if (waiting.site->meeting != Meeting::GridBarrier) return true;
  if (!registers_.launch->cooperative) fault(waiting, *waiting.site, "a grid-wide barrier needs a cooperative launch");
  if (awaitedArrivals_ == 0) {
    const std::uint64_t blocks = volume(registers_.launch->blocks);
    awaitedArrivals_ = (gridBarrier_->arrivals++ / blocks + 1) * blocks;
    progressed_ = true;
  }
  if (gridBarrier_->arrivals < awaitedArrivals_) return false;
  awaitedArrivals_ = 0;
  return true;
}

void Block::reportNoProgress() const {
  for (const Wave& wave : waves_) {
    if (wave.polling == nullptr) continue;
    fault(*wave.polling, *wave.polling->site,
          wave.released == wave.live
              ? "a wave makes no progress: it waits for memory that nothing changes"
              : "a wave makes no progress: some lanes wait for memory, and its other lanes cannot run until they stop");
  }
  for (const Wave& wave : waves_) {
    if (wave.atBarrier == nullptr) continue;
    fault(*wave.atBarrier, *wave.atBarrier->site, "a wave makes no progress: not all blocks reach this barrier");
  }
  stop("a kernel makes no progress");
}

}  // namespace hipshift::sim
