// __half and __half2: ROCm's when compiled as HIP, and stand-ins for a host compiler.
#pragma once

#ifdef __cplusplus
#include <hipshift/float16/core.h>

struct hipshift_half2_raw;

#ifdef HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H
// ROCm's header came first, so its classes stay as they are.
#define HIPSHIFT_HALF2_IS_ROCMS

#elif defined(__HIP__)
#include <hipshift/float16/added_members.h>

// PyTorch's build flags remove the conversions, and CUDA extensions that want them put them back. ROCm's conversions
// are templates that at::Half cannot reach, so they can stay for all.
#pragma push_macro("__HIP_NO_HALF_CONVERSIONS__")
#undef __HIP_NO_HALF_CONVERSIONS__
#pragma push_macro("__half_raw")
#pragma push_macro("__half2_raw")
#define __half_raw() HIPSHIFT_ADD_MEMBERS(__half_raw, HIPSHIFT_HALF_MEMBERS)
#define __half2_raw()   \
  HIPSHIFT_ADD_MEMBERS( \
      __half2_raw, HIPSHIFT_PAIR_MEMBERS(__half, __half2) __host__ __device__ operator hipshift_half2_raw() const;)
#include <hip/hip_fp16.h>
#pragma pop_macro("__HIP_NO_HALF_CONVERSIONS__")

#include <hipshift/float16/global_names.h>
#include <hipshift/float16/pair_traits.h>

#else
// ROCm's half for host compilers takes no integers and aligns __half2 to 2 bytes, where kernels align it to 4. Its
// include guard keeps it out from here on.
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H
#include <hipshift/float16/host_type.h>

struct __half_raw {
  unsigned short x;
};

struct alignas(4) __half2_raw {
  unsigned short x, y;
};

struct __half : hipshift::float16::HostScalar<hipshift::Binary16, __half_raw> {
  using HostScalar::HostScalar;
};

struct alignas(4) __half2 {
  __half2() = default;
  constexpr __half2(const __half& low, const __half& high) : x(low), y(high) {}
  constexpr __half2(const __half2_raw& raw) : x(__half_raw{raw.x}), y(__half_raw{raw.y}) {}
  operator __half2_raw() const { return hipshift::bitCast<__half2_raw>(*this); }
  operator hipshift_half2_raw() const;

  __half x, y;
};

#ifndef HIP_NO_HALF
using half = __half;
using half2 = __half2;
#endif

#include <hipshift/float16/pair_traits.h>
#endif

// The designator of a __half_raw's bits.
#define HIPSHIFT_RAW_BITS .x

// CUDA's __half2_raw. In ROCm's, x and y are no integers. It is an aggregate, so that a list can name its fields,
// unless __half2 could not be given the conversion to it.
struct alignas(4) hipshift_half2_raw {
#ifdef HIPSHIFT_HALF2_IS_ROCMS
  hipshift_half2_raw() = default;
  HIPSHIFT_HOST_DEVICE constexpr hipshift_half2_raw(unsigned short low, unsigned short high) : x(low), y(high) {}
  // `= {bits}` sets x alone. A number would else become a __half2.
  template <class Integer, std::enable_if_t<std::is_integral<Integer>::value, int> = 0>
  HIPSHIFT_HOST_DEVICE constexpr hipshift_half2_raw(Integer low) : x(static_cast<unsigned short>(low)), y(0) {}
  HIPSHIFT_HOST_DEVICE hipshift_half2_raw(const __half2& pair)
      : x(hipshift::float16::bitsOf(pair.x)), y(hipshift::float16::bitsOf(pair.y)) {}
#endif
  HIPSHIFT_HOST_DEVICE operator __half2() const { return hipshift::bitCast<__half2>(*this); }

  unsigned short x, y;
};

#ifndef HIPSHIFT_HALF2_IS_ROCMS
HIPSHIFT_HOST_DEVICE __half2::operator hipshift_half2_raw() const {
  return {hipshift::float16::bitsOf(x), hipshift::float16::bitsOf(y)};
}
#endif

namespace hipshift {
namespace float16 {

template <>
struct Traits<__half> {
  using Scalar = __half;
  using Pair = __half2;
  using Format = Binary16;
#ifdef __HIP__
  static HIPSHIFT_HOST_DEVICE float toFloat(std::uint16_t bits) { return bitCast<_Float16>(bits); }
  static HIPSHIFT_HOST_DEVICE std::uint16_t fromFloat(float value) { return bitsOf(static_cast<_Float16>(value)); }
#else
  static float toFloat(std::uint16_t bits) { return widen<Format>(bits); }
  static std::uint16_t fromFloat(float value) { return narrow<Format>(value, Rounding::kNearest); }
#endif
};

template <>
struct Traits<__half2> : Traits<__half> {};

}  // namespace float16
}  // namespace hipshift

#endif  // __cplusplus
