// PTX's video instructions: arithmetic on selected bytes and half-words.
//
// Today's NVIDIA GPUs emulate the scalar ones, and in corners the emulation departs from the PTX manual. Programs were
// tested on the GPUs, so these functions follow them:
//   - .sat to .u32 has no upper bound, and .sat to a byte or half-word sends negative values to the upper bound;
//   - .min and .max see a sum or difference cut to 32 bits and then sign-extended;
//   - d.h1 receives the result's own upper half;
//   - vmad reads all three 32-bit operands as signed.
#pragma once

#include <hipshift/ptx/bits.h>
#include <hipshift/ptx/integer.h>

#ifdef __HIP__
namespace hipshift::ptx {

// The operand `a`, `a.b2` or `a.h1`.
template <class Type, Modifier... kSelector>
HIPSHIFT_PTX_FUNCTION int64_t part(In<uint32_t> a) {
  if constexpr (has<kSelector...>(kH0, kH1)) return fieldOf<Type, 16>(a, (kSelector + ... + 0) - kH0);
  if constexpr (has<kSelector...>(kB0, kB1, kB2, kB3)) return fieldOf<Type, 8>(a, (kSelector + ... + 0) - kB0);
  return static_cast<Type>(a.value);
}

template <Modifier kOperation, Modifier... kWith, class Wide>
HIPSHIFT_PTX_FUNCTION Wide videoOperation(Wide a, Wide b) {
  constexpr Modifier kShiftMode = has<kWith...>(kWrap) ? kWrap : kClamp;
  switch (kOperation) {
    case kAdd: return a + b;
    case kSub: return a - b;
    case kAvrg: return (a + b + (a + b >= 0 ? 1 : 0)) >> 1;
    case kAbsdiff: return a < b ? b - a : a - b;
    case kMin: return a < b ? a : b;
    case kMax: return a < b ? b : a;
    case kShl: return static_cast<Wide>(static_cast<uint64_t>(a) << limitTo32<kShiftMode>(static_cast<uint32_t>(b)));
    case kShr: return static_cast<Wide>(int64_t{a} >> limitTo32<kShiftMode>(static_cast<uint32_t>(b)));
    case kEq: return a == b;
    case kNe: return a != b;
    case kLt: return a < b;
    case kLe: return a <= b;
    case kGt: return a > b;
    default: return a >= b;
  }
}

template <unsigned kBits, bool kIsSigned>
HIPSHIFT_PTX_FUNCTION int64_t videoSaturate(int64_t value) {
  if constexpr (kBits == 32) return kIsSigned ? clampTo<32, true>(value) : maximum<int64_t>(value, 0);
  return as<int64_t>(minimum<uint64_t>(value, lowBits<uint64_t>(kIsSigned ? kBits - 1 : kBits)));
}

// The result is then combined with c (.add, .min, .max), or merged into it (d.b1).
template <Modifier kOperation, class Result, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION uint32_t video(int64_t a, int64_t b, In<Result> c = 0) {
  using Compared = Doubled<Result>;
  constexpr unsigned kBits = has<kWith...>(kB0, kB1, kB2, kB3) ? 8 : has<kWith...>(kH0, kH1) ? 16 : 32;
  constexpr unsigned kPosition = has<kWith...>(kB1) ? 8 : has<kWith...>(kB2, kH1) ? 16 : has<kWith...>(kB3) ? 24 : 0;
  int64_t exact = videoOperation<kOperation, kWith...>(a, b);
  if constexpr (has<kWith...>(kSat)) exact = videoSaturate<kBits, std::is_signed_v<Result>>(exact);
  const int64_t result = has<kOperation>(kAdd, kSub) ? static_cast<int32_t>(exact) : exact;
  if constexpr (has<kWith...>(kAdd)) return add<uint32_t>(result, c.value);
  if constexpr (has<kWith...>(kMin)) return static_cast<uint32_t>(minimum<Compared>(result, c.value));
  if constexpr (has<kWith...>(kMax)) return static_cast<uint32_t>(maximum<Compared>(result, c.value));
  return bfi<uint32_t>(has<kWith...>(kH1) ? result >> 16 : result, c.value, kPosition, kBits);
}

template <class Left, class Right, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION uint32_t videoMad(int64_t a, int64_t b, In<int32_t> c) {
  constexpr bool kIsSigned =
      std::is_signed_v<Left> || std::is_signed_v<Right> || has<kWith...>(kNegateProduct, kNegateAddend);
  constexpr unsigned kScale = has<kWith...>(kShr7) ? 7 : has<kWith...>(kShr15) ? 15 : 0;
  const int64_t product = mulWide<int32_t>(a, b);
  const int64_t addend = c.value;
  const int64_t sum = (has<kWith...>(kNegateProduct) ? -product : product) +
                      (has<kWith...>(kNegateAddend) ? -addend : addend) + (has<kWith...>(kPo) ? 1 : 0);
  const int64_t result = as<int64_t>(shr<std::conditional_t<kIsSigned, int64_t, uint64_t>>(sum, kScale));
  return static_cast<uint32_t>(has<kWith...>(kSat) ? clampTo<32, kIsSigned>(result) : result);
}

// Works on kLanes parts at once. The hexadecimal digits of kFromLeft and kFromRight pick each lane's sources among
// the parts of a and b. The lanes in kMask are merged into c, or with .add are summed into it.
template <Modifier kOperation, unsigned kLanes, class Result, class Left, class Right, unsigned kMask,
          unsigned kFromLeft, unsigned kFromRight, Modifier... kWith>
HIPSHIFT_PTX_FUNCTION uint32_t simdVideo(In<uint32_t> a, In<uint32_t> b, In<uint32_t> c) {
  constexpr unsigned kBits = 32 / kLanes;
  uint32_t result = c;
#pragma unroll
  for (unsigned index = 0; index < kLanes; ++index) {
    if ((kMask >> index & 1) == 0) continue;
    const unsigned left = kFromLeft >> (4 * index) & 15;
    const unsigned right = kFromRight >> (4 * index) & 15;
    int32_t value = videoOperation<kOperation>(int32_t(fieldOf<Left, kBits>(left < kLanes ? a : b, left % kLanes)),
                                               int32_t(fieldOf<Right, kBits>(right < kLanes ? a : b, right % kLanes)));
    if constexpr (has<kWith...>(kSat)) value = clampTo<kBits, std::is_signed_v<Result>>(value);
    result = has<kWith...>(kAdd) ? result + value : bfi<uint32_t>(value, result, kBits * index, kBits);
  }
  return result;
}

}  // namespace hipshift::ptx
#endif
