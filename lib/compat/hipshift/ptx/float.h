// PTX's floating-point arithmetic. Each instruction rounds once and is never fused with a neighbour.
#pragma once

#include <hipshift/math/rounded_arithmetic.h>
#include <hipshift/ptx/float_format.h>

#ifdef __HIP__
namespace hipshift::ptx {

template <class Type>
constexpr bool kIsHalf = std::is_same_v<ElementOf<Type>, Half>;

// The type on which AMD's own instructions for halves work.
using HalfVector = _Float16 __attribute__((ext_vector_type(2)));
template <class Type>
using NativeHalf = std::conditional_t<kIsPair<Type>, HalfVector, _Float16>;

// `onHalves` gets NativeHalf values. `onReals` gets floats or doubles, and gives what is to be rounded to an element.
template <Modifier... kWith, class OnHalves, class OnReals, class Type, class... Others>
HIPSHIFT_PTX_FUNCTION Type compute(OnHalves onHalves, OnReals onReals, Type first, Others... others) {
  if constexpr (kIsHalf<Type>) {
    return as<Type>(
        onHalves(as<NativeHalf<Type>>(flushed<kWith...>(first)), as<NativeHalf<Type>>(flushed<kWith...>(others))...));
  } else {
    return eachElement([&](auto... elements) { return roundTo<ElementOf<Type>>(onReals(valueOf(elements)...)); },
                       flushed<kWith...>(first), flushed<kWith...>(others)...);
  }
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type negFloat(In<Type> a) {
  using Element = ElementOf<Type>;
  return eachElement([](Element one) { return withSign<Element>(magnitudeOf(one), !isNegative(one)); },
                     flushed<kWith...>(a.value));
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type absFloat(In<Type> a) {
  using Element = ElementOf<Type>;
  return eachElement([](Element one) { return as<Element>(magnitudeOf(one)); }, flushed<kWith...>(a.value));
}

// The sign of the first operand, the magnitude of the second.
template <class Type>
HIPSHIFT_PTX_FUNCTION Type copySign(In<Type> a, In<Type> b) {
  return withSign<Type>(magnitudeOf(b.value), isNegative(a.value));
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type addFloat(In<Type> a, In<Type> b) {
  return finished<kWith...>(compute<kWith...>([](auto x, auto y) { HIPSHIFT_EXACT_BLOCK return x + y; },
                                              [](auto x, auto y) { return rounded::add(x, y, kRounding<kWith...>); },
                                              a.value, b.value));
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type subFloat(In<Type> a, In<Type> b) {
  return finished<kWith...>(compute<kWith...>([](auto x, auto y) { HIPSHIFT_EXACT_BLOCK return x - y; },
                                              [](auto x, auto y) { return rounded::add(x, -y, kRounding<kWith...>); },
                                              a.value, b.value));
}

// .ftz also flushes a result that only the coarser rounding of subnormal numbers lifted to the smallest normal one.
// The same computation on doubled operands tells.
template <class Type>
HIPSHIFT_PTX_FUNCTION Type unlessTiny(Type result, Type doubled) {
  using Element = ElementOf<Type>;
  const auto check = [](Element one, Element larger) {
    return magnitudeOf(larger) >> FormatFor<Element>::kFractionBits < 2 ? withSign<Element>(0, isNegative(one)) : one;
  };
  return eachElement(check, result, doubled);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type twice(Type value) {
  return addFloat<Type>(flushed<kFtz>(value), flushed<kFtz>(value));
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type mulFloat(In<Type> a, In<Type> b) {
  const auto times = [&](Type factor) {
    return compute<kWith...>([](auto x, auto y) { HIPSHIFT_EXACT_BLOCK return x * y; },
                             [](auto x, auto y) { return rounded::multiply(x, y, kRounding<kWith...>); }, factor,
                             b.value);
  };
  if constexpr (has<kWith...>(kFtz)) return finished<kWith...>(unlessTiny(times(a), times(twice(a.value))));
  return finished<kWith...>(times(a));
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type fmaFloat(In<Type> a, In<Type> b, In<Type> c) {
  const auto onReals = [](auto x, auto y, auto z) {
    if constexpr (std::is_same_v<ElementOf<Type>, Bfloat>) {
      return rounded::widenedFma(x, y, z, Rounding::kNearest);
    } else {
      return rounded::fma(x, y, z, kRounding<kWith...>);
    }
  };
  const auto fused = [&](Type factor, Type addend) {
    return compute<kWith...>([](auto x, auto y, auto z) { return __builtin_elementwise_fma(x, y, z); }, onReals, factor,
                             b.value, addend);
  };
  if constexpr (has<kWith...>(kFtz))
    return finished<kWith...>(unlessTiny(fused(a, c), fused(twice(a.value), twice(c.value))));
  return finished<kWith...>(fused(a, c));
}

// AMD's approximate instructions for floats flush subnormal numbers. Without .ftz, the exact result serves.
template <class Type, Modifier... kWith>
constexpr bool kMayApproximate = std::is_same_v<Type, float> && has<kWith...>(kApprox) && has<kWith...>(kFtz);

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type divFloat(In<Type> a, In<Type> b) {
  const Type dividend = flushed<kWith...>(a.value);
  const Type divisor = flushed<kWith...>(b.value);
  if constexpr (kMayApproximate<Type, kWith...>) {
    return flushed<kFtz>(dividend * __builtin_amdgcn_rcpf(divisor));
  }
  return flushed<kWith...>(rounded::divide(dividend, divisor, kRounding<kWith...>));
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type rcp(In<Type> a) {
  if constexpr (kMayApproximate<Type, kWith...>) return flushed<kFtz>(__builtin_amdgcn_rcpf(flushed<kFtz>(a.value)));
  // With an exact rounding, .ftz does nothing to doubles.
  if constexpr (std::is_same_v<Type, double> && !has<kWith...>(kApprox))
    return rounded::divide(1.0, a.value, kRounding<kWith...>);
  return divFloat<Type, kWith...>(Type{1}, a);
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type squareRoot(In<Type> a) {
  if constexpr (kMayApproximate<Type, kWith...>) return __builtin_amdgcn_sqrtf(flushed<kFtz>(a.value));
  return rounded::squareRoot(flushed<kWith...>(a.value), kRounding<kWith...>);
}

// -0 is less than +0. A NaN is ignored unless .NaN is given. .xorsign.abs compares magnitudes and multiplies signs.
template <bool kLarger, Modifier... kWith, class Type>
HIPSHIFT_PTX_FUNCTION Type extreme(Type a, Type b) {
  using Element = ElementOf<Type>;
  const auto choose = [](Element left, Element right) {
    constexpr bool kByMagnitude = has<kWith...>(kXorsign);
    const auto x = valueOf(kByMagnitude ? absFloat<Element>(left) : left);
    const auto y = valueOf(kByMagnitude ? absFloat<Element>(right) : right);
    if (has<kWith...>(kNaN) && __builtin_isunordered(x, y)) return as<Element>(FormatFor<Element>::kNan);
    const Element chosen =
        roundTo<Element>(kLarger ? __builtin_elementwise_max(x, y) : __builtin_elementwise_min(x, y));
    return kByMagnitude ? withSign<Element>(magnitudeOf(chosen), isNegative(left) != isNegative(right)) : chosen;
  };
  return eachElement(choose, flushed<kWith...>(a), flushed<kWith...>(b));
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type minFloat(In<Type> a, In<Type> b) {
  return extreme<false, kWith...>(a.value, b.value);
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type maxFloat(In<Type> a, In<Type> b) {
  return extreme<true, kWith...>(a.value, b.value);
}

}  // namespace hipshift::ptx
#endif
