#include "sim/intrinsics/byte_float.h"

#include <llvm/ADT/APFloat.h>

namespace hipshift::sim {
namespace {

using llvm::APFloat;

const llvm::fltSemantics& semanticsOf(const Target& target, ByteFloat format) {
  const bool fnuz = target.arch == "gfx942";
  if (format == ByteFloat::Fp8) return fnuz ? APFloat::Float8E4M3FNUZ() : APFloat::Float8E4M3FN();
  return fnuz ? APFloat::Float8E5M2FNUZ() : APFloat::Float8E5M2();
}

}  // namespace

float decodeByte(const Target& target, ByteFloat format, std::uint8_t bits) {
  return APFloat(semanticsOf(target, format), llvm::APInt(8, bits)).convertToFloat();
}

std::uint8_t encodeByte(const Target& target, ByteFloat format, float value) {
  APFloat number(value);
  bool inexact = false;
  number.convert(semanticsOf(target, format), llvm::RoundingMode::NearestTiesToEven, &inexact);
  return number.bitcastToAPInt().getZExtValue();
}

}  // namespace hipshift::sim
