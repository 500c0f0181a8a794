// cuSPARSE gives the size of some buffers as an int, hipSPARSE as a size_t.
#pragma once

#include <hipsparse/hipsparse.h>
#include <limits.h>

#ifdef __cplusplus

namespace hipshift {

// Passes as a size_t* for one call, and then stores what the call wrote as an int.
class IntSizeResult {
 public:
  explicit IntSizeResult(int* result) : result_(result) {}
  IntSizeResult(const IntSizeResult&) = delete;
  ~IntSizeResult() { *result_ = size_ <= INT_MAX ? static_cast<int>(size_) : -1; }

  size_t* slot() { return &size_; }

 private:
  int* result_;
  size_t size_ = 0;
};

}  // namespace hipshift

#endif
