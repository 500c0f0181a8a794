#include "sim/intrinsics/matrix_elements.h"

#include <cmath>

#include "sim/intrinsics/byte_float.h"

namespace hipshift::sim {
namespace {

using enum Format;

double decode(const Target& target, Format format, std::uint64_t bits) {
  const auto word = static_cast<std::uint32_t>(bits);
  switch (format) {
    case F16: return static_cast<float>(std::bit_cast<Half>(static_cast<std::uint16_t>(bits)));
    case Bf16: return std::bit_cast<float>(word << 16);
    case Xf32: return std::bit_cast<float>(word & 0xffffe000U);
    case F32: return std::bit_cast<float>(word);
    case F64: return std::bit_cast<double>(bits);
    case Fp8: return decodeByte(target, ByteFloat::Fp8, word);
    case Bf8: return decodeByte(target, ByteFloat::Bf8, word);
    case U8:
    case U4: return word;
    default: return static_cast<std::int32_t>(word << (32 - bitsOf(format))) >> (32 - bitsOf(format));
  }
}

std::uint64_t encode(Format format, double value) {
  switch (format) {
    case F16: return std::bit_cast<std::uint16_t>(static_cast<Half>(value));
    case Bf16: {
      const auto word = std::bit_cast<std::uint32_t>(static_cast<float>(value));
      return std::isnan(value) ? 0x7fc0 : (word + 0x7fff + (word >> 16 & 1)) >> 16;
    }
    case F32: return std::bit_cast<std::uint32_t>(static_cast<float>(value));
    case F64: return std::bit_cast<std::uint64_t>(value);
    default: return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
  }
}

}  // namespace

Elements::Elements(const WaveCall& call, unsigned operand, Format format, unsigned count)
    : format_(format), count_(count) {
  if (static_cast<unsigned>(std::popcount(call.exec())) != call.waveSize()) {
    call.fail("a matrix instruction was issued under a partial EXEC mask; it would use and overwrite idle lanes");
  }
  const unsigned width = bitsOf(format);
  values_.reserve(std::size_t{call.waveSize()} * count);
  for (unsigned lane = 0; lane < call.waveSize(); ++lane) {
    const std::byte* bytes = call.operandBytes(lane, operand);
    for (unsigned index = 0; index < count; ++index) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, bytes + index * width / 8, (width + 7) / 8);
      values_.push_back(decode(call.target(), format, width == 4 ? bits >> (index % 2 * 4) & 15 : bits));
    }
  }
}

bool Elements::halvesAgree() const {
  const auto bytes = std::as_bytes(std::span(values_));
  return std::ranges::equal(bytes.first(bytes.size() / 2), bytes.last(bytes.size() / 2));
}

void Elements::flushBelow(double smallestNormal) {
  for (double& value : values_) {
    if (std::abs(value) < smallestNormal) value = std::copysign(0.0, value);
  }
}

void Elements::clamp(double lowest, double highest) {
  for (double& value : values_) value = std::clamp(value, lowest, highest);
}

void Elements::setAsResult(WaveCall& call) {
  const std::size_t size = bitsOf(format_) / 8;
  for (unsigned lane = 0; lane < call.waveSize(); ++lane) {
    for (unsigned index = 0; index < count_; ++index) {
      const std::uint64_t bits = encode(format_, at(lane, index));
      std::memcpy(call.resultBytes(lane) + index * size, &bits, size);
    }
  }
}

}  // namespace hipshift::sim
