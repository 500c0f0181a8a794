// cvt between integers.
#pragma once

#include <hipshift/ptx/modifiers.h>

#ifdef __HIP__
namespace hipshift::ptx {

// .u4, .s2 and their kin.
template <unsigned kBits>
struct UnsignedField {};
template <unsigned kBits>
struct SignedField {};

template <unsigned kBits>
constexpr unsigned kBitsIn<UnsignedField<kBits>> = kBits;
template <unsigned kBits>
constexpr unsigned kBitsIn<SignedField<kBits>> = kBits;

template <class Type>
constexpr bool kHasSign = std::is_signed_v<Type>;
template <unsigned kBits>
constexpr bool kHasSign<SignedField<kBits>> = true;

template <class To, class From, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION To cvtInteger(In<From> a) {
  using Wide = std::conditional_t<sizeof(To) == 8 || sizeof(From) == 8, __int128_t, int64_t>;
  if constexpr (has<kWith...>(kSat)) return static_cast<To>(clampTo<kBitsIn<To>, kHasSign<To>, Wide>(a.value));
  return static_cast<To>(a.value);
}

// Saturates a and b, and shifts them into `rest` from the right.
template <class To>
HIPSHIFT_PTX_FUNCTION uint32_t cvtPack(In<int32_t> a, In<int32_t> b, In<uint32_t> rest = 0) {
  constexpr unsigned kBits = kBitsIn<To>;
  constexpr uint32_t kMask = (1U << kBits) - 1;
  return (rest << kBits | (clampTo<kBits, kHasSign<To>>(a.value) & kMask)) << kBits |
         (clampTo<kBits, kHasSign<To>>(b.value) & kMask);
}

}  // namespace hipshift::ptx
#endif
