#pragma once

#include <string>

#include "report/outcome.h"
#include "tree/request.h"

namespace hipshift {

struct MirrorTarget {
  std::string folder;      // a real path
  std::string singleName;  // for a request of one file: the name to give its output
  bool overwritesAnything = false;

  [[nodiscard]] std::string nameFor(const std::string& outputPath) const {
    return singleName.empty() ? outputPath : singleName;
  }
};

// Brings an output folder up to date, translating only what changed.
Outcome mirrorTree(const Request& request, const MirrorTarget& target);

}  // namespace hipshift
