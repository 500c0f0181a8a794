// The HIP compiler: a Clang, and the ROCm folder with the headers and device libraries that it is pointed at.
#pragma once

#include <optional>
#include <string>

#include "support/process.h"

namespace hipshift {

class Toolchain {
 public:
  // Looks at `rocmPath` (from --rocm-path), $ROCM_PATH, /opt/rocm, then the SDK that tool/setup makes. A place that the
  // user names must hold ROCm; that, or finding none, is an Error.
  static Toolchain find(const std::string& rocmPath = "");

  [[nodiscard]] const std::string& rocmPath() const { return rocmPath_; }

  // The compiler with the flags that every compilation needs, for HIP and for plain C++.
  [[nodiscard]] CommandLine compiler() const;
  // What a link against the real HIP runtime adds.
  [[nodiscard]] CommandLine runtimeLibrary() const;

 private:
  explicit Toolchain(std::string rocmPath) : rocmPath_(std::move(rocmPath)) {}

  std::string rocmPath_;
};

// Where tool/setup puts its ROCm and PyTorch headers (see tool/setup/locations.sh).
std::string sdkFolder();

// The target of the first AMD GPU that this process may use, such as "gfx942". The parameter is for tests.
std::optional<std::string> installedGpu(const std::string& root = "/");

}  // namespace hipshift
