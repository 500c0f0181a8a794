// __hip_bfloat16 and __hip_bfloat162: ROCm's when compiled as HIP, and stand-ins for a host compiler.
#pragma once

#ifdef __cplusplus
#include <hipshift/float16/half_type.h>
#include <hipshift/float16/host_rounding.h>

#ifdef _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_
// ROCm's header came first, so its classes stay as they are.

#elif defined(__HIP__)
#include <hipshift/float16/added_members.h>
#include <hipshift/types/constructible.h>

#pragma push_macro("__hip_bfloat16_raw")
#pragma push_macro("__hip_bfloat162_raw")
#define __hip_bfloat16_raw() HIPSHIFT_ADD_MEMBERS(__hip_bfloat16_raw, HIPSHIFT_BFLOAT16_MEMBERS)
#define __hip_bfloat162_raw() \
  HIPSHIFT_ADD_MEMBERS(__hip_bfloat162_raw, HIPSHIFT_PAIR_MEMBERS(__hip_bfloat16, __hip_bfloat162))

#ifdef HIPSHIFT_HAS_VECTOR_TYPES
#define float2 hipshift::Constructible<::float2>
#include <hip/hip_bf16.h>
#undef float2

// ROCm's now returns the class above, and `auto` and templates must see a float2.
// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is ROCm's
HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE float2 __bfloat1622float2(__hip_bfloat162 pair) { return {pair.x, pair.y}; }
#else
#include <hip/hip_bf16.h>
#endif

#else
// ROCm's include guard keeps its header out from here on.
#define _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_
#include <hipshift/float16/host_type.h>

struct __hip_bfloat16_raw {
  unsigned short x;
};

struct alignas(4) __hip_bfloat162_raw {
  unsigned short x, y;
};

struct __hip_bfloat16 : hipshift::float16::HostScalar<hipshift::Brain16, __hip_bfloat16_raw> {
  using HostScalar::HostScalar;
};

struct alignas(4) __hip_bfloat162 {
  __hip_bfloat162() = default;
  constexpr __hip_bfloat162(const __hip_bfloat16& low, const __hip_bfloat16& high) : x(low), y(high) {}
  constexpr __hip_bfloat162(const __hip_bfloat162_raw& raw)
      : x(__hip_bfloat16_raw{raw.x}), y(__hip_bfloat16_raw{raw.y}) {}
  // Not defaulted, because ROCm's is not: that makes both compilers pass the pair in memory.
  constexpr __hip_bfloat162(const __hip_bfloat162& other) : x(other.x), y(other.y) {}
  __hip_bfloat162& operator=(const __hip_bfloat162&) = default;
  operator __hip_bfloat162_raw() const { return hipshift::bitCast<__hip_bfloat162_raw>(*this); }

  __hip_bfloat16 x, y;
};
#endif

namespace hipshift {
namespace float16 {

template <>
struct Traits<__hip_bfloat16> {
  using Scalar = __hip_bfloat16;
  using Pair = __hip_bfloat162;
  using Format = Brain16;
  static HIPSHIFT_HOST_DEVICE float toFloat(std::uint16_t bits) { return widen<Format>(bits); }
#ifdef __HIP__
  static HIPSHIFT_HOST_DEVICE std::uint16_t fromFloat(float value) { return bitsOf(__float2bfloat16(value)); }
#else
  static std::uint16_t fromFloat(float value) { return narrow<Format>(value, Rounding::kNearest); }
#endif
};

template <>
struct Traits<__hip_bfloat162> : Traits<__hip_bfloat16> {};

}  // namespace float16
}  // namespace hipshift

#define HIPSHIFT_HAS_BFLOAT16
#include <hipshift/libraries/cub_bfloat16.h>

#endif  // __cplusplus
