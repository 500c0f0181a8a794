// Instructions that convert and pack narrow numbers.
#include <llvm/ADT/APFloat.h>

#include <array>
#include <cmath>
#include <limits>

#include "sim/intrinsics/byte_float.h"
#include "sim/intrinsics/intrinsic.h"

namespace hipshift::sim {
namespace {

using Word = std::uint32_t;
using enum ByteFloat;

Word insert(Word into, Word part, unsigned width, unsigned index) {
  const unsigned shift = index * width % 32;
  return (into & ~(((1U << width) - 1) << shift)) | part << shift;
}

Word packHalvesTowardZero(float low, float high) {
  const auto half = [](float value) {
    llvm::APFloat number(value);
    bool inexact = false;
    number.convert(llvm::APFloat::IEEEhalf(), llvm::RoundingMode::TowardZero, &inexact);
    return static_cast<Word>(number.bitcastToAPInt().getZExtValue());
  };
  return half(low) | half(high) << 16;
}

template <class Narrow, class Wide>
std::array<Narrow, 2> packSaturated(Wide low, Wide high) {
  using Limits = std::numeric_limits<Narrow>;
  const auto saturate = [](Wide value) {
    return static_cast<Narrow>(std::clamp<Wide>(value, Limits::min(), Limits::max()));
  };
  return {saturate(low), saturate(high)};
}

float roundWithin(float value, float lowest, float highest) {
  return std::isnan(value) ? 0 : std::nearbyint(std::clamp(value, lowest, highest));
}

template <class Narrow>
std::array<Narrow, 2> packNormalized(float low, float high) {
  const auto scale = [](float value) {
    constexpr float kOne = std::numeric_limits<Narrow>::max();
    return static_cast<Narrow>(roundWithin(value * kOne, std::is_signed_v<Narrow> ? -kOne : 0, kOne));
  };
  return {scale(low), scale(high)};
}

Word packByte(float value, Word index, Word into) {
  return insert(into, static_cast<Word>(roundWithin(value, 0, 255)), 8, index);
}

template <ByteFloat Format>
float fromByte(Caller caller, Word packed, Word index) {
  return decodeByte(caller.target(), Format, packed >> (index * 8 % 32));
}

template <ByteFloat Format>
std::array<float, 2> fromBytePair(Caller caller, Word packed, bool high) {
  return {fromByte<Format>(caller, packed, high ? 2 : 0), fromByte<Format>(caller, packed, high ? 3 : 1)};
}

template <ByteFloat Format>
Word toBytePair(Caller caller, float first, float second, Word into, bool high) {
  const auto encode = [&](float value) { return Word{encodeByte(caller.target(), Format, value)}; };
  return insert(into, encode(first) | encode(second) << 8, 16, high ? 1 : 0);
}

constexpr std::array kTable{
    perLane<packHalvesTowardZero>("llvm.amdgcn.cvt.pkrtz"),
    perLane<packSaturated<std::int16_t, std::int32_t>>("llvm.amdgcn.cvt.pk.i16"),
    perLane<packSaturated<std::uint16_t, Word>>("llvm.amdgcn.cvt.pk.u16"),
    perLane<packNormalized<std::int16_t>>("llvm.amdgcn.cvt.pknorm.i16"),
    perLane<packNormalized<std::uint16_t>>("llvm.amdgcn.cvt.pknorm.u16"),
    perLane<packByte>("llvm.amdgcn.cvt.pk.u8.f32"),
    perLane<fromByte<Fp8>>("llvm.amdgcn.cvt.f32.fp8"),
    perLane<fromByte<Bf8>>("llvm.amdgcn.cvt.f32.bf8"),
    perLane<fromBytePair<Fp8>>("llvm.amdgcn.cvt.pk.f32.fp8"),
    perLane<fromBytePair<Bf8>>("llvm.amdgcn.cvt.pk.f32.bf8"),
    perLane<toBytePair<Fp8>>("llvm.amdgcn.cvt.pk.fp8.f32"),
    perLane<toBytePair<Bf8>>("llvm.amdgcn.cvt.pk.bf8.f32"),
};

}  // namespace

std::span<const Intrinsic> conversionIntrinsics() { return kTable; }

}  // namespace hipshift::sim
