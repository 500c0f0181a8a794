// A shuffle or a __syncwarp that the lanes of a warp call from the two arms of an `if`.
//
// A wave runs one arm and then the other, so the calls would never meet. Here the `if` is run twice. In the first pass
// each arm does what stands before its call, and leaves the operands. The lanes then meet, and in the second pass each
// arm goes on from its call.
#pragma once

#include <hipshift/warp.h>

#if defined(__cplusplus) && defined(__HIP__)

#define HIPSHIFT_IF_MEETING(...)                                                                         \
  for (::hipshift::Meeting hipshiftMeeting(static_cast<bool>((__VA_ARGS__))); !hipshiftMeeting.isOver(); \
       hipshiftMeeting.advance())                                                                        \
    if (hipshiftMeeting.condition())

// The result of the shuffle, which is not called again.
#define HIPSHIFT_RECEIVED(...) hipshiftMeeting.template received<decltype(__VA_ARGS__)>()

namespace hipshift {

class Meeting {
 public:
  __device__ __forceinline__ explicit Meeting(bool condition) : condition_(condition) {}

  __device__ __forceinline__ bool condition() const { return condition_; }
  __device__ __forceinline__ bool isAhead() const { return pass_ == 0; }
  __device__ __forceinline__ bool isOver() const { return pass_ == 2; }

  __device__ __forceinline__ void advance() {
    syncWarp();
    if (pass_++ == 0) bits_ = readWaveLane(bits_, source_);
  }

#define HIPSHIFT_DEFINE_OFFER(name, Operand, source)                                                \
  template <class Value>                                                                            \
  __device__ __forceinline__ void name(unsigned, HIPSHIFT_MAYBE_UNSET Value value, Operand operand, \
                                       int width = kWarpLanes) {                                    \
    const Shuffled<Value> offered = value;                                                          \
    __builtin_memcpy(&bits_, static_cast<const void*>(&offered), sizeof offered);                   \
    source_ = source(operand, width);                                                               \
  }
  HIPSHIFT_DEFINE_OFFER(shfl, int, sourceAt)
  HIPSHIFT_DEFINE_OFFER(shfl_up, unsigned, sourceBelow)
  HIPSHIFT_DEFINE_OFFER(shfl_down, unsigned, sourceAbove)
  HIPSHIFT_DEFINE_OFFER(shfl_xor, int, sourceAcross)
#undef HIPSHIFT_DEFINE_OFFER

  template <class Value>
  __device__ __forceinline__ Value received() const {
    Value value;
    __builtin_memcpy(static_cast<void*>(&value), &bits_, sizeof value);
    return value;
  }

 private:
  bool condition_;
  int pass_ = 0;
  unsigned source_ = 0;
  unsigned long long bits_ = 0;
};

}  // namespace hipshift

#endif
