#include "toolchain/toolchain.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "support/error.h"
#include "support/files.h"

namespace hipshift {
namespace {

constexpr std::string_view kMinimalProgram = R"(#include <hip/hip_runtime.h>
#ifdef __HIP__
__global__ void probe(float* value) { *value = sinf(*value); }
#endif
)";

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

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
  const std::optional<int> oldest = bitcodeVersion(rocm);
  if (!oldest) return "clang++";
  for (int major = *oldest; major < *oldest + 10; ++major) {
    if (const auto found = llvm::sys::findProgramByName(fmt::format("clang++-{}", major))) return *found;
  }
  throw Error(fmt::format(
      "the ROCm in {0} needs Clang {1} or later: install clang++-{1}, or name one with --hip-compiler", rocm, *oldest));
}

}  // namespace

Toolchain Toolchain::find(const ToolchainChoice& choice) {
  const Rocm rocm = findRocm(choice.rocmPath);
  return {rocm, choice.compiler.empty() ? findClang(rocm.folder) : choice.compiler};
}

CommandLine Toolchain::headerFlags() const {
  CommandLine words{"-D__HIP_PLATFORM_AMD__=1"};
  // Naming /usr/include again would put it before the C++ library's wrappers of the C headers.
  std::error_code ignored;
  if (!std::filesystem::equivalent(rocm_.folder, "/usr", ignored))
    words.push_back("-isystem" + rocm_.folder + "/include");
  return words;
}

CommandLine Toolchain::compiler() const {
  return CommandLine{clang_, "--start-no-unused-arguments", "--rocm-path=" + rocm_.folder} + headerFlags() +
         CommandLine{"--end-no-unused-arguments"};
}

std::string Toolchain::libraryFolder() const {
  const std::string multiarch = rocm_.folder + "/lib/x86_64-linux-gnu";
  return exists(multiarch) ? multiarch : rocm_.folder + "/lib";
}

CommandLine Toolchain::runtimeLibrary() const {
  const std::string folder = libraryFolder();
  return {"-L" + folder, "-Wl,-rpath," + folder, "-Wl,--allow-shlib-undefined", "-lamdhip64"};
}

void Toolchain::requireWorking(const CommandLine& command) const {
  const TemporaryFolder folder;
  writeFileAtomically(folder.path("probe"), std::string(kMinimalProgram));
  const ProcessResult result =
      runProcess(command + CommandLine{folder.path("probe"), "-o", folder.path("output")}, Streams::Capture);
  if (result.status == 0) return;
  const llvm::StringRef output = result.output;
  const size_t firstError = std::min(output.find("error"), output.size());
  const llvm::StringRef reason = output.substr(output.rfind('\n', firstError) + 1).split('\n').first;
  throw Error(
      fmt::format("the toolchain cannot compile even a minimal program with ROCm {} (status {}):\n  {}\n  {}\n"
                  "choose another with --rocm-path or --hip-compiler",
                  rocm_.version.text(), result.status, llvm::join(command, " "), reason.str()));
}

void Toolchain::requireTarget(const std::string& arch) const {
  requireWorking(compiler() + CommandLine{"--offload-arch=" + arch, "--cuda-device-only", "-S", "-x", "hip"});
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
