// Floats to and from E4M3 and E5M2, with NVIDIA's bits, by the GPU's own instructions where it has them.
#pragma once

#ifdef __cplusplus
#include <hipshift/math/rounding.h>

// These GPUs have NVIDIA's formats. Only saturation and the choice among the NaNs are left to do.
#if defined(__gfx950__) || defined(__GFX12__)
#define HIPSHIFT_FP8_IS_NATIVE
#endif

namespace hipshift {
namespace fp8 {

#if defined(HIPSHIFT_FP8_IS_NATIVE) || defined(__gfx942__)
// The GPU's own byte for a value within its range.
template <class Format>
HIPSHIFT_DEVICE unsigned char nativeByte(float value) {
  return static_cast<unsigned char>(Format::kHasInfinity ? __builtin_amdgcn_cvt_pk_bf8_f32(value, value, 0, false)
                                                         : __builtin_amdgcn_cvt_pk_fp8_f32(value, value, 0, false));
}
#endif

// Rounds to nearest even. What is too large, infinity too, becomes the largest finite value.
template <class Format>
HIPSHIFT_HOST_DEVICE unsigned char saturatedByte(float value) {
#if defined(HIPSHIFT_FP8_IS_NATIVE)
  const float largest = widen<Format>(Format::kLargest);
  const unsigned char byte = nativeByte<Format>(__builtin_amdgcn_fmed3f(value, -largest, largest));
#elif defined(__gfx942__)
  // gfx942 converts to formats whose bias is larger by one, so within range, half the magnitude has the bits we want.
  const float halved = 0.5F * __builtin_fminf(__builtin_fabsf(value), widen<Format>(Format::kLargest));
  const auto byte =
      static_cast<unsigned char>(nativeByte<Format>(halved) | (bitCast<unsigned>(value) >> 24U & Format::kSign));
#else
  const unsigned char byte = narrow<Format>(value, Rounding::kNearest, true);
#endif
  return __builtin_isnan(value) ? +Format::kNan : byte;
}

template <class Format>
HIPSHIFT_HOST_DEVICE float valueOfByte(unsigned char byte) {
#ifdef HIPSHIFT_FP8_IS_NATIVE
  const float value =
      Format::kHasInfinity ? __builtin_amdgcn_cvt_f32_bf8(byte, 0) : __builtin_amdgcn_cvt_f32_fp8(byte, 0);
  return __builtin_isnan(value) ? bitCast<float>(+Binary32::kNan) : value;
#else
  return widen<Format>(byte);
#endif
}

}  // namespace fp8
}  // namespace hipshift

#endif  // __cplusplus
