// The ROCm and PyTorch headers on this machine, with hipshift's compat headers, ready for probing.
#pragma once

#include <string>
#include <vector>

#include "curation/header_probe.h"
#include "support/version.h"

namespace hipshift {

struct TorchHeaders {
  Version version;
  std::vector<std::string> flags;
};

struct RealHeaders {
  ProbeSetup rocm;
  Version rocmVersion;
  std::vector<TorchHeaders> torches;
};

// The compat headers are the checkout's, or the built-in ones if `checkout` is empty.
RealHeaders findRealHeaders(const std::string& rocmPath, const std::string& checkout);

}  // namespace hipshift
