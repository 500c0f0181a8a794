// The second argument of __launch_bounds__ counts blocks per multiprocessor in CUDA, and waves per execution unit in
// HIP. A compute unit has four of those, and each holds at most eight waves.
#pragma once

#define HIPSHIFT_WAVES_PER_UNIT(threads, blocks) ::hipshift::wavesPerUnit(threads, blocks)

namespace hipshift {

constexpr int wavesPerUnit(long long threads, long long blocks) {
  const long long waves = ((threads + 63) / 64 * blocks + 3) / 4;
  return waves < 1 ? 1 : waves > 8 ? 8 : static_cast<int>(waves);
}

}  // namespace hipshift
