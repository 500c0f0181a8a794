// The 8-bit floats that AMD's instructions take. What their bits mean depends on the target.
//
// gfx950 and gfx12 have the OCP formats, as NVIDIA's GPUs do. gfx942 has the "fnuz" formats: a bias larger by one, no
// infinity, no negative zero, and 0x80 for NaN.
#pragma once

#include <cstdint>

#include "sim/target.h"

namespace hipshift::sim {

enum class ByteFloat : std::uint8_t {
  Fp8,  // E4M3
  Bf8,  // E5M2
};

float decodeByte(const Target& target, ByteFloat format, std::uint8_t bits);

// Rounds to nearest even. What is too large becomes infinity, or NaN in a format without one.
std::uint8_t encodeByte(const Target& target, ByteFloat format, float value);

}  // namespace hipshift::sim
