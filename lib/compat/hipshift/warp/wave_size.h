// HIP's warpSize as a constant, which it was before ROCm 7. Existing AMD branches size arrays and templates with it.
//
// Host code is compiled once for all GPUs. It asks the current device where it can; in a constant expression it gets
// 64, as it did from ROCm 6.
#pragma once

#ifdef __cplusplus
#include <hip/hip_runtime_api.h>

// Clang does not take this attribute's argument for a constant expression, and the host has no use for the attribute.
#if defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__)
#include <hip/hip_runtime.h>
#undef __launch_bounds__
#define __launch_bounds__(...)  // NOLINT(bugprone-reserved-identifier)
#endif

namespace hipshift {

struct WaveSize {
  // Not a function call, so that `#if WARP_SIZE == 64` stays well formed.
  __host__ __device__ constexpr int operator+() const {
#ifndef __HIP_DEVICE_COMPILE__
    return __builtin_is_constant_evaluated() ? 64 : ofCurrentDevice();
#elif defined(__AMDGCN_WAVEFRONT_SIZE__)
    return __AMDGCN_WAVEFRONT_SIZE__;
#elif __has_builtin(__builtin_amdgcn_ballot_w32)
    return 32;
#else
    return 64;
#endif
  }

  static int ofCurrentDevice() {
    int device = 0;
    int lanes = 0;
    const bool isKnown = hipGetDevice(&device) == hipSuccess &&
                         hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, device) == hipSuccess;
    return isKnown ? lanes : 64;
  }
};

}  // namespace hipshift

constexpr hipshift::WaveSize hipshiftWave{};
#define hipshift_waveSize (+hipshiftWave)

#endif
