// CUdeviceptr is an integer that programs offset, align and cast; hipDeviceptr_t is a void*. In C++ the integer is
// kept, and the functions that take one get overloads. C has no overloads, but lets a void* be offset and cast.
#pragma once

#include <hip/hip_runtime_api.h>

#ifndef __cplusplus

typedef hipDeviceptr_t hipshiftDeviceptr;

#else

using hipshiftDeviceptr = unsigned long long;

namespace hipshift {

inline void* pointerTo(hipshiftDeviceptr address) { return reinterpret_cast<void*>(address); }

// Passes as a void** for one call, and then stores what the call wrote as an integer.
class AddressResult {
 public:
  explicit AddressResult(hipshiftDeviceptr* result) : result_(result) {}
  AddressResult(const AddressResult&) = delete;
  ~AddressResult() {
    if (result_) *result_ = reinterpret_cast<hipshiftDeviceptr>(pointer_);
  }

  void** slot() { return result_ ? &pointer_ : nullptr; }

 private:
  hipshiftDeviceptr* result_;
  void* pointer_ = nullptr;
};

}  // namespace hipshift

#endif
