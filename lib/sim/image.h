// What stands in place of AMD machine code in an object file or a module: for each target a header, then the
// bitcode that the HIP compiler's front end made. A header without bitcode ends the list.
#pragma once

#include <array>
#include <cstdint>
#include <string>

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

inline std::string imagePart(ImageHeader header, std::string_view arch, std::string_view bitcode) {
  arch.copy(header.arch.data(), header.arch.size() - 1);
  header.bitcodeBytes = static_cast<std::uint32_t>(bitcode.size());
  return std::string(reinterpret_cast<const char*>(&header), sizeof header).append(bitcode);
}

inline std::string imageEnd() { return imagePart({}, {}, {}); }

}  // namespace hipshift::sim
