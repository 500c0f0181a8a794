// PTX's integer arithmetic. It wraps around, so it is done in unsigned types.
#pragma once

#include <hipshift/ptx/modifiers.h>

#ifdef __HIP__
namespace hipshift::ptx {

// Unsigned, and not promoted to int.
template <class Type>
using Wrapping = std::conditional_t<sizeof(Type) <= 4, uint32_t, uint64_t>;

template <class Type>
using Doubled = std::conditional_t<
    std::is_signed_v<Type>,
    std::conditional_t<sizeof(Type) == 2, int32_t, std::conditional_t<sizeof(Type) == 4, int64_t, __int128_t>>,
    UnsignedOfSize<2 * sizeof(Type)>>;

template <class Type>
HIPSHIFT_PTX_FUNCTION Type add(In<Type> a, In<Type> b) {
  return static_cast<Type>(Wrapping<Type>(a.value) + Wrapping<Type>(b.value));
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type sub(In<Type> a, In<Type> b) {
  return static_cast<Type>(Wrapping<Type>(a.value) - Wrapping<Type>(b.value));
}

HIPSHIFT_PTX_FUNCTION int32_t addSat(In<int32_t> a, In<int32_t> b) {
  return __builtin_elementwise_add_sat(a.value, b.value);
}
HIPSHIFT_PTX_FUNCTION int32_t subSat(In<int32_t> a, In<int32_t> b) {
  return __builtin_elementwise_sub_sat(a.value, b.value);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Doubled<Type> mulWide(In<Type> a, In<Type> b) {
  return Doubled<Type>(a.value) * Doubled<Type>(b.value);
}

template <class Type, Modifier kPart>
HIPSHIFT_PTX_FUNCTION Type mul(In<Type> a, In<Type> b) {
  if constexpr (kPart == kHi) return static_cast<Type>(mulWide<Type>(a, b) >> kBitsIn<Type>);
  return static_cast<Type>(Wrapping<Type>(a.value) * Wrapping<Type>(b.value));
}

template <class Type, Modifier kPart>
HIPSHIFT_PTX_FUNCTION Type mad(In<Type> a, In<Type> b, In<Type> c) {
  return add<Type>(mul<Type, kPart>(a, b), c);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Doubled<Type> madWide(In<Type> a, In<Type> b, In<Doubled<Type>> c) {
  return add<Doubled<Type>>(mulWide<Type>(a, b), c);
}

HIPSHIFT_PTX_FUNCTION int32_t madHiSat(In<int32_t> a, In<int32_t> b, In<int32_t> c) {
  return addSat(mul<int32_t, kHi>(a, b), c);
}

// The 48-bit product of the low 24 bits: .lo is its bits 0 to 31, .hi its bits 16 to 47.
template <class Type, Modifier kPart>
HIPSHIFT_PTX_FUNCTION Type mul24(In<uint32_t> a, In<uint32_t> b) {
  const auto product = mulWide<Type>(static_cast<Type>(a << 8) >> 8, static_cast<Type>(b << 8) >> 8);
  return static_cast<Type>(product >> (kPart == kHi ? 16 : 0));
}

template <class Type, Modifier kPart, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type mad24(In<uint32_t> a, In<uint32_t> b, In<Type> c) {
  if constexpr (has<kWith...>(kSat)) return addSat(mul24<Type, kPart>(a, b), c);
  return add<Type>(mul24<Type, kPart>(a, b), c);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type sad(In<Type> a, In<Type> b, In<Type> c) {
  return add<Type>(c, a.value < b.value ? sub<Type>(b, a) : sub<Type>(a, b));
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type neg(In<Type> a) {
  return sub<Type>(0, a);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type absolute(In<Type> a) {
  return a.value < 0 ? neg<Type>(a) : a.value;
}

// PTX leaves the result of dividing by zero open, but unlike C++ it goes on running.
template <class Type>
HIPSHIFT_PTX_FUNCTION Type divide(In<Type> a, In<Type> b) {
  if (b.value == 0) return static_cast<Type>(-1);
  return std::is_signed_v<Type> && b.value == static_cast<Type>(-1) ? neg<Type>(a)
                                                                    : static_cast<Type>(a.value / b.value);
}

template <class Type>
HIPSHIFT_PTX_FUNCTION Type rem(In<Type> a, In<Type> b) {
  if (b.value == 0) return static_cast<Type>(-1);
  return static_cast<Type>(std::is_signed_v<Type> && b.value == static_cast<Type>(-1) ? 0 : a.value % b.value);
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type maximum(In<Type> a, In<Type> b) {
  const Type larger = a.value < b.value ? b.value : a.value;
  return has<kWith...>(kRelu) && larger < 0 ? 0 : larger;
}

template <class Type, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Type minimum(In<Type> a, In<Type> b) {
  const Type smaller = a.value < b.value ? a.value : b.value;
  return has<kWith...>(kRelu) ? maximum<Type>(smaller, 0) : smaller;
}

// Field number `index` of kBits bits, extended as Type's signedness says.
template <class Type, unsigned kBits>
HIPSHIFT_PTX_FUNCTION Type fieldOf(uint32_t word, unsigned index) {
  return static_cast<Type>(word << (32 - kBits * (index + 1))) >> (32 - kBits);
}

template <class Left, class Right>
HIPSHIFT_PTX_FUNCTION uint32_t dp4a(In<uint32_t> a, In<uint32_t> b, In<uint32_t> c) {
  uint32_t sum = c;
#pragma unroll
  for (unsigned index = 0; index < 4; ++index)
    sum += mul<uint32_t, kLo>(fieldOf<Left, 8>(a, index), fieldOf<Right, 8>(b, index));
  return sum;
}

template <class Left, class Right, Modifier kPart>
HIPSHIFT_PTX_FUNCTION uint32_t dp2a(In<uint32_t> a, In<uint32_t> b, In<uint32_t> c) {
  constexpr unsigned kFirst = kPart == kHi ? 2 : 0;
  return c + mul<uint32_t, kLo>(fieldOf<Left, 16>(a, 0), fieldOf<Right, 8>(b, kFirst)) +
         mul<uint32_t, kLo>(fieldOf<Left, 16>(a, 1), fieldOf<Right, 8>(b, kFirst + 1));
}

}  // namespace hipshift::ptx
#endif
