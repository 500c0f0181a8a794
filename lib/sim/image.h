// What hipshift-sim-cxx embeds in an object file in place of AMD machine code: for each target a header, then the
// bitcode that the HIP compiler's front end made. A header without bitcode ends the list.
#pragma once

#include <array>
#include <cstdint>

#include "support/version.h"

namespace hipshift::sim {

inline constexpr std::array<char, 8> kImageMagic{'h', 'i', 'p', 's', 'i', 'm', '0', '2'};

struct ImageHeader {
  std::array<char, 8> magic = kImageMagic;
  std::array<char, 16> arch{};
  Version rocm;                   // whose headers the unit was compiled with
  std::uint32_t relocatable = 0;  // built with -fgpu-rdc
  std::uint32_t bitcodeBytes = 0;
};

}  // namespace hipshift::sim
