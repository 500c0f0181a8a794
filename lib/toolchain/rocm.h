// A ROCm installation: the folder with HIP's headers and the device libraries.
#pragma once

#include <optional>
#include <string>

#include "support/version.h"

namespace hipshift {

struct Rocm {
  std::string folder;
  Version version;
};

// Looks at `namedFolder` (from --rocm-path), $ROCM_PATH, /opt/rocm, the SDK that tool/setup makes, then /usr. A place
// that the user names must hold ROCm; that, or finding none, is an Error.
Rocm findRocm(const std::string& namedFolder = "");

// The same for a plain translation, which needs no ROCm.
std::optional<Rocm> findInstalledRocm();

// Where tool/setup puts its ROCm and PyTorch headers (see tool/setup/locations.sh).
std::string sdkFolder();
// For all that hipshift can make again.
std::string cacheFolder();

}  // namespace hipshift
