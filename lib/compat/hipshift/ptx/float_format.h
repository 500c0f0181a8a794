// What PTX's floating-point types have in common: their value, rounding into them, and .ftz, .sat and .relu.
#pragma once

#include <hipshift/math/rounding.h>
#include <hipshift/ptx/modifiers.h>

#ifdef __HIP__
namespace hipshift::ptx {

template <class Type>
constexpr bool kIsPair = std::is_same_v<Type, Half2> || std::is_same_v<Type, Bfloat2>;

template <class Type>
using ElementOf = std::conditional_t<std::is_same_v<Type, Half2>, Half,
                                     std::conditional_t<std::is_same_v<Type, Bfloat2>, Bfloat, Type>>;

template <class Element>
using FormatFor = std::conditional_t<std::is_same_v<Element, Half>, Binary16,
                                     std::conditional_t<std::is_same_v<Element, Bfloat>, Brain16, FormatOf<Element>>>;

template <Modifier... kWith>
constexpr Rounding kRounding = has<kWith...>(kRz, kRzi)   ? Rounding::kZero
                               : has<kWith...>(kRm, kRmi) ? Rounding::kDown
                               : has<kWith...>(kRp, kRpi) ? Rounding::kUp
                                                          : Rounding::kNearest;

template <class Type>
HIPSHIFT_PTX_FUNCTION ElementOf<Type> elementOf(Type pair, int index) {
  return as<ElementOf<Type>>(as<uint32_t>(pair) >> (16 * index));
}

// Applies a function of elements to scalars, or to both halves of pairs.
template <class Function, class Type, class... Others>
HIPSHIFT_PTX_FUNCTION Type eachElement(Function function, Type first, Others... others) {
  if constexpr (kIsPair<Type>) {
    return as<Type>(pack<uint16_t, 2>({function(elementOf(first, 0), elementOf(others, 0)...),
                                       function(elementOf(first, 1), elementOf(others, 1)...)}));
  } else {
    return function(first, others...);
  }
}

// Exact. The 16-bit types give a float.
template <class Element>
HIPSHIFT_PTX_FUNCTION auto valueOf(Element element) {
  if constexpr (std::is_same_v<Element, Half>) {
    return static_cast<float>(as<_Float16>(element));
  } else if constexpr (std::is_same_v<Element, Bfloat>) {
    return widen<Brain16>(as<uint16_t>(element));
  } else {
    return element;
  }
}

template <class Element, class Real>
HIPSHIFT_PTX_FUNCTION Element roundTo(Real value, Rounding mode = Rounding::kNearest) {
  if constexpr (sizeof(Element) >= sizeof(Real)) {
    return value;
  } else {
    // The conversions that the hardware has, or that take a few instructions.
    if (mode == Rounding::kNearest) {
      if constexpr (std::is_same_v<Element, float>) return static_cast<float>(value);
      if constexpr (std::is_same_v<Element, Half> && sizeof(Real) == 4) return as<Half>(static_cast<_Float16>(value));
      if constexpr (std::is_same_v<Element, Bfloat> && sizeof(Real) == 4) {
        const uint32_t bits = as<uint32_t>(value);
        return as<Bfloat>(__builtin_isnan(value) ? Brain16::kNan : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
      }
    }
    return as<Element>(narrow<FormatFor<Element>>(value, mode));
  }
}

template <class Element>
HIPSHIFT_PTX_FUNCTION bool isNegative(Element element) {
  return (as<BitsOf<Element>>(element) & FormatFor<Element>::kSign) != 0;
}

template <class Element>
HIPSHIFT_PTX_FUNCTION BitsOf<Element> magnitudeOf(Element element) {
  return as<BitsOf<Element>>(element) & FormatFor<Element>::kNan;
}

template <class Element>
HIPSHIFT_PTX_FUNCTION Element withSign(BitsOf<Element> magnitude, bool negative) {
  return as<Element>(magnitude | (negative ? FormatFor<Element>::kSign : 0));
}

template <class Element>
HIPSHIFT_PTX_FUNCTION bool isBelowNormal(Element element) {
  return magnitudeOf(element) >> FormatFor<Element>::kFractionBits == 0;
}

// With .ftz, a subnormal number becomes a zero of its sign.
template <Modifier... kWith, class Type>
HIPSHIFT_PTX_FUNCTION Type flushed(Type value) {
  using Element = ElementOf<Type>;
  if constexpr (!has<kWith...>(kFtz)) return value;
  return eachElement([](Element one) { return isBelowNormal(one) ? withSign<Element>(0, isNegative(one)) : one; },
                     value);
}

// What the modifiers do to a rounded result.
template <Modifier... kWith, class Type>
HIPSHIFT_PTX_FUNCTION Type finished(Type result) {
  using Element = ElementOf<Type>;
  if constexpr (!has<kWith...>(kSat, kRelu, kSatfinite)) return flushed<kWith...>(result);
  return eachElement(
      [](Element one) {
        using Format = FormatFor<Element>;
        const auto value = valueOf(one);
        if (__builtin_isnan(value)) return as<Element>(has<kWith...>(kSat) ? 0 : Format::kNan);
        if (has<kWith...>(kSat, kRelu) && isNegative(one)) return as<Element>(0);
        if (has<kWith...>(kSat) && value > 1) return roundTo<Element>(1.0F);
        return has<kWith...>(kSatfinite) && __builtin_isinf(value) ? withSign<Element>(Format::kLargest, value < 0)
                                                                   : one;
      },
      flushed<kWith...>(result));
}

}  // namespace hipshift::ptx
#endif
