#include "sim/machine/block.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "sim/intrinsics/intrinsic.h"
#include "sim/machine/fault.h"
#include "sim/machine/fiber.h"
#include "sim/machine/memory.h"
#include "sim/machine/written.h"
#include "sim/settings.h"

namespace hipshift::sim {
namespace {

constexpr unsigned kPollsPerTurn = 1024;

// Drops the lanes that have finished, and returns those of the rest that go next. Lanes inside a call go first, as the
// wave does not return before they have.
LaneMask lowestLanes(Wave& wave) {
  const Lane& first = wave.lanes[std::countr_zero(wave.released)];
  // Mostly the whole wave is at one site. Only recursion could have brought it there at different depths.
  if (wave.released == wave.live && !first.block->launch->kernel->recurses) {
    std::uintptr_t differences = 0;
    for (const unsigned index : LanesOf(wave.live)) {
      differences |=
          std::bit_cast<std::uintptr_t>(wave.lanes[index].fiber.site) ^ std::bit_cast<std::uintptr_t>(first.fiber.site);
    }
    if (differences == 0) return wave.live = first.fiber.site != nullptr ? wave.live : 0;
  }

  std::uint64_t lowestRank = std::numeric_limits<std::uint64_t>::max();
  LaneMask lowest = 0;
  LaneMask live = 0;
  for (LaneMask rest = wave.live; rest != 0; rest &= rest - 1) {
    const Lane& lane = wave.lanes[std::countr_zero(rest)];
    if (lane.fiber.site == nullptr) continue;
    live |= rest & -rest;
    const std::uint64_t rank = std::uint64_t{~lane.callDepth} << 32 | lane.fiber.site->position;
    if (rank < lowestRank) {
      lowestRank = rank;
      lowest = 0;
    }
    if (rank == lowestRank) lowest |= rest & -rest;
  }
  wave.live = live;
  return lowest;
}

void faultAtBarrier(const Lane& absent, const Site& barrier) {
  if (!settings().checkBarriers) return;
  fault(absent, barrier, "a barrier that not all threads of the block reach: this thread goes on without it");
}

}  // namespace

Block::Block(Stacks& stacks) : stacks_(stacks) {
  registers_.shared = allocateOrStop(kMaxSharedBytes, MemoryKind::Shared);
}

Block::~Block() {
  release(registers_.shared);
  release(contexts_.data());
}

void Block::configure(const BlockRegisters& common, GridBarrier& gridBarrier) {
  std::byte* shared = registers_.shared;
  registers_ = common;
  registers_.shared = shared;
  registers_.owner = this;
  resize(shared, common.sharedBytes);
  registers_.sharedStates = statesAt(shared);
  gridBarrier_ = &gridBarrier;

  const Launch& launch = *common.launch;
  const unsigned waveSize = launch.kernel->target->waveSize;
  lanes_.resize(launch.kernel->meets ? volume(launch.threads) : 1);
  windows_.assign(launch.kernel->windows, {});
  registers_.windows = windows_.data();
  frames_.resize(lanes_.size() * launch.kernel->frameBytes);
  waves_.resize((lanes_.size() + waveSize - 1) / waveSize);
  const std::size_t contextBytes = launch.kernel->contextBytes;
  hasContexts_ = contextBytes != 0;
  if (const std::size_t needed = lanes_.size() * contextBytes; contexts_.size() < needed) {
    release(contexts_.data());
    contexts_ = {allocateOrStop(needed, MemoryKind::Private), needed};
  }
  const auto bottomOf = [&](std::size_t thread) {
    return hasContexts_ ? contexts_.data() + (thread * contextBytes) : stacks_.bottom(thread);
  };
  for (std::uint32_t thread = 0; thread < lanes_.size(); ++thread) {
    const std::uint32_t row = thread / launch.threads[0];
    lanes_[thread] = {.id = {thread % launch.threads[0], row % launch.threads[1], row / launch.threads[1]},
                      .index = thread % waveSize,
                      .block = &registers_,
                      .wave = &waves_[thread / waveSize],
                      .frame = frames_.data() + thread * launch.kernel->frameBytes,
                      .stackBottom = bottomOf(thread),
                      .stackTop = bottomOf(thread + 1),
                      .addresses = launch.kernel->addresses.data()};
  }
}

void Block::start(std::uint64_t number) {
  const Launch& launch = *registers_.launch;
  const std::uint64_t row = number / launch.blocks[0];
  registers_.number = number;
  registers_.id = {static_cast<std::uint32_t>(number % launch.blocks[0]),
                   static_cast<std::uint32_t>(row % launch.blocks[1]),
                   static_cast<std::uint32_t>(row / launch.blocks[1])};
  // Hardware leaves whatever the last block wrote. This is as useless, but the same in every run.
  std::fill_n(registers_.shared, registers_.sharedBytes, std::byte{0xcd});
  if (registers_.sharedStates != nullptr) std::fill_n(registers_.sharedStates, registers_.sharedBytes, kNeverWritten);
  registers_.races = isWatchedForRaces(launch, number) ? &races_ : nullptr;
  if (registers_.races != nullptr) races_.startBlock(registers_);
  passedBy_ = nullptr;
  passedPosition_ = 0;
  const void* body = reinterpret_cast<const void*>(launch.kernel->meets ? launch.kernel->entry : runWorkItemsInTurn);
  for (Lane& lane : lanes_) {
    lane.resumption = 0;
    if (!hasContexts_) restartFiber(lane.fiber, lane.stackTop, body, registers_.arguments);
  }
  const unsigned waveSize = launch.kernel->target->waveSize;
  for (std::size_t first = 0; first < lanes_.size(); first += waveSize) {
    const auto count = std::min<std::size_t>(waveSize, lanes_.size() - first);
    Wave& wave = *lanes_[first].wave = {.lanes = &lanes_[first], .live = ~LaneMask{0} >> (kMaxWaveSize - count)};
    releaseLanes(wave, wave.live);
  }
}

void Block::releaseLanes(Wave& wave, LaneMask group) {
  if (std::exchange(wave.released, group) == group) return;
  Fiber* previous = &scheduler_;
  for (const unsigned index : LanesOf(group)) previous = previous->next = &wave.lanes[index].fiber;
  previous->next = hasContexts_ ? nullptr : &scheduler_;
}

void Block::runWorkItemsInTurn(Lane* lane, const std::byte* arguments) {
  const Launch& launch = *lane->block->launch;
  const auto entry = launch.kernel->entry;
  for (lane->id[2] = 0; lane->id[2] < launch.threads[2]; ++lane->id[2]) {
    for (lane->id[1] = 0; lane->id[1] < launch.threads[1]; ++lane->id[1]) entry(lane, arguments);
  }
  lane->index = 0;
  hipshiftSwitchFiber(&lane->fiber, nullptr);
}

Block::State Block::run() {
  progressed_ = false;
  while (true) {
    bool polling = false;
    bool gaveWay = false;
    const Lane* waiting = nullptr;
    for (Wave& wave : waves_) {
      const Turn turn = wave.live != 0 && wave.atBarrier == nullptr ? runWave(wave) : Turn::Over;
      polling |= turn == Turn::Polling;
      gaveWay |= turn == Turn::GaveWay;
      if (wave.atBarrier != nullptr) waiting = wave.atBarrier;
    }
    if (gaveWay) continue;
    if (!polling && waiting == nullptr) return State::Finished;
    if (polling || !mayLeaveBarrier(*waiting)) return progressed_ ? State::Working : State::Stalled;
    races_.passBarrier();
    for (Wave& wave : waves_) wave.leftBarrier = std::exchange(wave.atBarrier, nullptr) != nullptr;
  }
}

Block::Turn Block::runWave(Wave& wave) {
  if (!hasContexts_) stacks_.occupy(&wave - waves_.data(), wave);
  wave.polling = nullptr;
  while (true) {
    Lane& first = wave.lanes[std::countr_zero(wave.released)];
    if (hasContexts_) {
      registers_.launch->kernel->entry(&first, registers_.arguments);
    } else {
      scheduler_.next = &first.fiber;
      hipshiftSwitchFiber(&scheduler_, nullptr);
    }
    const LaneMask group = lowestLanes(wave);
    if (wave.live == 0) {
      progressed_ = true;
      return Turn::Over;
    }
    releaseLanes(wave, group);
    const Site& site = *wave.lanes[std::countr_zero(group)].fiber.site;
    if (registers_.races != nullptr && site.meeting != Meeting::Lockstep) races_.meet(&wave - waves_.data());
    if (site.meeting == Meeting::Barrier || site.meeting == Meeting::GridBarrier) {
      reachBarrier(wave, group);
      return Turn::Over;
    }
    if (site.meeting == Meeting::LoopEnd && !keepsTurn(wave, group)) return Turn::Polling;
    if (site.model != nullptr) {
      WaveCall call(wave.lanes, group, site);
      site.model(call);
    }
    if (std::exchange(wave.leftBarrier, false)) return Turn::GaveWay;
  }
}

// A thread may end without reaching a barrier, as it may in CUDA. It may not skip one and carry on.
void Block::reachBarrier(Wave& wave, LaneMask group) {
  const Lane& first = wave.lanes[std::countr_zero(group)];
  if (const LaneMask late = group & wave.missedBarrier) {
    faultAtBarrier(wave.lanes[std::countr_zero(late)], *wave.missed);
  }
  if (first.callDepth == 0 && first.fiber.site->position <= passedPosition_)
    faultAtBarrier(*passedBy_, *first.fiber.site);
  if (group != wave.live && wave.missedBarrier == 0) wave.missed = first.fiber.site;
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
    if (waiting != nullptr && waiting->callDepth == 0 && waiting->fiber.site->position <= site->position) {
      faultAtBarrier(*lane, *waiting->fiber.site);
    }
  }
}

// A round of a loop that saw just what an earlier round saw is waiting for someone else.
bool Block::keepsTurn(Wave& wave, LaneMask group) {
  std::uint64_t observed = 0;
  for (const unsigned index : LanesOf(group)) observed = (observed * 31) + std::exchange(wave.lanes[index].observed, 0);
  observed *= 0x9e3779b97f4a7c15;
  const bool fresh =
      observed == 0 || std::exchange(wave.seen[(observed >> 32) % wave.seen.size()], observed) != observed;
  progressed_ |= fresh;
  if (fresh && ++wave.polls % kPollsPerTurn != 0) return true;
  wave.polling = &wave.lanes[std::countr_zero(group)];
  return false;
}

bool Block::mayLeaveBarrier(const Lane& waiting) {
  if (waiting.fiber.site->meeting != Meeting::GridBarrier) return true;
  if (!registers_.launch->cooperative)
    fault(waiting, *waiting.fiber.site, "a grid-wide barrier needs a cooperative launch");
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
    fault(*wave.polling, *wave.polling->fiber.site,
          wave.released == wave.live
              ? "a wave makes no progress: it waits for memory that nothing changes"
              : "a wave makes no progress: some lanes wait for memory, and its other lanes cannot run until they stop");
  }
  for (const Wave& wave : waves_) {
    if (wave.atBarrier == nullptr) continue;
    fault(*wave.atBarrier, *wave.atBarrier->fiber.site, "a wave makes no progress: not all blocks reach this barrier");
  }
  stop("a kernel makes no progress");
}

}  // namespace hipshift::sim
