// cuda::stream_ref: a stream that its holder does not own.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <stdexcept>
#include <string>

namespace cuda {

class stream_ref {
 public:
  using value_type = hipStream_t;

  stream_ref() = default;
  constexpr stream_ref(hipStream_t stream) noexcept : stream_(stream) {}
  stream_ref(int) = delete;
  stream_ref(decltype(nullptr)) = delete;

  friend constexpr bool operator==(stream_ref left, stream_ref right) noexcept { return left.stream_ == right.stream_; }
  friend constexpr bool operator!=(stream_ref left, stream_ref right) noexcept { return left.stream_ != right.stream_; }

  [[nodiscard]] constexpr hipStream_t get() const noexcept { return stream_; }

  void sync() const { check(hipStreamSynchronize(stream_)); }
  void wait() const { sync(); }

  [[nodiscard]] bool is_done() const {
    const hipError_t status = hipStreamQuery(stream_);
    if (status != hipErrorNotReady) check(status);
    return status == hipSuccess;
  }
  [[nodiscard]] bool ready() const { return is_done(); }

  [[nodiscard]] int priority() const {
    int result = 0;
    check(hipStreamGetPriority(stream_, &result));
    return result;
  }

 protected:
  hipStream_t stream_ = nullptr;

 private:
  static void check(hipError_t status) {
    if (status != hipSuccess) throw ::std::runtime_error(::std::string("stream: ") + hipGetErrorString(status));
  }
};

}  // namespace cuda
