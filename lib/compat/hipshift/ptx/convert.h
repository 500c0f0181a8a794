// cvt to and from floating-point types.
#pragma once

#include <hipshift/ptx/float_format.h>
#include <hipshift/types/fp8_bytes.h>

#ifdef __HIP__
namespace hipshift::ptx {

// In cvt, .ftz applies to floats alone.
template <Modifier... kWith, class Type>
HIPSHIFT_PTX_FUNCTION Type flushedIfFloat(Type value) {
  if constexpr (std::is_same_v<Type, float>) return flushed<kWith...>(value);
  return value;
}

template <class To, class From, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION To cvtToInteger(In<From> a) {
  return toInteger<To>(valueOf(flushedIfFloat<kWith...>(a.value)), kRounding<kWith...>);
}

template <class To, class From, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION To cvtFromInteger(In<From> a) {
  if constexpr (kRounding<kWith...> == Rounding::kNearest && std::is_floating_point_v<To>) {
    return finished<kWith...>(static_cast<To>(a.value));
  } else if constexpr (std::is_same_v<To, Half> && kRounding<kWith...> == Rounding::kNearest) {
    // Every integer that a half can hold is a float too.
    return finished<kWith...>(roundTo<Half>(static_cast<float>(a.value)));
  } else {
    return finished<kWith...>(as<To>(narrow<FormatFor<To>>(a.value, kRounding<kWith...>)));
  }
}

template <class To, class From, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION To cvtFloat(In<From> a) {
  // NVIDIA's GPUs convert to half without flushing, whatever the manual says.
  auto value = valueOf(std::is_same_v<To, Half> ? a.value : flushedIfFloat<kWith...>(a.value));
  if constexpr (has<kWith...>(kRni, kRzi, kRmi, kRpi)) value = roundToIntegral(value, kRounding<kWith...>);
  const To result = roundTo<To>(value, kRounding<kWith...>);
  if constexpr (std::is_same_v<To, float>) return finished<kWith...>(result);
  return finished<(kWith == kFtz ? kRn : kWith)...>(result);
}

// The first operand goes into the high half.
template <class To, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION To cvtPair(In<float> a, In<float> b) {
  return as<To>(
      pack<uint16_t, 2>({cvtFloat<ElementOf<To>, float, kWith...>(b), cvtFloat<ElementOf<To>, float, kWith...>(a)}));
}

// A float with ten bits of fraction. .rna rounds ties away from zero.
template <Modifier... kWith>
HIPSHIFT_PTX_FUNCTION uint32_t cvtTf32(In<float> a) {
  constexpr uint32_t kDropped = 0x1fff;
  uint32_t magnitude = magnitudeOf(a.value);
  if (__builtin_isnan(a.value)) return (has<kWith...>(kRna) ? as<uint32_t>(a.value) : Binary32::kNan) & ~kDropped;
  if (has<kWith...>(kRelu) && isNegative(a.value)) return 0;
  if (has<kWith...>(kRna)) magnitude += 0x1000;
  if (has<kWith...>(kRn)) magnitude += 0xfff + (magnitude >> 13 & 1);
  if (has<kWith...>(kSatfinite) && magnitude > Binary32::kLargest) magnitude = Binary32::kLargest;
  return as<uint32_t>(withSign<float>(magnitude & ~kDropped, isNegative(a.value)));
}

template <class Pair>
using Fp8Format = std::conditional_t<std::is_same_v<Pair, E4m3Pair>, E4M3, E5M2>;

template <class To, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION To cvtToFp8(In<float> a, In<float> b) {
  const auto convert = [](float value) { return fp8::saturatedByte<Fp8Format<To>>(finished<kWith...>(value)); };
  return as<To>(pack<uint8_t, 2>({convert(b), convert(a)}));
}

template <class To, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION To cvtToFp8(In<Half2> a) {
  return cvtToFp8<To, kWith...>(valueOf(elementOf(a.value, 1)), valueOf(elementOf(a.value, 0)));
}

template <class From, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION Half2 cvtFromFp8(In<From> a) {
  const Vector<uint8_t, 2> bytes = unpack<uint8_t, 2>(a.value);
  return cvtPair<Half2, kWith...>(fp8::valueOfByte<Fp8Format<From>>(bytes[1]),
                                  fp8::valueOfByte<Fp8Format<From>>(bytes[0]));
}

}  // namespace hipshift::ptx
#endif
