#include "toolchain/rocm.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <cstdlib>
#include <filesystem>

#include "support/error.h"
#include "support/files.h"

namespace hipshift {
namespace {

// Debian 12 has HIP 5.2 in /usr, which nobody means who has not named it.
constexpr Version kOldestUnnamed{6};

std::string environment(const char* name, const std::string& fallback = "") {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

std::optional<Rocm> rocmIn(const std::string& folder) {
  const std::string header = folder + "/include/hip/hip_version.h";
  if (!stampOf(folder + "/include/hip/hip_runtime.h") || !stampOf(header)) return std::nullopt;
  const std::string text = readFile(header);
  const auto valueOf = [&](llvm::StringRef macro) {
    return llvm::getToken(llvm::StringRef(text).split(macro).second).first.str();
  };
  const auto version = parseVersion(valueOf("define HIP_VERSION_MAJOR") + '.' + valueOf("define HIP_VERSION_MINOR"));
  if (!version) throw Error(header + " does not give HIP's version");
  return Rocm{std::filesystem::absolute(folder), *version};
}

}  // namespace

std::string cacheFolder() { return environment("XDG_CACHE_HOME", environment("HOME") + "/.cache") + "/hipshift"; }

std::string sdkFolder() { return environment("HIPSHIFT_SDK", cacheFolder() + "/sdk"); }

Rocm findRocm(const std::string& namedFolder) {
  const std::string named = namedFolder.empty() ? environment("ROCM_PATH") : namedFolder;
  if (!named.empty()) {
    if (const auto rocm = rocmIn(named)) return *rocm;
    throw Error(fmt::format("{} is {}, which has no include/hip/hip_runtime.h and hip_version.h",
                            namedFolder.empty() ? "ROCM_PATH" : "--rocm-path", named));
  }
  for (const std::string& folder : {std::string("/opt/rocm"), sdkFolder() + "/rocm", std::string("/usr")}) {
    if (const auto rocm = rocmIn(folder); rocm && rocm->version >= kOldestUnnamed) return *rocm;
  }
  throw Error("cannot find ROCm: pass --rocm-path, set ROCM_PATH, or run `hipshift sdk`");
}

std::optional<Rocm> findInstalledRocm() {
  try {
    return findRocm();
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace hipshift
