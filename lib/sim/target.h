// The GPUs that the simulator can stand in for. Each row holds the published figures of one product of that target.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace hipshift::sim {

struct Target {
  std::string_view arch;
  std::string_view product;
  unsigned waveSize;
  int major;
  int minor;
  unsigned multiprocessors;
  int clockKilohertz;
  std::size_t memoryGiB;
  int memoryClockKilohertz;
  int memoryBusWidth;
  int l2CacheMiB;
  unsigned sharedBytes = 64 * 1024;  // of a multiprocessor, and the most that one block may have
};

inline constexpr std::array<Target, 5> kTargets{{
    {"gfx90a", "AMD Instinct MI210", 64, 9, 0, 104, 1700000, 64, 1600000, 4096, 8},
    {"gfx942", "AMD Instinct MI300X", 64, 9, 4, 304, 2100000, 192, 1300000, 8192, 4},
    {"gfx950", "AMD Instinct MI355X", 64, 9, 5, 256, 2400000, 288, 2000000, 8192, 4, 160 * 1024},
    {"gfx1100", "AMD Radeon RX 7900 XTX", 32, 11, 0, 48, 2500000, 24, 1250000, 384, 6},
    {"gfx1201", "AMD Radeon RX 9070 XT", 32, 12, 0, 32, 2970000, 16, 1250000, 256, 8},
}};

inline constexpr std::string_view kDefaultArch = "gfx942";
inline constexpr unsigned kMaxWaveSize = 64;
inline constexpr unsigned kMaxBlockThreads = 1024;
inline constexpr unsigned kMultiprocessorThreads = 2048;
inline constexpr unsigned kMaxSharedBytes = 160 * 1024;
inline constexpr int kWallClockKilohertz = 100000;

// Null for a target that is not simulated. Features, as in "gfx90a:xnack-", make no difference.
inline const Target* findTarget(std::string_view arch) {
  for (const Target& target : kTargets) {
    if (target.arch == arch.substr(0, arch.find(':'))) return &target;
  }
  return nullptr;
}

}  // namespace hipshift::sim
