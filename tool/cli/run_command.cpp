#include <fcntl.h>
#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <numeric>

#include "commands.h"
#include "report/text_report.h"
#include "request_flags.h"
#include "support/error.h"
#include "support/flags_file.h"
#include "support/paths.h"
#include "terminal.h"
#include "toolchain/toolchain.h"
#include "tree/include_flags.h"
#include "tree/plain_output.h"

namespace hipshift {
namespace {

struct RunOptions {
  Request request;
  bool usesGpu = false;
  ToolchainChoice toolchain;
  CommandLine compilerFlags;
  CommandLine linkerFlags;
  CommandLine programArguments;
};

// Takes -O2, -std=c++20 and their like. The counterparts of CUDA's runtime, cuBLAS and NVRTC are linked unasked.
bool takeCompilerFlag(Arguments& arguments, RunOptions& options) {
  if (const auto standard = arguments.value("-std")) {
    options.compilerFlags.push_back("-std=" + *standard);
  } else if (const auto level = arguments.value("-O")) {
    options.compilerFlags.push_back("-O" + *level);
  } else if (const auto folder = arguments.value("-L")) {
    options.linkerFlags.push_back("-L" + *folder);
  } else if (const auto library = arguments.value("-l")) {
    if (!llvm::is_contained({"cuda", "cudart", "cublas", "cublasLt", "nvrtc"}, *library))
      options.linkerFlags.push_back("-l" + *library);
  } else {
    return false;
  }
  return true;
}

RunOptions parseRunOptions(Arguments& arguments) {
  RunOptions options;
  RequestFlags flags;
  std::optional<std::string> arch;
  bool simulate = false;
  while (!arguments.done()) {
    if (arguments.flag("--")) {
      options.programArguments = arguments.rest();
    } else if (arguments.flag("--simulate")) {
      simulate = true;
    } else if (auto target = arguments.value("--arch")) {
      arch = std::move(target);
    } else if (const auto rocmPath = arguments.value("--rocm-path")) {
      options.toolchain.rocmPath = *rocmPath;
      flags.useRocmIn(*rocmPath);
    } else if (const auto compiler = arguments.value("--hip-compiler")) {
      options.toolchain.compiler = *compiler;
    } else if (!takeCompilerFlag(arguments, options)) {
      flags.take(arguments);
    }
  }
  if (arch && arch->find(',') != std::string::npos) throw Error("--arch: a program runs on one target");
  options.request = flags.request();
  options.request.reach = IncludeReach::Everywhere;
  options.request.options.givesHostUnitsToClang = true;
  const std::optional<std::string> gpu = simulate ? std::nullopt : installedGpu();
  std::vector<std::string>& targets = options.request.options.targets;
  targets = {arch.value_or(gpu.value_or(targets.front()))};
  options.usesGpu = gpu == targets.front().substr(0, targets.front().find(':'));
  return options;
}

// Each unit that no other file includes. Messages and __FILE__ name the user's own files.
CommandLine unitFlags(const std::string& out, const SourceTree& tree, const Outcome& outcome) {
  CommandLine flags{fmt::format("-ffile-prefix-map={}={}", out, tree.root())};
  for (const TreeFile& file : tree.files()) {
    const auto described = std::ranges::find(outcome.files, file.path, &FileOutcome::source);
    if (described == outcome.files.end() || described->role == "header" || !file.includers.empty()) continue;
    const std::string path = joinPaths(out, file.outputPath);
    const char* hostLanguage = path.ends_with(".c") ? "c" : "c++";
    const bool isHip =
        described->role == "device" || std::ranges::count(described->findings, "host-compiler", &Finding::code) > 0;
    flags = flags + CommandLine{fmt::format("-ffile-prefix-map={}={}", path, displayPath(outcome, file.path)), "-x",
                                isHip ? "hip" : hostLanguage, path};
  }
  if (flags.size() == 1) throw Error("there is no .cu, .hip, .cpp or .c file to run");
  return flags + CommandLine{"-x", "none"};
}

void build(const RunOptions& options, const TemporaryFolder& folder, const std::string& program) {
  const Toolchain toolchain = Toolchain::find(options.toolchain);
  const TreeTranslator translator(options.request);
  const std::string out = folder.path("hip");
  const Outcome outcome = writePlainOutput(out, translator);
  put(stderr, findingsText(outcome, showsColour(stderr)));

  const std::string& arch = options.request.options.targets.front();
  CommandLine command = options.usesGpu ? toolchain.compiler() + CommandLine{"-O2"}
                                        : CommandLine{besideExecutable("hipshift-sim-cxx"), "--check-real=" + arch,
                                                      "--rocm-path=" + toolchain.rocmPath(),
                                                      "--hip-compiler=" + toolchain.compiler().front()};
  // CUDA lets a status go unread.
  command = command +
            CommandLine{"--offload-arch=" + arch, "-Wno-unused-result", "-Wno-unused-value", "-pthread", "-o", program};
  for (const std::string& define : options.request.options.defines) {
    command.push_back("-D" + define);
    if (define.substr(0, define.find('=')) == "CUDA_API_PER_THREAD_DEFAULT_STREAM")
      command = command + CommandLine{"-fgpu-default-stream=per-thread", "-DHIP_API_PER_THREAD_DEFAULT_STREAM=1"};
  }
  for (const FileOutcome& file : outcome.files) {
    for (const std::string& port : file.portFlags) command.push_back("-D" + port);
  }
  for (const std::string& name : options.request.options.undefines) command.push_back("-U" + name);
  std::vector<FileId> files(translator.tree().files().size());
  std::iota(files.begin(), files.end(), 0);
  command = command + wordsOfFlagsFile() + options.compilerFlags + includeFlags(out, translator, files) +
            unitFlags(out, translator.tree(), outcome) + options.linkerFlags;
  if (options.usesGpu) command = command + toolchain.runtimeLibrary();
  for (const auto& [header, library] :
       {std::pair("hipshift/blas.h", "-lhipblas"), std::pair("hipshift/libraries/blaslt.h", "-lhipblaslt")}) {
    if (std::filesystem::exists(joinPaths(out, header))) command.emplace_back(library);
  }

  // Units may call each other's device functions, or else each have a device variable of the same name.
  if (std::ranges::count(command, "hip") > 1) {
    const ProcessResult linked = runProcess(command + CommandLine{"-fgpu-rdc"}, Streams::Capture);
    if (linked.status == 0) return put(stderr, linked.output);
  }
  if (runProcess(command, Streams::ToStandardError).status == 0) return;
  toolchain.requireTarget(arch);
  throw Error("the translation does not build");
}

}  // namespace

// This process becomes the program, so that signals and the status need no passing on.
int runCommand(Arguments& arguments) {
  const RunOptions options = parseRunOptions(arguments);
  int program = -1;
  {
    const TemporaryFolder folder;
    build(options, folder, folder.path("program"));
    program = open(folder.path("program").c_str(), O_RDONLY | O_CLOEXEC);
  }
  CommandLine command = CommandLine{std::filesystem::path(options.request.sources.front()).replace_extension()} +
                        options.programArguments;
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  unsetenv("HIPSHIFT_SIM_ARCH");
  announceToolchain(options.toolchain);
  std::fflush(nullptr);
  fexecve(program, words.data(), environ);
  throw Error(fmt::format("cannot start the program: {}", std::strerror(errno)));
}

}  // namespace hipshift
