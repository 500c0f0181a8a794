#pragma once

#include <optional>
#include <string>

#include "support/version.h"

namespace hipshift {

struct InstalledTorch {
  Version version;
  std::string folder;
};

// Looks where the `python3` on the PATH would, and reads torch/version.py. It runs nothing.
std::optional<InstalledTorch> findInstalledTorch();

}  // namespace hipshift
