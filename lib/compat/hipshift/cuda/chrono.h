// cuda::std::chrono: the standard library's durations, and a clock that device code can read.
#pragma once

#include <hipshift/cuda/std.h>

#ifdef __cplusplus
#include <chrono>
#include <ctime>

namespace cuda::hipshift_provided::std::chrono {

using ::std::chrono::abs, ::std::chrono::ceil, ::std::chrono::floor, ::std::chrono::round;
using ::std::chrono::duration, ::std::chrono::duration_cast, ::std::chrono::duration_values;
using ::std::chrono::hours, ::std::chrono::minutes, ::std::chrono::seconds;
using ::std::chrono::microseconds, ::std::chrono::milliseconds, ::std::chrono::nanoseconds;
using ::std::chrono::time_point, ::std::chrono::time_point_cast;

struct system_clock {
  using duration = nanoseconds;
  using rep = duration::rep;
  using period = duration::period;
  using time_point = chrono::time_point<system_clock, duration>;
  static constexpr bool is_steady = false;

  // The GPU's wall clock runs at 100 MHz, and does not start where the host's does.
  static __host__ __device__ time_point now() noexcept {
#ifdef __HIP_DEVICE_COMPILE__
    return time_point(duration(10 * wall_clock64()));
#else
    return time_point(::std::chrono::system_clock::now().time_since_epoch());
#endif
  }

  static constexpr ::std::time_t to_time_t(const time_point& time) noexcept {
    return duration_cast<seconds>(time.time_since_epoch()).count();
  }
  static constexpr time_point from_time_t(::std::time_t time) noexcept { return time_point(seconds(time)); }
};

using high_resolution_clock = system_clock;

}  // namespace cuda::hipshift_provided::std::chrono

#endif
