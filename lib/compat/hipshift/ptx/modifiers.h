// An instruction's modifiers are its function's last template arguments: `.ftz` is kFtz, `.acq_rel` is kAcqRel.
#pragma once

#include <hipshift/ptx/core.h>

#ifdef __HIP__
namespace hipshift::ptx {

// clang-format off
enum Modifier {
  // Rounding and range.
  kRn, kRna, kRz, kRm, kRp, kRni, kRzi, kRmi, kRpi, kApprox, kFull, kFtz, kSat, kSatfinite, kRelu, kNaN, kXorsign,
  // Comparisons and classes.
  kEq, kNe, kLt, kLe, kGt, kGe, kLo, kLs, kHi, kHs, kEqu, kNeu, kLtu, kLeu, kGtu, kGeu, kNum, kNan,
  kFinite, kInfinite, kNumber, kNotanumber, kNormal, kSubnormal,
  // Operations.
  kAnd, kOr, kXor, kAdd, kSub, kInc, kDec, kMin, kMax, kExch, kAbsdiff, kAvrg, kShl, kShr, kCc,
  // Shifts and selections of bytes.
  kClamp, kWrap, kShiftamt, kF4e, kB4e, kRc8, kEcl, kEcr, kRc16, kB0, kB1, kB2, kB3, kH0, kH1,
  kPo, kShr7, kShr15, kNegateProduct, kNegateAddend,
  // Warps.
  kUp, kDown, kBfly, kIdx, kAll, kAny, kUni,
  // Memory: order, scope, caching, space.
  kVolatile, kRelaxed, kAcquire, kRelease, kAcqRel, kSc, kCta, kCluster, kGpu, kGl, kSys,
  kCa, kCg, kCs, kLu, kCv, kNc, kWb, kWt, kShared, kGlobal, kLocal, kConst,
};
// clang-format on

// Whether any of the wanted modifiers is among kWith.
template <Modifier... kWith, class... Wanted>
constexpr bool has(Wanted... wanted) {
  const Modifier given[] = {kWith..., kRn};
  for (size_t index = 0; index != sizeof...(kWith); ++index) {
    if (((given[index] == wanted) || ...)) return true;
  }
  return false;
}

// `a and b`, `a or b` or `a xor b`, whichever is among kWith; `a` if none is.
template <Modifier... kWith, class Bits>
HIPSHIFT_PTX_FUNCTION Bits combineBits(Bits a, Bits b) {
  if constexpr (has<kWith...>(kAnd)) return static_cast<Bits>(a & b);
  if constexpr (has<kWith...>(kOr)) return static_cast<Bits>(a | b);
  return has<kWith...>(kXor) ? static_cast<Bits>(a ^ b) : a;
}

// The nearest value to `value` that an integer of kBits bits can hold.
template <unsigned kBits, bool kIsSigned, class Wide>
HIPSHIFT_PTX_FUNCTION Wide clampTo(Wide value) {
  constexpr Wide kHighest = (Wide{1} << (kIsSigned ? kBits - 1 : kBits)) - 1;
  constexpr Wide kLowest = kIsSigned ? -kHighest - 1 : 0;
  return value < kLowest ? kLowest : value > kHighest ? kHighest : value;
}

}  // namespace hipshift::ptx
#endif
