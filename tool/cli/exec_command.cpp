// Starts a command in an environment in which CUDA builds go to AMD GPUs. The rest happens in the programs of the
// toolkit's stand-in and in each Python that the command starts: see tool/python/hipshift/session.py.
#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "commands.h"
#include "sim/target.h"
#include "support/error.h"
#include "toolchain/toolchain.h"
#include "tree/settings.h"

namespace hipshift {
namespace {

constexpr double kLongestTimeLimit = 1e6;

struct ExecOptions {
  bool simulate = false;
  bool asCuda = false;
  std::string arch;
  ToolchainChoice toolchain;
  unsigned sample = 0;
  double timeLimit = 0;
  CommandLine translation;
  CommandLine command;
};

// A setting of the translation is passed on as it is written.
bool takeSetting(Arguments& arguments, CommandLine& words) {
  for (const Setting& setting : settings()) {
    if (const auto value = arguments.value(setting.flag)) {
      words = words + CommandLine{std::string(setting.flag), *value};
      return true;
    }
  }
  return false;
}

ExecOptions parseExecOptions(Arguments& arguments) {
  ExecOptions options;
  while (!arguments.done()) {
    if (arguments.flag("--")) {
      options.command = arguments.rest();
    } else if (arguments.flag("--simulate")) {
      options.simulate = true;
    } else if (arguments.flag("--as-cuda")) {
      options.asCuda = true;
    } else if (const auto arch = arguments.value("--arch")) {
      options.arch = *arch;
    } else if (const auto folder = arguments.value("--rocm-path")) {
      options.toolchain.rocmPath = *folder;
    } else if (const auto compiler = arguments.value("--hip-compiler")) {
      options.toolchain.compiler = *compiler;
    } else if (const auto count = arguments.value("--sample")) {
      if (llvm::StringRef(*count).getAsInteger(10, options.sample) || options.sample == 0)
        throw Error(fmt::format("--sample needs a number from 1, not \"{}\"", *count));
    } else if (const auto seconds = arguments.value("--time-limit")) {
      if (llvm::StringRef(*seconds).getAsDouble(options.timeLimit) || std::isnan(options.timeLimit) ||
          options.timeLimit <= 0 || options.timeLimit > kLongestTimeLimit)
        throw Error(fmt::format("--time-limit needs a number of seconds, not \"{}\"", *seconds));
    } else if (!takeSetting(arguments, options.translation)) {
      throw Error(fmt::format("put -- before the command, as in: hipshift exec -- {}", arguments.operand()));
    }
  }
  if (options.command.empty()) throw Error("no command is given; put it after --");
  if (!options.simulate && (options.sample != 0 || options.timeLimit != 0))
    throw Error("--sample and --time-limit need --simulate");
  return options;
}

std::string partOfInstallation(std::string_view relativePath) {
  const std::string path = besideExecutable(relativePath);
  if (!std::filesystem::exists(path)) throw Error("a part of hipshift is missing: " + path);
  return std::filesystem::canonical(path);
}

void prepend(const char* variable, const std::string& value, const char* separator) {
  const llvm::StringRef earlier = std::getenv(variable);
  setenv(variable, (earlier.empty() ? value : value + separator + earlier.str()).c_str(), 1);
}

// A ROCm PyTorch may bring all that its own builds need, so only nvcc's stand-in complains if there is no other ROCm.
void prepareRocm(const ExecOptions& options, nlohmann::json& session) {
  if (options.toolchain.rocmPath.empty() && !findInstalledRocm()) return;
  const Toolchain toolchain = Toolchain::find(options.toolchain);
  if (!options.toolchain.rocmPath.empty()) setenv("ROCM_HOME", toolchain.rocmPath().c_str(), 1);
  session["compiler"] = toolchain.compiler();
  session["header_flags"] = toolchain.headerFlags();
  session["library_folder"] = toolchain.libraryFolder();
  session["default_arch"] = installedGpu().value_or(std::string(sim::kDefaultArch));
}

void prepareToolkit(nlohmann::json& session) {
  setenv("HIPSHIFT_EXEC", session.dump().c_str(), 1);
  const ProcessResult made = runProcess({"python3", "-S", "-m", "hipshift.nvcc.toolkit"}, Streams::Capture);
  const std::string folder = llvm::StringRef("\n" + made.output).rtrim().rsplit('\n').second.str();
  if (made.status != 0) throw Error("cannot make the stand-in for CUDA's toolkit: " + folder);
  session["toolkit"] = folder;
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT"}) setenv(variable, folder.c_str(), 1);
  setenv("CUDACXX", (folder + "/bin/nvcc").c_str(), 1);
  prepend("PATH", folder + "/bin", ":");
  prepend("COMPILER_PATH", folder + "/libexec", ":");
  // These reach a compiler that CMake calls by its full path, and CMake remembers them.
  for (const char* step : {"C_COMPILER", "CXX_COMPILER", "C_LINKER", "CXX_LINKER"})
    setenv(fmt::format("CMAKE_{}_LAUNCHER", step).c_str(), (folder + "/bin/hipshift-host").c_str(), 0);
}

void prepareSimulator(ExecOptions& options, nlohmann::json& session) {
  if (options.arch.empty()) options.arch = sim::kDefaultArch;
  if (sim::findTarget(options.arch) == nullptr)
    throw Error(fmt::format("--arch: {} is not one of the simulated targets", options.arch));
  const Toolchain toolchain = Toolchain::find(options.toolchain);
  session["simulator"] = {{"driver", partOfInstallation("hipshift-sim-cxx")},
                          {"libraries", partOfInstallation("../lib/hipshift")},
                          {"rocm", toolchain.rocmPath()},
                          {"compiler", toolchain.compiler().front()},
                          {"sample", options.sample},
                          {"time_limit", options.timeLimit}};
  session["compiler"] = CommandLine{partOfInstallation("hipshift-sim-cxx"), "--rocm-path=" + toolchain.rocmPath(),
                                    "--hip-compiler=" + toolchain.compiler().front()};
  session["header_flags"] = toolchain.headerFlags();
  session["library_folder"] = partOfInstallation("../lib/hipshift");
  setenv("HIPSHIFT_SIM_ARCH", options.arch.c_str(), 1);
  setenv("HIPSHIFT_SIM_LATE_STREAMS", "1", 0);
  setenv("HIPSHIFT_SIM_CACHE", (cacheFolder() + "/kernels").c_str(), 0);
  prepend("PYTEST_PLUGINS", "hipshift.simulated.pytest_plugin", ",");
}

}  // namespace

int execCommand(Arguments& arguments) {
  ExecOptions options = parseExecOptions(arguments);
  nlohmann::json session{{"options", options.translation}, {"as_cuda", options.asCuda}, {"cache", cacheFolder()}};
  if (options.simulate) {
    prepareSimulator(options, session);
  } else {
    prepareRocm(options, session);
  }
  session["arch"] = options.arch;
  std::ranges::replace(options.arch, ',', ';');
  if (!options.arch.empty()) setenv("PYTORCH_ROCM_ARCH", options.arch.c_str(), 1);
  announceToolchain(options.toolchain);
  const std::string package = partOfInstallation("../share/hipshift/python");
  prepend("PYTHONPATH", package + "/hipshift/startup:" + package, ":");
  prepareToolkit(session);
  setenv("HIPSHIFT_EXEC", session.dump().c_str(), 1);

  std::vector<char*> words;
  for (std::string& word : options.command) words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words.front(), words.data());
  throw Error(fmt::format("cannot start {}: {}", options.command.front(), std::strerror(errno)));
}

}  // namespace hipshift
