// Signs that an existing AMD port was written for whole waves. The width must be chosen before any parse, since it
// decides which branches a parse takes, so these come from tokens.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "syntax/token.h"

namespace hipshift {

// A place that counts if it is in an AMD branch.
struct WaveEvidence {
  uint32_t offset = 0;
  std::string name;
};

// A macro, a variable or a function with a short value, such as `1 << kShift` or `isRocm ? 64 : 32`.
struct ShortDefinition {
  uint32_t offset = 0;
  std::string name;
  std::vector<std::string> names;  // in the value
  bool mayBeWide = false;          // it holds 64, or is 6
  bool mayBeNarrow = false;        // 32, or 5
  bool isTwo = false;              // and so may double a 32
};

struct WaveSigns {
  std::vector<WaveEvidence> evidence;
  // `#define N 64` may as well size a tile. It counts only if the program also sets N to 32, and counts lanes with it.
  std::vector<ShortDefinition> definitions;
  // As N is in `x % N`, `x & (N - 1)`, `N / 2`, a shuffle's width or a launch.
  std::set<std::string> laneCounts;

  void read(const Token& name);
};

}  // namespace hipshift
