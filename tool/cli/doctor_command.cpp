// Says what each use of hipshift needs and finds here. The compiler and the simulator are tried, not just looked for.
#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Program.h>

#include <functional>

#include "check/torch_flags.h"
#include "commands.h"
#include "report/text_report.h"
#include "sim/target.h"
#include "support/error.h"
#include "support/files.h"
#include "toolchain/toolchain.h"
#include "tree/installed_torch.h"

namespace hipshift {
namespace {

constexpr std::string_view kProbe = R"(__global__ void mark(int* value) { *value = 1; }
int main() {
  int* value;
  cudaMallocManaged(&value, sizeof(int));
  *value = 0;
  mark<<<1, 1>>>(value);
  return cudaDeviceSynchronize() != cudaSuccess || *value != 1;
}
)";

// `find` says what it found, or throws an Error that gives the cure.
bool examine(std::string_view part, const std::function<std::string()>& find) {
  bool isPresent = true;
  std::string text;
  try {
    text = find();
  } catch (const Error& error) {
    isPresent = false;
    text = error.what();
  }
  fmt::print("{:<9}{}: {}\n", isPresent ? "found" : "missing", part, printable(text));
  return isPresent;
}

std::string workingCompiler(const ToolchainChoice& choice, const std::string& arch) {
  const Toolchain toolchain = Toolchain::find(choice);
  toolchain.requireTarget(arch);
  return fmt::format("{} compiles for {}", toolchain.compiler().front(), arch);
}

std::string workingSimulator(const ToolchainChoice& choice) {
  const Toolchain toolchain = Toolchain::find(choice);
  const TemporaryFolder folder;
  writeFileAtomically(folder.path("probe.cu"), std::string(kProbe));
  const ProcessResult result =
      runProcess({besideExecutable("hipshift"), "run", "--simulate", "--rocm-path", toolchain.rocmPath(),
                  "--hip-compiler", toolchain.compiler().front(), folder.path("probe.cu")},
                 Streams::Capture);
  if (result.status == 0) return "it runs a kernel";
  throw Error(fmt::format("a minimal program ends with status {}:\n{}", result.status,
                          llvm::StringRef(result.output).trim().str()));
}

std::string program(const char* name, std::string_view use) {
  if (const auto path = llvm::sys::findProgramByName(name)) return *path;
  throw Error(fmt::format("install it for {}", use));
}

void examineOptionalParts() {
  fmt::print("\nOnly for some uses:\n");
  examine("AMD GPU", [] {
    if (const auto gpu = installedGpu()) return *gpu;
    throw Error("hipshift run uses the simulator; a GPU needs the amdgpu driver, and access to /dev/kfd");
  });
  examine("PyTorch", [] {
    if (const auto torch = findInstalledTorch()) return fmt::format("{} in {}", torch->version.text(), torch->folder);
    throw Error("install a CPU-only build to run an extension's tests with hipshift exec --simulate");
  });
  examine("PyTorch's ROCm headers", [] {
    const auto torch = findInstalledTorch();
    if (const auto version = compilableTorch(torch ? torch->version : Version{})) return version->text();
    throw Error("run `hipshift sdk`, or install a ROCm build, to compile an extension with hipshift check --compile");
  });
  examine("python3", [] { return program("python3", "hipshift exec"); });
  examine("git", [] { return program("git", "hipshift check --since"); });
}

}  // namespace

int doctorCommand(Arguments& arguments) {
  ToolchainChoice choice;
  while (!arguments.done()) {
    if (const auto folder = arguments.value("--rocm-path")) {
      choice.rocmPath = *folder;
    } else if (const auto compiler = arguments.value("--hip-compiler")) {
      choice.compiler = *compiler;
    } else {
      throw Error(fmt::format("doctor takes no \"{}\"; see hipshift doctor --help", arguments.operand()));
    }
  }
  fmt::print("Translating and checking need nothing more. To compile and run:\n");
  const auto rocm = [&] {
    const Rocm found = findRocm(choice.rocmPath);
    return fmt::format("{} in {}", found.version.text(), found.folder);
  };
  const std::string arch = installedGpu().value_or(std::string(sim::kDefaultArch));
  const bool works = examine("ROCm", rocm) && examine("HIP compiler", [&] { return workingCompiler(choice, arch); }) &&
                     examine("simulator", [&] { return workingSimulator(choice); });
  examineOptionalParts();
  return works ? kExitDone : kExitFindings;
}

}  // namespace hipshift
