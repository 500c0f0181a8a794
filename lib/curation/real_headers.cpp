#include "curation/real_headers.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <filesystem>

#include "support/files.h"
#include "support/resources.h"
#include "toolchain/toolchain.h"

namespace hipshift {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCompatFolder = "lib/compat/";

// The set-up unpacks each into torch-VERSION/, with its flags a line each.
std::vector<TorchHeaders> sdkTorches() {
  std::vector<TorchHeaders> torches;
  std::error_code absent;
  for (const fs::path& folder : fs::directory_iterator(sdkFolder(), absent)) {
    const std::string name = folder.filename();
    const auto version = name.starts_with("torch-") ? parseVersion(name.substr(name.find('-') + 1)) : std::nullopt;
    if (!version || !stampOf(folder / "flags")) continue;
    const std::string text = readFile(folder / "flags");
    TorchHeaders& torch = torches.emplace_back(TorchHeaders{.version = *version});
    for (const llvm::StringRef flag : llvm::split(llvm::StringRef(text).trim(), '\n'))
      torch.flags.push_back(flag.str());
  }
  std::ranges::sort(torches, {}, &TorchHeaders::version);
  return torches;
}

}  // namespace

RealHeaders findRealHeaders(const std::string& rocmPath, const std::string& checkout) {
  const Toolchain toolchain = Toolchain::find({.rocmPath = rocmPath});
  const CommandLine command = toolchain.compiler() + CommandLine{"--offload-arch=gfx942", "-std=c++20"};
  RealHeaders headers{.rocm = {.compiler = command.front(), .flags = {command.begin() + 1, command.end()}},
                      .rocmVersion = toolchain.rocmVersion(),
                      .torches = sdkTorches()};
  // The parse is Clang 22's whatever the ROCm, and that no longer defines this macro for ROCm 6's headers.
  if (headers.rocmVersion < Version{7}) headers.rocm.flags.emplace_back("-D__AMDGCN_WAVEFRONT_SIZE=64");
  if (!checkout.empty()) {
    headers.rocm.flags.push_back("-I" + (fs::path(checkout) / kCompatFolder).string());
    return headers;
  }
  for (const auto& [name, text] : allResources()) {
    if (name.starts_with(kCompatFolder)) headers.rocm.virtualHeaders.emplace(name.substr(kCompatFolder.size()), text);
  }
  return headers;
}

}  // namespace hipshift
