// Instructions that move data between lanes or make them wait, after AMD's CDNA and RDNA instruction set manuals.
#include <array>
#include <optional>

#include "sim/intrinsics/intrinsic.h"

namespace hipshift::sim {
namespace {

// The widest value that these instructions move.
using Bits = std::uint64_t;

// Gives each active lane the operand of the lane that `source` names.
void gather(WaveCall& call, unsigned operand, const auto source) {
  const Column values = call.operands(operand);
  const Column results = call.results();
  const std::uint64_t exec = call.exec();
  for (const unsigned lane : LanesOf(exec)) {
    const unsigned from = source(lane);
    results.set(lane, (exec >> from & 1) != 0 ? values.get<Bits>(from) : 0);
  }
}

void ballot(WaveCall& call) {
  std::uint64_t votes = 0;
  for (const unsigned lane : call.activeLanes()) votes |= std::uint64_t{call.operand<bool>(lane, 0)} << lane;
  for (const unsigned lane : call.activeLanes()) call.setResult(lane, votes);
}

void readFirstLane(WaveCall& call) {
  gather(call, 0, [&](unsigned) { return call.firstLane(); });
}

void readLane(WaveCall& call) {
  const unsigned source = call.uniform<unsigned>(1) % call.waveSize();
  gather(call, 0, [&](unsigned) { return source; });
}

void writeLane(WaveCall& call) {
  gather(call, 2, [](unsigned lane) { return lane; });
  call.setResult(call.uniform<unsigned>(1) % call.waveSize(), call.uniform<Bits>(0));
}

void backwardPermute(WaveCall& call) {
  const unsigned lastLane = call.waveSize() - 1;
  gather(call, 1, [lastLane, addresses = call.operands(0)](unsigned lane) {
    return addresses.get<unsigned>(lane) / 4 & lastLane;
  });
}

// Where several lanes write to one, the highest wins.
void forwardPermute(WaveCall& call) {
  for (const unsigned lane : call.activeLanes()) call.setResult(lane, Bits{0});
  for (const unsigned lane : call.activeLanes()) {
    call.setResult(call.operand<unsigned>(lane, 0) / 4 % call.waveSize(), call.operand<Bits>(lane, 1));
  }
}

unsigned quadSource(unsigned lane, unsigned selectors) { return (lane & ~3U) | (selectors >> (lane % 4 * 2) & 3); }

void swizzle(WaveCall& call) {
  const auto pattern = call.uniform<unsigned>(1);
  if (pattern >= 0xc000) call.fail("ds_swizzle in its rotate and FFT modes is not simulated");
  gather(call, 0, [&](unsigned lane) {
    if (pattern >= 0x8000) return quadSource(lane, pattern);
    return (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
  });
}

// The lane that a DPP control makes `lane` read, if there is one.
std::optional<unsigned> dppSource(const WaveCall& call, unsigned lane, unsigned control) {
  const unsigned row = lane & ~15U;
  const unsigned column = lane % 16;
  const unsigned count = control % 16;
  const auto when = [](bool exists, unsigned source) { return exists ? std::optional(source) : std::nullopt; };
  if (control < 0x100) return quadSource(lane, control);
  switch (control & ~15U) {
    case 0x100: return when(column + count < 16, lane + count);  // row_shl
    case 0x110: return when(column >= count, lane - count);      // row_shr
    case 0x120: return row + ((column - count) % 16);            // row_ror
    case 0x150: return row + count;                              // row_share, row_newbcast
    case 0x160: return lane ^ count;                             // row_xmask
    default: break;
  }
  if (control == 0x140) return lane ^ 15;  // row_mirror
  if (control == 0x141) return lane ^ 7;   // row_half_mirror
  if (call.target().major >= 10) call.fail("this target has no DPP control that crosses rows");
  switch (control) {
    case 0x130: return when(lane < 63, lane + 1);  // wave_shl
    case 0x134: return (lane + 1) % 64;            // wave_rol
    case 0x138: return when(lane > 0, lane - 1);   // wave_shr
    case 0x13c: return (lane + 63) % 64;           // wave_ror
    case 0x142: return when(row > 0, row - 1);     // row_bcast15
    case 0x143: return when(lane >= 32, 31);       // row_bcast31
    default: call.fail("unknown DPP control");
  }
}

// The operands from `Value` on are the value, the control, the row mask, the bank mask and bound_ctrl. A lane that is
// not written keeps operand 0, which for mov_dpp is its own value.
template <unsigned Value>
void dpp(WaveCall& call) {
  const auto control = call.uniform<unsigned>(Value + 1);
  const auto rows = call.uniform<unsigned>(Value + 2);
  const auto banks = call.uniform<unsigned>(Value + 3);
  const bool zeroIfAbsent = call.uniform<bool>(Value + 4);
  for (const unsigned lane : call.activeLanes()) {
    const unsigned source = dppSource(call, lane, control).value_or(kMaxWaveSize);
    const bool enabled = (rows >> (lane / 16) & banks >> (lane / 4 % 4) & 1) != 0;
    const bool written = enabled && (zeroIfAbsent || call.isActive(source));
    call.setResult(lane, written ? call.operand<Bits>(source, Value) : call.operand<Bits>(lane, 0));
  }
}

void dpp8(WaveCall& call) {
  gather(call, 0, [&](unsigned lane) { return (lane & ~7U) | (call.uniform<unsigned>(1) >> (lane % 8 * 3) & 7); });
}

// Operands: the old value, the source, the choice of columns, and from `flags` on FI and bound_ctrl.
void gatherInRow(WaveCall& call, unsigned otherRow, unsigned flags, const auto columnOf) {
  const bool readsInactive = call.uniform<bool>(flags) || call.uniform<bool>(flags + 1);
  for (const unsigned lane : call.activeLanes()) {
    const unsigned source = ((lane & ~15U) ^ otherRow) | (columnOf(lane) & 15);
    const bool written = readsInactive || call.isActive(source);
    call.setResult(lane, written ? call.operand<Bits>(source, 1) : call.operand<Bits>(lane, 0));
  }
}

template <unsigned OtherRow>
void permuteRow(WaveCall& call) {
  const std::uint64_t selectors = std::uint64_t{call.uniform<unsigned>(3)} << 32 | call.uniform<unsigned>(2);
  gatherInRow(call, OtherRow, 4, [&](unsigned lane) { return selectors >> (lane % 16 * 4); });
}

template <unsigned OtherRow>
void permuteRowByLane(WaveCall& call) {
  gatherInRow(call, OtherRow, 3, [&](unsigned lane) { return call.operand<unsigned>(lane, 2); });
}

// The odd runs of `Run` lanes in the first register change places with the even runs in the second.
template <unsigned Run>
void swapRuns(WaveCall& call) {
  for (const unsigned lane : call.activeLanes()) {
    if (!call.isActive(lane ^ Run)) call.fail("a permlane swap with an idle lane is not simulated");
    const unsigned kept = (lane & Run) != 0 ? 1 : 0;
    std::array<std::uint32_t, 2> registers{};
    registers.at(kept) = call.operand<std::uint32_t>(lane, kept);
    registers.at(1 - kept) = call.operand<std::uint32_t>(lane ^ Run, kept);
    call.setResult(lane, registers);
  }
}

void swapHalves(WaveCall& call) {
  gather(call, 0, [&](unsigned lane) { return (lane ^ 32) % call.waveSize(); });
}

template <bool Largest>
void reduceUnsigned(WaveCall& call) {
  auto result = call.uniform<Bits>(0);
  for (const unsigned lane : call.activeLanes()) {
    const auto value = call.operand<Bits>(lane, 0);
    result = Largest ? std::max(result, value) : std::min(result, value);
  }
  for (const unsigned lane : call.activeLanes()) call.setResult(lane, result);
}

bool inverseBallot(Caller caller, std::uint64_t mask) { return (mask >> caller.lane.index & 1) != 0; }

constexpr std::array kTable{
    Intrinsic{"llvm.amdgcn.s.barrier", Meeting::Barrier},
    // gfx12's barrier has two parts. Here a wave counts as arrived only when it waits.
    perWave("llvm.amdgcn.s.barrier.signal", nullptr),
    Intrinsic{"llvm.amdgcn.s.barrier.wait", Meeting::Barrier},
    Intrinsic{"__ockl_grid_sync", Meeting::GridBarrier},
    perWave("llvm.amdgcn.wave.barrier", nullptr),
    perWave("llvm.amdgcn.ballot", ballot),
    perLane<inverseBallot>("llvm.amdgcn.inverse.ballot"),
    moving("llvm.amdgcn.readfirstlane", readFirstLane),
    moving("llvm.amdgcn.readlane", readLane),
    moving("llvm.amdgcn.writelane", writeLane),
    moving("llvm.amdgcn.ds.bpermute", backwardPermute),
    moving("llvm.amdgcn.ds.permute", forwardPermute),
    moving("llvm.amdgcn.ds.swizzle", swizzle),
    moving("llvm.amdgcn.mov.dpp", dpp<0>),
    moving("llvm.amdgcn.update.dpp", dpp<1>),
    moving("llvm.amdgcn.mov.dpp8", dpp8),
    moving("llvm.amdgcn.permlane16", permuteRow<0>),
    moving("llvm.amdgcn.permlanex16", permuteRow<16>),
    moving("llvm.amdgcn.permlane16.var", permuteRowByLane<0>),
    moving("llvm.amdgcn.permlanex16.var", permuteRowByLane<16>),
    perWave("llvm.amdgcn.permlane16.swap", swapRuns<16>),
    perWave("llvm.amdgcn.permlane32.swap", swapRuns<32>),
    moving("llvm.amdgcn.permlane64", swapHalves),
    perWave("llvm.amdgcn.wave.reduce.umin", reduceUnsigned<false>),
    perWave("llvm.amdgcn.wave.reduce.umax", reduceUnsigned<true>),
};

}  // namespace

std::span<const Intrinsic> crossLaneIntrinsics() { return kTable; }

}  // namespace hipshift::sim
