// The division of floats under nvcc's --use_fast_math: a product with the reciprocal, which is 0 for a divisor above
// 2^126. The wrapper goes around the left operand. In a template or a macro, all else is divided as it was.
#pragma once

#include <type_traits>

#include <hipshift/language/overload.h>

#if defined(__HIP_DEVICE_COMPILE__) && defined(HIPSHIFT_FAST_DIVISION) && !defined(HIPSHIFT_EXACT_DIVISION)
#define HIPSHIFT_DIVIDES_FAST 1
#else
#define HIPSHIFT_DIVIDES_FAST 0
#endif

namespace hipshift {

template <class Number>
HIPSHIFT_HOST_DEVICE constexpr Number fastQuotient(Number dividend, Number divisor) {
#if HIPSHIFT_DIVIDES_FAST
  if constexpr (std::is_same<Number, float>::value) {
    if (__builtin_is_constant_evaluated()) return dividend / divisor;
#ifdef HIPSHIFT_KEEP_SUBNORMALS
    return dividend / (__builtin_fabsf(divisor) > 0x1p126F ? divisor * 4 : divisor);
#else
    return dividend * __builtin_amdgcn_rcpf(divisor);
#endif
  }
#endif
  return dividend / divisor;
}

// `Left` is a reference if the operand is a place.
template <class Left>
struct FastDividend {
  using Number = std::decay_t<Left>;

  Left left;

  template <class Right, std::enable_if_t<std::is_arithmetic<Right>::value, int> = 0>
  HIPSHIFT_HOST_DEVICE constexpr auto operator/(Right right) const {
    return fastQuotient<decltype(Number() / right)>(left, right);
  }
  template <class Right, std::enable_if_t<!std::is_arithmetic<std::decay_t<Right>>::value, int> = 0>
  HIPSHIFT_HOST_DEVICE constexpr auto operator/(Right&& right) const -> decltype(left / static_cast<Right&&>(right)) {
    return left / static_cast<Right&&>(right);
  }
  template <class Right>
  HIPSHIFT_HOST_DEVICE constexpr Left operator/=(const Right& right) const {
    left = static_cast<Number>(*this / right);
    return left;
  }
  HIPSHIFT_HOST_DEVICE constexpr operator Left() const { return left; }
};

// fastDividend(x) / y
template <class Left, std::enable_if_t<std::is_arithmetic<std::decay_t<Left>>::value, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr FastDividend<std::decay_t<Left>> fastDividend(Left left) {
  return {left};
}

// fastInPlace(x) /= y
template <class Left, std::enable_if_t<std::is_arithmetic<std::decay_t<Left>>::value, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr FastDividend<Left&> fastInPlace(Left& left) {
  return {left};
}

template <class Other, std::enable_if_t<!std::is_arithmetic<std::decay_t<Other>>::value, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr Other&& fastDividend(Other&& other) {
  return static_cast<Other&&>(other);
}

template <class Other, std::enable_if_t<!std::is_arithmetic<std::decay_t<Other>>::value, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr Other&& fastInPlace(Other&& other) {
  return static_cast<Other&&>(other);
}

}  // namespace hipshift

#ifdef __HIP__
HIPSHIFT_CORRECT HIPSHIFT_DEVICE float fdividef(float dividend, float divisor) {
  return hipshift::fastQuotient(dividend, divisor);
}
#endif

#undef HIPSHIFT_DIVIDES_FAST
