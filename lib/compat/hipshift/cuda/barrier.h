// cuda::barrier, and the copies that are bound to one.
//
// A barrier is one 64-bit word that threads poll. A wave's lanes cannot take turns, so warps that arrive and wait in
// different branches need <hipshift/warp/own_waves.h>.
#pragma once

#include <hipshift/cuda/atomic.h>
#include <hipshift/cuda/chrono.h>
#include <hipshift/memory/async_copy.h>
#include <hipshift/warp/lane.h>

#ifdef __cplusplus
#include <new>

namespace hipshift {
struct NoCompletion {
  __host__ __device__ void operator()() const {}
};
}  // namespace hipshift

namespace cuda {

template <::std::size_t Alignment>
using aligned_size_t = hipshift::AlignedSize<Alignment>;

enum class async_contract_fulfillment { none, async };

template <thread_scope Scope, class Completion = hipshift::NoCompletion>
class barrier {
  // From the lowest bit: the arrivals still missing, the arrivals of a whole phase, the phase's parity.
  using State = ::std::uint64_t;
  static constexpr State kCountMask = 0x7fffffff;
  static constexpr int kExpectedShift = 32;
  static constexpr int kParityShift = 63;

 public:
  using arrival_token = State;

  barrier() = default;
  barrier(const barrier&) = delete;
  barrier& operator=(const barrier&) = delete;
  __host__ __device__ explicit barrier(::std::ptrdiff_t expected, Completion completion = Completion())
      : state_(static_cast<State>(expected) << kExpectedShift | static_cast<State>(expected)),
        completion_(completion) {}

  friend __host__ __device__ void init(barrier* self, ::std::ptrdiff_t expected, Completion completion = Completion()) {
    new (self) barrier(expected, completion);
  }

  static constexpr ::std::ptrdiff_t(max)() { return kCountMask; }

  __host__ __device__ arrival_token arrive(::std::ptrdiff_t count = 1) { return subtract(static_cast<State>(count)); }
  __host__ __device__ void arrive_and_drop() { subtract(State{1} << kExpectedShift | 1); }
  __host__ __device__ void wait(arrival_token&& token) const { wait_parity(token >> kParityShift != 0); }
  __host__ __device__ void arrive_and_wait() { wait(arrive()); }

  // Returns once the phase of that parity is over.
  __host__ __device__ void wait_parity(bool parity) const {
    while (isInPhase(parity)) pause();
  }

  // The timed waits return false if the phase is not over in time.
  template <class Clock, class Duration>
  __host__ __device__ bool try_wait_parity_until(bool parity,
                                                 const ::std::chrono::time_point<Clock, Duration>& end) const {
    for (; isInPhase(parity); pause()) {
      if (Clock::now() >= end) return false;
    }
    return true;
  }

  template <class Count, class Period>
  __host__ __device__ bool try_wait_parity_for(bool parity, const ::std::chrono::duration<Count, Period>& time) const {
    // Adding the time to the clock would overflow for duration::max().
    using Clock = hipshift_provided::std::chrono::system_clock;
    const ::std::chrono::duration<float, ::std::nano> limit = time;
    for (const Clock::time_point start = Clock::now(); isInPhase(parity); pause()) {
      if (Clock::now() - start >= limit) return false;
    }
    return true;
  }

  template <class Time>
  __host__ __device__ bool try_wait_until(arrival_token&& token, const Time& end) const {
    return try_wait_parity_until(token >> kParityShift != 0, end);
  }

  template <class Duration>
  __host__ __device__ bool try_wait_for(arrival_token&& token, const Duration& time) const {
    return try_wait_parity_for(token >> kParityShift != 0, time);
  }

 private:
  __host__ __device__ bool isInPhase(bool parity) const {
    return (state_.load(memory_order_acquire) >> kParityShift != 0) == parity;
  }

  static __host__ __device__ void pause() {
#ifdef __HIP_DEVICE_COMPILE__
    __builtin_amdgcn_s_sleep(1);
#endif
  }

  __host__ __device__ arrival_token subtract(State amount) {
    const State left = state_.fetch_sub(amount, memory_order_acq_rel) - amount;
    if ((left & kCountMask) == 0) {
      completion_();
      state_.fetch_add(State{1} << kParityShift | (left >> kExpectedShift & kCountMask), memory_order_release);
    }
#ifdef __HIP_DEVICE_COMPILE__
    // Without it the compiler may send the other lanes on to wait before the last one has ended the phase.
    hipshift::syncWarp();
#endif
    return left;
  }

  atomic<State, Scope> state_;
  [[no_unique_address]] Completion completion_;
};

namespace hipshift_provided::std {
template <class Completion = hipshift::NoCompletion>
using barrier = cuda::barrier<thread_scope_system, Completion>;
}

// The last argument is a barrier or a pipeline. The copy is over before the thread can arrive or commit there.
template <class Bytes, class Synchroniser>
__host__ __device__ async_contract_fulfillment memcpy_async(void* target, const void* source, Bytes bytes,
                                                            Synchroniser&) {
  hipshift::copyShare(target, source, bytes);
  return async_contract_fulfillment::none;
}

template <class Group, class Bytes, class Synchroniser>
__host__ __device__ async_contract_fulfillment memcpy_async(const Group& group, void* target, const void* source,
                                                            Bytes bytes, Synchroniser&) {
  hipshift::copyShare(target, source, bytes, group.thread_rank(), group.size());
  return async_contract_fulfillment::none;
}

}  // namespace cuda

#endif
