// Everything besides the sources and the mappings that decides what a translation says.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/version.h"

namespace hipshift {

enum class WarpChoice : uint8_t { Automatic, Lanes32, Native };

// Whether a tree's own branches for AMD are taken.
enum class PortChoice : uint8_t { Unstated, Use, Ignore };

constexpr Version kNewestTorch{2, 14};

struct Options {
  Version torch = kNewestTorch;
  Version rocm{7, 2};
  Version cudaVersion{12, 0};  // of the virtual NVIDIA device, like cudaArch
  int cudaArch = 80;
  WarpChoice warp = WarpChoice::Automatic;
  PortChoice ports = PortChoice::Unstated;
  bool givesHostUnitsToClang = false;  // as `run` does; a build keeps its own compiler for them
  std::vector<std::string> targets{"gfx942"};
  std::vector<std::string> includeFolders;  // absolute
  std::vector<std::string> defines;         // NAME or NAME=VALUE
  std::vector<std::string> undefines;       // none of them is also defined
};

}  // namespace hipshift
