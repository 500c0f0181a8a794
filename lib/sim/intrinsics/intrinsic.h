// Models of AMD's instructions, and of the few device-library functions that talk to the host.
//
// A model is a plain C++ function and a line in its file's table:
//
//   std::uint32_t alignByte(std::uint32_t high, std::uint32_t low, std::uint32_t bytes) { ... }
//   void ballot(WaveCall& call) { ... }
//
//   perLane<alignByte>("llvm.amdgcn.alignbyte"),
//   perWave("llvm.amdgcn.ballot", ballot),
//
// The name is that of the LLVM intrinsic, with or without its overload suffix (".f32"). Operands and results are the
// bytes of their IR values: a vector is a std::array, an i1 a bool. A kernel that reaches an intrinsic without a model
// stops with its name.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "sim/machine/fault.h"
#include "sim/machine/lane.h"

namespace hipshift::sim {

using Half = _Float16;

// The indices of the bits set in a mask: for (unsigned lane : LanesOf(mask)).
class LanesOf {
 public:
  explicit LanesOf(std::uint64_t mask) : mask_(mask) {}
  [[nodiscard]] LanesOf begin() const { return *this; }
  [[nodiscard]] static LanesOf end() { return LanesOf(0); }
  unsigned operator*() const { return std::countr_zero(mask_); }
  void operator++() { mask_ &= mask_ - 1; }
  bool operator==(const LanesOf&) const = default;

 private:
  std::uint64_t mask_;
};

// Every slot of a frame has room for 16 bytes at least. Integers narrower than 64 bits are stored zero-extended.
template <class T>
T readSlot(const std::byte* frame, const Slot& slot) {
  T value;
  const auto bytes = std::as_writable_bytes(std::span(&value, 1));
  std::memcpy(bytes.data(), frame + slot.offset, bytes.size());
  return value;
}

template <class T>
void writeResult(std::byte* frame, const T& value) {
  const auto bytes = std::as_bytes(std::span(&value, 1));
  std::memcpy(frame, bytes.data(), bytes.size());
}

// One slot in the frames of all the lanes of a wave, which lie side by side. For models that must be fast.
class Column {
 public:
  Column(std::byte* first, std::size_t stride) : first_(first), stride_(stride) {}
  template <class T>
  [[nodiscard]] T get(unsigned lane) const {
    return readSlot<T>(first_ + lane * stride_, {});
  }
  template <class T>
  void set(unsigned lane, const T& value) const {
    writeResult(first_ + lane * stride_, value);
  }

 private:
  std::byte* first_;
  std::size_t stride_;
};

// One instruction, as all the active lanes of a wave carry it out together.
class WaveCall {
 public:
  WaveCall(Lane* lanes, std::uint64_t exec, const Site& site) : lanes_(lanes), exec_(exec), site_(site) {}

  [[nodiscard]] const Target& target() const { return *lanes_->block->launch->kernel->target; }
  [[nodiscard]] unsigned waveSize() const { return target().waveSize; }
  [[nodiscard]] std::uint64_t exec() const { return exec_; }
  [[nodiscard]] bool isActive(unsigned lane) const { return lane < kMaxWaveSize && (exec_ >> lane & 1) != 0; }
  [[nodiscard]] LanesOf activeLanes() const { return LanesOf(exec_); }
  [[nodiscard]] unsigned firstLane() const { return std::countr_zero(exec_); }
  [[nodiscard]] const Site& site() const { return site_; }

  // An inactive lane has no operands; it gives zeros.
  template <class T>
  [[nodiscard]] T operand(unsigned lane, unsigned index) const {
    return isActive(lane) ? readSlot<T>(lanes_[lane].frame, site_.operands[index]) : T{};
  }
  // An operand that is the same in every lane, such as an immediate.
  template <class T>
  [[nodiscard]] T uniform(unsigned index) const {
    return operand<T>(firstLane(), index);
  }
  // Results do not overlap operands. An inactive lane takes none.
  template <class T>
  void setResult(unsigned lane, const T& value) {
    if (isActive(lane)) writeResult(lanes_[lane].frame, value);
  }

  // For values whose size is known only at run time. The lane must be active.
  [[nodiscard]] const std::byte* operandBytes(unsigned lane, unsigned index) const {
    return lanes_[lane].frame + site_.operands[index].offset;
  }
  [[nodiscard]] std::byte* resultBytes(unsigned lane) { return lanes_[lane].frame; }

  // Only the active lanes' entries may be used.
  [[nodiscard]] Column operands(unsigned index) const { return columnAt(site_.operands[index].offset); }
  [[nodiscard]] Column results() const { return columnAt(0); }

  [[noreturn]] void fail(std::string_view message) const { fault(lanes_[firstLane()], site_, message); }

 private:
  [[nodiscard]] Column columnAt(std::uint32_t offset) const {
    return {lanes_->frame + offset, lanes_->block->launch->kernel->frameBytes};
  }

  Lane* lanes_;
  std::uint64_t exec_;
  const Site& site_;
};

// The first parameter of a per-lane model that needs more than its operands.
struct Caller {
  Lane& lane;
  const Site& site;

  [[nodiscard]] const Target& target() const { return *lane.block->launch->kernel->target; }
};

using LaneModel = void (*)(Lane*, const Site*);

struct Intrinsic {
  std::string_view name;
  Meeting meeting = Meeting::None;
  WaveModel waveModel = nullptr;
  LaneModel laneModel = nullptr;
  bool moves = false;
};

namespace detail {

template <class Result, class... Operands, class... Leading>
void callWithOperands(const auto& model, const Site& site, std::byte* frame, Leading... leading) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    if constexpr (std::is_void_v<Result>) {
      model(leading..., readSlot<Operands>(frame, site.operands[Index])...);
    } else {
      writeResult(frame, model(leading..., readSlot<Operands>(frame, site.operands[Index])...));
    }
  }(std::index_sequence_for<Operands...>());
}

template <class Result, class... Operands>
void callModel(Result (*model)(Operands...), Caller caller, std::byte* frame) {
  callWithOperands<Result, Operands...>(model, caller.site, frame);
}

template <class Result, class... Operands>
void callModel(Result (*model)(Caller, Operands...), Caller caller, std::byte* frame) {
  callWithOperands<Result, Operands...>(model, caller.site, frame, caller);
}

}  // namespace detail

// The model may leave out trailing operands.
template <auto Model>
constexpr Intrinsic perLane(std::string_view name) {
  return {.name = name, .laneModel = [](Lane* lane, const Site* site) {
            detail::callModel(Model, Caller{*lane, *site}, lane->frame);
          }};
}

constexpr Intrinsic perWave(std::string_view name, WaveModel model) { return {name, Meeting::Wave, model}; }

// For a model that only passes operands from lane to lane, 64 bits at a time. The origin of a 32-bit value
// (machine/written.h) travels in the upper half.
constexpr Intrinsic moving(std::string_view name, WaveModel model) {
  return {.name = name, .meeting = Meeting::Wave, .waveModel = model, .moves = true};
}

// One table a file; table.cpp lists them.
std::span<const Intrinsic> crossLaneIntrinsics();
std::span<const Intrinsic> integerIntrinsics();
std::span<const Intrinsic> floatingIntrinsics();
std::span<const Intrinsic> conversionIntrinsics();
std::span<const Intrinsic> mfmaIntrinsics();
std::span<const Intrinsic> wmmaIntrinsics();
std::span<const Intrinsic> serviceIntrinsics();

const Intrinsic* findIntrinsic(std::string_view name);

}  // namespace hipshift::sim
