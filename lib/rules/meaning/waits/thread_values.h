// What an expression is in each thread of one block.
//
// What follows from threadIdx and constants is computed. For all else, such as a parameter or blockIdx, a made-up
// number stands in. So `(blockIdx.x * blockDim.x + threadIdx.x) / 32` has no known value, but is seen to be the same in
// a warp.
#pragma once

#include <bitset>
#include <map>
#include <set>
#include <vector>

#include "rules/meaning/waits/frame.h"

namespace hipshift {

constexpr unsigned kWarpLanes = 32;
constexpr unsigned kWaveLanes = 64;
constexpr unsigned kMostThreads = 1024;

using Threads = std::bitset<kMostThreads>;

struct BlockShape {
  unsigned x = 1;
  unsigned y = 1;
  unsigned z = 1;

  [[nodiscard]] unsigned threads() const { return x * y * z; }
  auto operator<=>(const BlockShape&) const = default;
};

// From the best known to the least. A result is as little known as its least known operand.
enum class Knowledge : uint8_t {
  Exact,
  Sampled,  // it depends on something that is the same in the whole block
  Data,     // it depends on memory that differs between threads
  Nothing,  // not even which threads agree
};

struct ThreadValue {
  std::vector<uint64_t> numbers{0};  // one for each thread, or one for all
  Knowledge knowledge = Knowledge::Exact;
  Threads mayHold = Threads().set();  // as a condition
  Threads mayFail = Threads().set();

  [[nodiscard]] uint64_t at(unsigned thread) const { return numbers[numbers.size() == 1 ? 0 : thread]; }
  [[nodiscard]] bool varies() const { return numbers.size() > 1; }
};

class ThreadValues {
 public:
  ThreadValues(Frames& frames, BlockShape shape) : frames_(frames), shape_(shape) {}

  [[nodiscard]] unsigned threads() const { return shape_.threads(); }
  // The made-up numbers so far for parameters, blockIdx, and what all threads read from one place.
  [[nodiscard]] const std::set<uint64_t>& inputs() const { return inputs_; }
  // For a launch in which one of those is larger by one.
  [[nodiscard]] ThreadValues raising(uint64_t input) const;
  const ThreadValue& of(Code code);
  // Where an object lies. For a pointer, where it points.
  ThreadValue addressOf(Code code, bool isPointer = false);
  [[nodiscard]] ThreadValue compared(const ThreadValue& left, const ThreadValue& right) const;

 private:
  template <class NumberOf>
  [[nodiscard]] ThreadValue make(Knowledge knowledge, NumberOf numberOf) const;
  [[nodiscard]] ThreadValue mixed(const ThreadValue& left, const ThreadValue& right) const;
  ThreadValue asInput(ThreadValue value);
  ThreadValue loadedFrom(const ThreadValue& address);
  [[nodiscard]] ThreadValue combined(clang::BinaryOperatorKind kind, const ThreadValue& left,
                                     const ThreadValue& right) const;
  ThreadValue compute(Code code);
  ThreadValue ofParts(Code code);
  ThreadValue ofVariable(const clang::VarDecl& variable, const Frame& frame);
  ThreadValue ofAssignment(const Assignment& assignment, const Frame& frame);
  ThreadValue ofMember(const clang::MemberExpr& member, Code code);
  ThreadValue ofCall(const clang::CallExpr& call, Code code);
  std::optional<ThreadValue> ofGroupQuery(const clang::CallExpr& call, llvm::StringRef name);

  Frames& frames_;
  BlockShape shape_;
  std::map<std::pair<const Frame*, const void*>, ThreadValue> known_;
  std::set<uint64_t> inputs_;
  std::optional<uint64_t> raised_;
  int depth_ = 0;
};

}  // namespace hipshift
