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
  // `#define N 64` may as well size a tile. It counts only if the program also sets N to 32, and counts lanes with it.
  bool isPlain64 = false;
};

struct WaveSigns {
  std::vector<WaveEvidence> evidence;
  std::set<std::string> namesOf32;
  std::set<std::string> laneCounts;  // as N is in `x % N`, `x & (N - 1)`, `N / 2` or a shuffle's width

  void read(const Token& name);
};

}  // namespace hipshift
