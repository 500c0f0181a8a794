// The HIP compiler: a Clang, and the ROCm folder with the headers and device libraries that it is pointed at.
#pragma once

#include <optional>
#include <string>

#include "support/process.h"
#include "toolchain/rocm.h"

namespace hipshift {

// What the user named, with --rocm-path and --hip-compiler. Either may be empty.
struct ToolchainChoice {
  std::string rocmPath;
  std::string compiler;
};

class Toolchain {
 public:
  // The ROCm of findRocm, with the named compiler or one that can read that ROCm's device libraries.
  static Toolchain find(const ToolchainChoice& choice = {});

  [[nodiscard]] const std::string& rocmPath() const { return rocm_.folder; }
  [[nodiscard]] Version rocmVersion() const { return rocm_.version; }

  // What any compiler needs to read HIP's headers.
  [[nodiscard]] CommandLine headerFlags() const;
  // The compiler with the flags that every compilation needs, for HIP and for plain C++.
  [[nodiscard]] CommandLine compiler() const;
  [[nodiscard]] std::string libraryFolder() const;
  // What a link against the real HIP runtime adds.
  [[nodiscard]] CommandLine runtimeLibrary() const;

  // Tells a fault of the toolchain from one of the user's code: throws an Error if `command`, a compiler and its flags,
  // fails on a minimal HIP program.
  void requireWorking(const CommandLine& command) const;
  // The same for the HIP compiler and one GPU.
  void requireTarget(const std::string& arch) const;

 private:
  Toolchain(Rocm rocm, std::string clang) : rocm_(std::move(rocm)), clang_(std::move(clang)) {}

  Rocm rocm_;
  std::string clang_;
};

// The target of the first AMD GPU that this process may use, such as "gfx942". The parameter is for tests.
std::optional<std::string> installedGpu(const std::string& root = "/");

}  // namespace hipshift
