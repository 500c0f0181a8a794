// Comparisons and selections.
#pragma once

#include <hipshift/ptx/float_format.h>

#ifdef __HIP__
namespace hipshift::ptx {

template <Modifier kTest, Modifier... kWith, class Element>
HIPSHIFT_PTX_FUNCTION bool holds(Element left, Element right) {
  if constexpr (!std::is_integral_v<Element> && has<kWith...>(kFtz))
    return holds<kTest>(flushed<kFtz>(left), flushed<kFtz>(right));
  const auto a = valueOf(left);
  const auto b = valueOf(right);
  const bool less = a < b;
  const bool greater = a > b;
  const bool ordered = a <= b || greater;
  // lo, ls, hi and hs are the unsigned spellings; those that end in u are also true of NaN.
  return (less && has<kTest>(kLt, kLe, kNe, kLo, kLs, kLtu, kLeu, kNeu, kNum)) ||
         (greater && has<kTest>(kGt, kGe, kNe, kHi, kHs, kGtu, kGeu, kNeu, kNum)) ||
         (ordered && !less && !greater && has<kTest>(kEq, kLe, kGe, kLs, kHs, kEqu, kLeu, kGeu, kNum)) ||
         (!ordered && has<kTest>(kEqu, kNeu, kLtu, kLeu, kGtu, kGeu, kNan));
}

template <class Type, Modifier kTest, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION bool setp(In<Type> a, In<Type> b, In<bool> other = false) {
  if constexpr (kIsPair<Type>) {
    return setp<ElementOf<Type>, kTest, kWith...>(elementOf(a.value, 0), elementOf(b.value, 0), other);
  } else {
    return combineBits<kWith...>(holds<kTest, kWith...>(a.value, b.value), other.value);
  }
}

// `p|q`: the comparison and its opposite or, for pairs, the comparisons of the low and the high halves.
template <class Type, Modifier kTest, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Vector<bool, 2> setpPair(In<Type> a, In<Type> b, In<bool> other = false) {
  if constexpr (kIsPair<Type>) {
    return {{setp<Type, kTest, kWith...>(a, b, other),
             setp<ElementOf<Type>, kTest, kWith...>(elementOf(a.value, 1), elementOf(b.value, 1), other)}};
  } else {
    const bool result = holds<kTest, kWith...>(a.value, b.value);
    return {{combineBits<kWith...>(result, other.value), combineBits<kWith...>(!result, other.value)}};
  }
}

// True is all ones in an integer, and 1.0 in a float.
template <class Element>
HIPSHIFT_PTX_FUNCTION Element truthIn(bool truth) {
  if constexpr (std::is_integral_v<Element>) {
    return as<Element>(truth ? -1 : 0);
  } else {
    return roundTo<Element>(truth ? 1.0F : 0.0F);
  }
}

template <class Result, class Type, Modifier kTest, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Result set(In<Type> a, In<Type> b, In<bool> other = false) {
  if constexpr (kIsPair<Type>) {
    using Part = std::conditional_t<kIsPair<Result>, ElementOf<Result>, uint16_t>;
    const Vector<bool, 2> truths = setpPair<Type, kTest, kWith...>(a, b, other);
    return as<Result>(pack<uint16_t, 2>({truthIn<Part>(truths[0]), truthIn<Part>(truths[1])}));
  } else {
    return truthIn<Result>(setp<Type, kTest, kWith...>(a, b, other));
  }
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type selp(In<Type> a, In<Type> b, In<bool> first) {
  return first ? a.value : b.value;
}

template <class Type, class Tested, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type slct(In<Type> a, In<Type> b, In<Tested> c) {
  return selp<Type>(a, b, holds<kGe, kWith...>(c.value, Tested{0}));
}

// Zero counts as normal.
template <class Type, Modifier kClass>
HIPSHIFT_PTX_FUNCTION bool testp(In<Type> a) {
  const bool subnormal = isBelowNormal(a.value) && magnitudeOf(a.value) != 0;
  switch (kClass) {
    case kFinite: return __builtin_isfinite(a.value);
    case kInfinite: return __builtin_isinf(a.value);
    case kNumber: return !__builtin_isnan(a.value);
    case kNotanumber: return __builtin_isnan(a.value);
    case kNormal: return __builtin_isfinite(a.value) && !subnormal;
    default: return subnormal;
  }
}

}  // namespace hipshift::ptx
#endif
