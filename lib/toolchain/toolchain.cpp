#include "toolchain/toolchain.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "support/error.h"
#include "support/version.h"

namespace hipshift {
namespace {

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

std::string environment(const char* name, const std::string& fallback = "") {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

bool holdsRocm(const std::string& folder) { return exists(folder + "/include/hip/hip_runtime.h"); }

// The major version of the LLVM that wrote ROCm's device libraries. It calls itself "LLVM22.1.0".
std::optional<int> bitcodeVersion(const std::string& rocm) {
  const auto bitcode = llvm::MemoryBuffer::getFile(rocm + "/amdgcn/bitcode/ockl.bc");
  if (!bitcode) return std::nullopt;
  const std::string producer = llvm::expectedToOptional(llvm::getBitcodeProducerString(**bitcode)).value_or("");
  const auto version = parseVersion(llvm::StringRef(producer).drop_until(llvm::isDigit));
  return version ? std::optional(version->major) : std::nullopt;
}

// AMD's packages bring their own. With a distribution's, it is the oldest installed Clang that can read the device
// libraries: an older one cannot, and a much newer one drops macros that the headers use.
std::string findClang(const std::string& rocm) {
  for (const std::string& own : {rocm + "/llvm/bin/clang++", rocm + "/lib/llvm/bin/clang++"}) {
    if (exists(own)) return own;
  }
  if (const auto oldest = bitcodeVersion(rocm)) {
    for (int major = *oldest; major < *oldest + 10; ++major) {
      if (const auto found = llvm::sys::findProgramByName(fmt::format("clang++-{}", major))) return *found;
    }
  }
  return "clang++";
}

}  // namespace

std::string sdkFolder() {
  return environment("HIPSHIFT_SDK", environment("XDG_CACHE_HOME", environment("HOME") + "/.cache") + "/hipshift/sdk");
}

Toolchain Toolchain::find(const std::string& rocmPath) {
  const std::string named = rocmPath.empty() ? environment("ROCM_PATH") : rocmPath;
  if (!named.empty()) {
    if (holdsRocm(named)) return Toolchain(std::filesystem::absolute(named));
    throw Error(fmt::format("{} is {}, which has no include/hip/hip_runtime.h",
                            rocmPath.empty() ? "ROCM_PATH" : "--rocm-path", named));
  }
  for (const std::string& folder : {std::string("/opt/rocm"), sdkFolder() + "/rocm"}) {
    if (holdsRocm(folder)) return Toolchain(folder);
  }
  throw Error("cannot find ROCm: pass --rocm-path, set ROCM_PATH, or run the set-up in tool/setup");
}

CommandLine Toolchain::compiler() const {
  CommandLine words{findClang(rocmPath_), "--start-no-unused-arguments", "--rocm-path=" + rocmPath_,
                    "-D__HIP_PLATFORM_AMD__=1"};
  // Naming /usr/include again would put it before the C++ library's wrappers of the C headers.
  std::error_code ignored;
  if (!std::filesystem::equivalent(rocmPath_, "/usr", ignored))
    words = words + CommandLine{"-isystem", rocmPath_ + "/include"};
  words.emplace_back("--end-no-unused-arguments");
  return words;
}

CommandLine Toolchain::runtimeLibrary() const {
  const std::string multiarch = rocmPath_ + "/lib/x86_64-linux-gnu";
  const std::string folder = exists(multiarch) ? multiarch : rocmPath_ + "/lib";
  return {"-L" + folder, "-Wl,-rpath," + folder, "-Wl,--allow-shlib-undefined", "-lamdhip64"};
}

// The kernel driver lists CPUs too, with version 0. 90402 is gfx942, and 90010 gfx90a.
std::optional<std::string> installedGpu(const std::string& root) {
  if (access((root + "/dev/kfd").c_str(), R_OK | W_OK) != 0) return std::nullopt;
  for (unsigned node = 0;; ++node) {
    const std::string folder = fmt::format("{}/sys/class/kfd/kfd/topology/nodes/{}", root, node);
    if (!exists(folder)) return std::nullopt;
    std::ifstream properties(folder + "/properties");
    std::string key;
    for (std::uint64_t value = 0; properties >> key >> value;) {
      if (key == "gfx_target_version" && value != 0) {
        return fmt::format("gfx{}{:x}{:x}", value / 10000, value / 100 % 100, value % 100);
      }
    }
  }
}

}  // namespace hipshift
