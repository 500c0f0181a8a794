// hipshift-sim-cxx: takes the HIP compiler's command line, and makes programs that run on the simulator.
//
// A HIP source goes through the real front end once for each target and once for the host. The host object carries the
// device bitcode (sim/image.h), and is linked against the simulator in place of the HIP runtime.
#include <fmt/core.h>
#include <llvm/Support/MD5.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "invocation.h"
#include "sim/image.h"
#include "support/error.h"
#include "support/files.h"
#include "toolchain/toolchain.h"

namespace hipshift::sim {
namespace {

// Messages name source lines, of host code too.
constexpr const char* kLineTables = "-gline-tables-only";

// The compiler has already said why.
struct StepFailed {
  int status;
};

std::string supportFile(const std::string& name) {
  std::string path = besideExecutable("../lib/hipshift/" + name);
  if (!std::filesystem::exists(path)) throw Error("a part of the simulator is missing: " + path);
  return path;
}

class Driver {
 public:
  explicit Driver(Invocation invocation) : call_(std::move(invocation)), toolchain_(Toolchain::find(call_.toolchain)) {}

  void run() {
    // Builds read this line of hipcc's.
    if (std::ranges::count(call_.flags, "--version") != 0) {
      fmt::print("HIP version: {}.0\n", toolchain_.rocmVersion().text());
      std::fflush(stdout);
    }
    if (call_.makesNoCode)
      return compile(archFlags() + call_.dependencyFlags + inputWords(call_.inputs) + outputFlag(call_.output));
    for (Invocation::Input& input : call_.inputs) {
      if (input.language.empty() || (input.language != "hip" && !call_.compileOnly)) continue;
      std::string object = folder_.path(fmt::format("{}.o", ++objects_));
      if (call_.compileOnly) {
        object = !call_.output.empty() ? call_.output : std::filesystem::path(input.path).stem().string() + ".o";
      }
      const CommandLine embed = input.language == "hip" ? compileDeviceCode(input.path) : CommandLine{};
      compile(embed + call_.dependencyFlags + inputWords({input}) + CommandLine{"-c", "-o", object}, {kLineTables});
      input = {object, "none"};
    }
    if (!call_.compileOnly) link();
  }

 private:
  static void execute(const CommandLine& command) {
    if (const int status = runProcess(command).status; status != 0) throw StepFailed{status};
  }

  // Each step has all of the user's flags, though it needs only some.
  void compile(const CommandLine& words, const CommandLine& defaults = {}) const {
    execute(toolchain_.compiler() + defaults + CommandLine{"-Qunused-arguments"} + call_.flags + words);
  }

  static CommandLine outputFlag(const std::string& path) {
    return path.empty() ? CommandLine{} : CommandLine{"-o", path};
  }

  static CommandLine inputWords(const std::vector<Invocation::Input>& inputs) {
    CommandLine words;
    for (const auto& [path, language] : inputs) {
      words = words + (language.empty() ? CommandLine{path} : CommandLine{"-x", language, path});
    }
    return words;
  }

  [[nodiscard]] CommandLine archFlags() const {
    CommandLine words;
    for (const std::string& arch : call_.archs) words.push_back("--offload-arch=" + arch);
    return words;
  }

  // Returns the flags with which the host pass embeds the result.
  CommandLine compileDeviceCode(const std::string& source) const {
    // The passes must agree on the names that they make for static variables and kernels.
    std::string identity = std::filesystem::absolute(source).string() + call_.output;
    for (const std::string& flag : call_.flags) identity += flag;
    const std::string unitId = fmt::format("{:x}", std::hash<std::string>()(identity));
    const std::string unit = "-cuid=" + unitId;

    const auto frontEnd = [&](const std::string& arch) {
      std::string bitcode = folder_.path(arch + ".bc");
      compile({unit, "--offload-arch=" + arch, "--cuda-device-only", "--no-gpu-bundle-output", kLineTables,
               "-DHIPSHIFT_SIMULATED", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-c", "-o", bitcode, "-x",
               "hip", source},
              {"-O2"});
      return bitcode;
    };
    const std::string imagePath = folder_.path("image");
    std::string image;
    for (const std::string& arch : call_.archs)
      image += imagePart({.rocm = toolchain_.rocmVersion(), .relocatable = call_.relocatable}, arch,
                         readFile(frontEnd(arch)));
    writeFileAtomically(imagePath, image + imageEnd());
    for (const std::string& arch : call_.realArchs) {
      const bool compiled = std::ranges::count(call_.archs, arch) != 0;
      runRealBackEnd(compiled ? folder_.path(arch + ".bc") : frontEnd(arch), arch);
    }
    // Clang 19's driver does not pass the identity on to a lone host pass, and 22's overrides one given with -Xclang.
    CommandLine flags{"--cuda-host-only", unit, "-Xclang", unit};
    flags = flags + CommandLine{"-Xclang", "-fcuda-include-gpubinary", "-Xclang", imagePath};
    if (call_.relocatable) {
      flags =
          flags + CommandLine{fmt::format("-DHIPSHIFT_UNIT_HANDLE=\"__hip_gpubin_handle_{:x}\"", llvm::MD5Hash(unitId)),
                              "-include", supportFile("relocatable_unit.h")};
    }
    return archFlags() + flags;
  }

  // The rest of what the HIP compiler does with device code, down to the link that finds undefined functions.
  void runRealBackEnd(const std::string& bitcode, const std::string& arch) const {
    CommandLine words{toolchain_.compiler().front(),
                      "--target=amdgcn-amd-amdhsa",
                      "-mcpu=" + arch,
                      "-nogpulib",
                      "-O2",
                      "-Qunused-arguments",
                      bitcode,
                      "-o",
                      folder_.path("real")};
    execute(words + (call_.relocatable ? CommandLine{"-c"}
                                       : CommandLine{"-mllvm", "-amdgpu-internalize-symbols", "-Wl,--no-undefined"}));
  }

  void link() const {
    const std::string library = supportFile("libhipshift_sim.so");
    const std::string folder = std::filesystem::path(library).parent_path();
    CommandLine libraries{"-x", "none", library, "-Wl,-rpath," + folder, "-Wl,--allow-shlib-undefined"};
    if (const std::string blas = folder + "/libhipshift_sim_blas.so"; std::filesystem::exists(blas))
      libraries = libraries + CommandLine{"-Wl,--push-state,--as-needed", blas, "-Wl,--pop-state"};
    compile(inputWords(call_.inputs) + outputFlag(call_.output) + libraries, {kLineTables});
  }

  Invocation call_;
  Toolchain toolchain_;
  TemporaryFolder folder_;
  unsigned objects_ = 0;
};

}  // namespace
}  // namespace hipshift::sim

int main(int count, char** words) {
  try {
    hipshift::sim::Driver(hipshift::sim::Invocation::parse({words + 1, words + count})).run();
    return 0;
  } catch (const hipshift::sim::StepFailed& failure) {
    return failure.status;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "hipshift-sim-cxx: %s\n", error.what());
    return 2;
  }
}
