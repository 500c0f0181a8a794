#include "check/torch_flags.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <filesystem>
#include <map>

#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "toolchain/rocm.h"
#include "tree/installed_torch.h"

namespace hipshift {
namespace {

// From PREFIX/lib/python3.N/site-packages, without running Python. A virtual environment names its base.
std::string pythonHeaders(const std::string& packages) {
  const std::string prefix = parentOf(parentOf(parentOf(packages)));
  const std::string folder = "/include/" + std::filesystem::path(parentOf(packages)).filename().string();
  const std::string settings = stampOf(prefix + "/pyvenv.cfg") ? readFile(prefix + "/pyvenv.cfg") : "";
  const std::string base = parentOf(llvm::StringRef(settings).split("home =").second.split('\n').first.trim());
  for (const std::string& candidate : {prefix, base}) {
    if (stampOf(candidate + folder + "/Python.h")) return candidate + folder;
  }
  return "/usr" + folder;
}

CommandLine installedFlags(const InstalledTorch& torch) {
  const std::string include = absolutePath(torch.folder + "/torch/include");
  // Its own extension builder knows which standard the headers need.
  const std::string builder = torch.folder + "/torch/utils/cpp_extension.py";
  const bool needs20 = stampOf(builder) && llvm::StringRef(readFile(builder)).contains("-std=c++20");
  return {needs20 ? "-std=c++20" : "-std=c++17",
          "-DUSE_ROCM=1",
          "-DHIPBLAS_V2",
          "-DCUDA_HAS_FP16=1",
          "-D__HIP_NO_HALF_OPERATORS__=1",
          "-D__HIP_NO_HALF_CONVERSIONS__=1",
          "-DHIP_ENABLE_WARP_SYNC_BUILTINS=1",
          "-DTORCH_EXTENSION_NAME=ext",
          "-isystem" + include,
          "-isystem" + include + "/torch/csrc/api/include",
          "-isystem" + pythonHeaders(absolutePath(torch.folder))};
}

const std::map<Version, CommandLine>& available() {
  static const std::map<Version, CommandLine> kAvailable = [] {
    std::map<Version, CommandLine> found;
    std::error_code noSdk;
    for (const auto& entry : std::filesystem::directory_iterator(sdkFolder(), noSdk)) {
      const std::string file = entry.path() / "flags";
      const std::string name = entry.path().filename();
      const auto version = parseVersion(llvm::StringRef(name).split("torch-").second);
      if (!version || !stampOf(file)) continue;
      const std::string text = readFile(file);
      for (const llvm::StringRef line : llvm::split(llvm::StringRef(text).trim(), '\n'))
        found[*version].push_back(line.trim('"').str());
    }
    const auto torch = findInstalledTorch();
    if (torch && stampOf(torch->folder + "/torch/lib/libc10_hip.so")) found[torch->version] = installedFlags(*torch);
    return found;
  }();
  return kAvailable;
}

}  // namespace

CommandLine torchFlags(Version version) {
  if (available().contains(version)) return available().at(version);
  std::string others;
  for (const auto& [other, flags] : available()) others += ", or pass --torch " + other.text();
  throw Error(fmt::format("--compile needs the headers of PyTorch {} for ROCm: install that build{}", version.text(),
                          others.empty() ? ", or run `hipshift sdk`" : others));
}

std::optional<Version> compilableTorch(Version wanted) {
  if (available().empty()) return std::nullopt;
  return available().contains(wanted) ? wanted : available().rbegin()->first;
}

}  // namespace hipshift
