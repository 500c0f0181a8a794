// Floating-point instructions of one lane. The approximate ones give the correctly rounded result here; the hardware
// may differ in the last bit. Their 16-bit forms arrive widened to 32 bits.
#include <llvm/ADT/APFloat.h>

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "sim/intrinsics/intrinsic.h"

namespace hipshift::sim {
namespace {

float flush(float value) { return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value) : value; }

double reciprocal(double value) { return 1 / value; }
double squareRoot(double value) { return std::sqrt(value); }
double reciprocalRoot(double value) { return 1 / std::sqrt(value); }
double powerOfTwo(double value) { return std::exp2(value); }
double logarithm(double value) { return std::log2(value); }

// The 32-bit transcendental unit takes and gives no denormals, whatever the mode.
template <double (*Function)(double)>
float flushing(float value) {
  return flush(static_cast<float>(Function(flush(value))));
}

// The angle is in turns. Folding it first makes the zeros exact.
double sineOfTurns(double turns) {
  double angle = std::remainder(turns, 1.0);
  if (std::abs(angle) > 0.25) angle = std::copysign(0.5, angle) - angle;
  return std::sin(2 * std::numbers::pi * angle);
}
float sine(float turns) { return static_cast<float>(sineOfTurns(turns)); }
float cosine(float turns) { return static_cast<float>(sineOfTurns(0.25 - std::abs(std::remainder(turns, 1.0)))); }

template <class T>
T fraction(T value) {
  return std::min(value - std::floor(value), std::nextafter(T{1}, T{0}));
}

template <class T>
T mantissa(T value) {
  int exponent = 0;
  return std::frexp(value, &exponent);
}

template <class T>
int exponentOf(T value) {
  int exponent = 0;
  std::frexp(static_cast<double>(value), &exponent);
  return exponent;
}

float median(float first, float second, float third) {
  if (std::isnan(first) || std::isnan(second) || std::isnan(third)) return std::fmin(std::fmin(first, second), third);
  return std::max(std::min(first, second), std::min(std::max(first, second), third));
}

const llvm::fltSemantics& semanticsOf(std::size_t bytes) {
  if (bytes == 2) return llvm::APFloat::IEEEhalf();
  return bytes == 4 ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEdouble();
}

// Makes a number in the format of the caller's first operand.
llvm::APFloat numberOf(Caller caller, std::uint64_t bits) {
  const unsigned bytes = caller.site.operands[0].size;
  return {semanticsOf(bytes), llvm::APInt(64, bits).trunc(bytes * 8)};
}

// The instruction's mask has the bits of LLVM's FPClassTest.
bool isInClass(Caller caller, std::uint64_t bits, unsigned mask) {
  return (static_cast<unsigned>(numberOf(caller, bits).classify()) & mask) != 0;
}

// MODE holds two bits for 32-bit arithmetic, then two for the other widths.
llvm::RoundingMode roundingOf(Caller caller) {
  constexpr std::array kModes{llvm::RoundingMode::NearestTiesToEven, llvm::RoundingMode::TowardPositive,
                              llvm::RoundingMode::TowardNegative, llvm::RoundingMode::TowardZero};
  return kModes.at(caller.lane.roundingModes >> (caller.site.operands[0].size == 4 ? 0 : 2) & 3);
}

template <auto Operation>
std::uint64_t inRoundingMode(Caller caller, std::uint64_t left, std::uint64_t right) {
  llvm::APFloat result = numberOf(caller, left);
  (result.*Operation)(numberOf(caller, right), roundingOf(caller));
  return result.bitcastToAPInt().getZExtValue();
}

std::uint64_t fuseInRoundingMode(Caller caller, std::uint64_t left, std::uint64_t right, std::uint64_t addend) {
  llvm::APFloat result = numberOf(caller, left);
  result.fusedMultiplyAdd(numberOf(caller, right), numberOf(caller, addend), roundingOf(caller));
  return result.bitcastToAPInt().getZExtValue();
}

float widen(Half value) { return value; }
float widen(std::uint16_t bfloat) { return std::bit_cast<float>(std::uint32_t{bfloat} << 16); }

template <class T>
float dot(std::array<T, 2> left, std::array<T, 2> right, float addend, bool clamp) {
  const auto sum = static_cast<float>((double{widen(left[0])} * widen(right[0])) +
                                      (double{widen(left[1])} * widen(right[1])) + addend);
  return clamp ? std::fmin(std::fmax(sum, 0.0F), 1.0F) : sum;
}

float legacyMultiply(float left, float right) { return left == 0 || right == 0 ? 0 : left * right; }

// The first 1280 bits after the point of 2/pi.
constexpr std::array<std::uint64_t, 20> kTwoOverPi{
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
    0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
    0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab, 0xf0cfbc209af4361d};

// 53 of those bits: the segment that matters for reducing an argument of this size.
double trigSegment(double value, unsigned segment) {
  const auto exponent = static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52 & 0x7ff);
  const int shift = static_cast<int>(segment % 32 * 53) + std::max(0, exponent - 1077);
  std::uint64_t bits = 0;
  for (std::size_t bit = shift; bit < shift + 53U; ++bit) {
    bits = bits << 1 | (bit / 64 < kTwoOverPi.size() ? kTwoOverPi[bit / 64] >> (63 - bit % 64) & 1 : 0);
  }
  return std::ldexp(static_cast<double>(bits), -53 - shift + (exponent >= 1968 ? 128 : 0));
}

constexpr std::array kTable{
    perLane<flushing<reciprocal>>("llvm.amdgcn.rcp.f32"),
    perLane<reciprocal>("llvm.amdgcn.rcp.f64"),
    perLane<flushing<reciprocalRoot>>("llvm.amdgcn.rsq.f32"),
    perLane<reciprocalRoot>("llvm.amdgcn.rsq.f64"),
    perLane<flushing<squareRoot>>("llvm.amdgcn.sqrt.f32"),
    perLane<squareRoot>("llvm.amdgcn.sqrt.f64"),
    perLane<flushing<powerOfTwo>>("llvm.amdgcn.exp2.f32"),
    perLane<flushing<logarithm>>("llvm.amdgcn.log.f32"),
    perLane<sine>("llvm.amdgcn.sin.f32"),
    perLane<cosine>("llvm.amdgcn.cos.f32"),
    perLane<fraction<float>>("llvm.amdgcn.fract.f32"),
    perLane<fraction<double>>("llvm.amdgcn.fract.f64"),
    perLane<mantissa<float>>("llvm.amdgcn.frexp.mant.f32"),
    perLane<mantissa<double>>("llvm.amdgcn.frexp.mant.f64"),
    perLane<exponentOf<Half>>("llvm.amdgcn.frexp.exp.i16.f16"),
    perLane<exponentOf<float>>("llvm.amdgcn.frexp.exp.i32.f32"),
    perLane<exponentOf<double>>("llvm.amdgcn.frexp.exp.i32.f64"),
    perLane<median>("llvm.amdgcn.fmed3.f32"),
    perLane<isInClass>("llvm.amdgcn.class"),
    perLane<dot<Half>>("llvm.amdgcn.fdot2"),
    perLane<dot<std::uint16_t>>("llvm.amdgcn.fdot2.f32.bf16"),
    perLane<dot<std::uint16_t>>("llvm.amdgcn.fdot2c.f32.bf16"),
    perLane<legacyMultiply>("llvm.amdgcn.fmul.legacy"),
    perLane<trigSegment>("llvm.amdgcn.trig.preop.f64"),
    perLane<inRoundingMode<&llvm::APFloat::add>>("llvm.experimental.constrained.fadd"),
    perLane<inRoundingMode<&llvm::APFloat::subtract>>("llvm.experimental.constrained.fsub"),
    perLane<inRoundingMode<&llvm::APFloat::multiply>>("llvm.experimental.constrained.fmul"),
    perLane<fuseInRoundingMode>("llvm.experimental.constrained.fma"),
};

}  // namespace

std::span<const Intrinsic> floatingIntrinsics() { return kTable; }

}  // namespace hipshift::sim
