// Conversions of floats to integers that are out of range. C++ leaves them undefined. An NVIDIA GPU clamps the value to
// 32 or 64 bits, of which a narrower type takes the lowest: (uint8_t)-3.f is 0, and (uint8_t)300.f is 44.
//
// In a template or a macro, what is not such a conversion passes through.
#pragma once

#include <type_traits>

#include <hipshift/language/overload.h>

namespace hipshift {

template <class Integer, class Real>
HIPSHIFT_HOST_DEVICE constexpr Integer convertAsNvidiaGpu(Real value) {
  using Bits = std::conditional_t<sizeof(Integer) == 8, unsigned long long, unsigned>;
  using Word = std::conditional_t<std::is_signed<Integer>::value, std::make_signed_t<Bits>, Bits>;
  constexpr Bits kTopBit = (~Bits{0} / 2) + 1;
  constexpr auto kLeast = static_cast<Word>(std::is_signed<Word>::value ? kTopBit : 0);
  constexpr Real kBeyond = static_cast<Real>(kTopBit) * (std::is_signed<Word>::value ? 1 : 2);
  constexpr auto kFromNan = static_cast<Word>(sizeof(Real) == 8 || sizeof(Word) == 8 ? kTopBit : 0);
  if (__builtin_isnan(value)) return static_cast<Integer>(kFromNan);
  if (value <= static_cast<Real>(kLeast)) return static_cast<Integer>(kLeast);
  return static_cast<Integer>(value >= kBeyond ? ~kLeast : static_cast<Word>(value));
}

template <class Integer, class Real>
HIPSHIFT_HOST_DEVICE constexpr Integer convertAsNvidia(Real value) {
#ifndef __HIP_DEVICE_COMPILE__
  // At run time the host's own behaviour stays, as it does under nvcc.
  if (!__builtin_is_constant_evaluated()) return static_cast<Integer>(value);
#endif
  return convertAsNvidiaGpu<Integer>(value);
}

template <class Target, class Plain = std::decay_t<Target>>
constexpr bool kIsSaturable = std::is_integral<Plain>::value && !std::is_same<Plain, bool>::value;

// (Target)saturated<Target>(x)
template <class Target, class Number, std::enable_if_t<std::is_arithmetic<Number>::value, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr auto saturated(Number value) {
  if constexpr (kIsSaturable<Target> && std::is_floating_point<Number>::value) {
    using Integer = std::decay_t<Target>;
    return sizeof(Integer) <= 8 ? convertAsNvidia<Integer>(value) : static_cast<Integer>(value);
  } else {
    return value;
  }
}
template <class Target, class Other, std::enable_if_t<!std::is_arithmetic<std::decay_t<Other>>::value, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr Other&& saturated(Other&& other) {
  return static_cast<Other&&>(other);
}

template <class Integer>
struct Saturating {
  Integer& place;

  template <class Value>
  HIPSHIFT_HOST_DEVICE constexpr Integer& operator=(Value value) const {
    place = static_cast<std::remove_cv_t<Integer>>(saturated<Integer>(value));
    return place;
  }
#define HIPSHIFT_ASSIGN(operation)                                                   \
  template <class Value>                                                             \
  HIPSHIFT_HOST_DEVICE constexpr Integer& operator operation##=(Value value) const { \
    return *this = place operation value;                                            \
  }
  HIPSHIFT_ASSIGN(+)
  HIPSHIFT_ASSIGN(-)
  HIPSHIFT_ASSIGN(*)
  HIPSHIFT_ASSIGN(/)
#undef HIPSHIFT_ASSIGN
};

// saturating(place) = x
template <class Integer, std::enable_if_t<kIsSaturable<Integer>, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr Saturating<Integer> saturating(Integer& place) {
  return {place};
}
template <class Other, std::enable_if_t<!kIsSaturable<Other>, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr Other&& saturating(Other&& other) {
  return static_cast<Other&&>(other);
}

}  // namespace hipshift
