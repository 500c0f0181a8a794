#include "check/unit_commands.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

#include "check/readiness.h"
#include "check/torch_flags.h"
#include "report/text_report.h"
#include "support/build_identity.h"
#include "support/error.h"
#include "support/flags_file.h"
#include "support/paths.h"
#include "tree/include_flags.h"

namespace hipshift {
namespace {

std::string hostCompiler(const char* variable, const char* usual, const Toolchain& toolchain) {
  for (const std::string& name : {llvm::sys::Process::GetEnv(variable).value_or(""), std::string(usual)}) {
    if (name.empty()) continue;
    if (const auto path = llvm::sys::findProgramByName(name)) return *path;
  }
  return toolchain.compiler().front();
}

// A compiler passes a definition on as a word of its own: "" would swallow the next, and "@file" be read as flags.
std::string defineFlag(const std::string& define) {
  const bool isName = !define.empty() && (llvm::isAlpha(define.front()) || define.front() == '_');
  if (!isName || define.find_first_of(std::string_view("\n\r\0", 3)) != std::string::npos)
    throw Error(fmt::format("the definition \"{}\" is not of the form NAME or NAME=VALUE", printable(define)));
  return "-D" + define;
}

template <class Predicate>
bool anyIncludeOf(const SourceTree& tree, FileId unit, Predicate matches) {
  for (const FileId id : compiledWith(tree, unit)) {
    for (const auto& [include, edge] : llvm::zip(tree[id].summary.includes, tree[id].includes)) {
      if (!edge.file && !edge.branch.isDead() && matches(include, edge)) return true;
    }
  }
  return false;
}

}  // namespace

UnitCommands::UnitCommands(const TreeTranslator& translator, const CompileOptions& options, std::string out)
    : translator_(translator),
      options_(options),
      out_(std::move(out)),
      toolchain_(Toolchain::find(options.toolchain)),
      hostC_(hostCompiler("CC", "cc", toolchain_)),
      hostCxx_(hostCompiler("CXX", "c++", toolchain_)),
      identity_(buildIdentity()) {
  // A build switches a port on for all its files.
  std::set<std::string> portFlags;
  for (const TreeFile& file : translator.tree().files()) portFlags.insert(file.portFlags.begin(), file.portFlags.end());
  for (const std::string& flag : portFlags) defines_.push_back(defineFlag(flag));
  for (const std::string& define : translator.request().options.defines) defines_.push_back(defineFlag(define));
  for (const std::string& name : translator.request().options.undefines) defines_.push_back("-U" + name);
  for (const std::string& compiler : {toolchain_.compiler().front(), hostC_, hostCxx_})
    identity_ += runProcess({compiler, "--version"}, Streams::Capture).output;
}

CommandLine UnitCommands::flagsFor(FileId unit, bool isC) const {
  const SourceTree& tree = translator_.tree();
  CommandLine flags = includeFlags(out_, translator_, compiledWith(tree, unit));
  // For what is included through a macro, and so was not translated.
  flags.push_back("-idirafter" + parentOf(joinPaths(tree.root(), tree[unit].path)));
  const auto isTorchs = [](const Include& include, const IncludeEdge&) {
    return include.isFromTorch() || include.path.starts_with("THC/") || include.path.starts_with("pybind11/");
  };
  if (!isC && anyIncludeOf(tree, unit, isTorchs)) flags = flags + torchFlags(translator_.request().options.torch);
  return flags + defines_;
}

bool UnitCommands::needsHipCompiler(const TranslatedFile& unit) const {
  const auto isThrust = [](const Include& include, const IncludeEdge& edge) {
    return include.path.starts_with("thrust/") && edge.branch.in(Build::AnyAmd) == Truth::Yes;
  };
  return unit.outcome.role != "host" || anyIncludeOf(translator_.tree(), unit.id, isThrust) ||
         SourceFile({}, unit.source).code().mentions("<<<");
}

std::vector<Pass> UnitCommands::passesOf(const TranslatedFile& unit) const {
  const bool isC = unit.outcome.source.ends_with(".c");
  const CommandLine flags = flagsFor(unit.id, isC);
  CommandLine common{"-w", "-fdiagnostics-color=never"};
  if (!isC && !options_.standard.empty()) common.push_back("-std=" + options_.standard);
  const auto pass = [&](const std::string& name, const CommandLine& compiler, const CommandLine& action) {
    return Pass{name, compiler + flags + common + action, compiler + common + action};
  };
  if (!needsHipCompiler(unit)) {
    // In another locale GCC would quote, and translate, its messages differently.
    const CommandLine host = CommandLine{"env", "LC_ALL=C", isC ? hostC_ : hostCxx_} + toolchain_.headerFlags();
    return {pass("host", host, {"-fsyntax-only", "-x", isC ? "c" : "c++"})};
  }
  const CommandLine hip =
      toolchain_.compiler() + wordsOfFlagsFile() + CommandLine{"-fno-caret-diagnostics", "-fno-crash-diagnostics"};
  std::vector<Pass> passes;
  passes.reserve(unit.outcome.targets.size() + 1);
  // Only code generation rejects assembly and too much shared memory, and only optimisation shows an empty kernel.
  for (const std::string& target : unit.outcome.targets) {
    passes.push_back(pass(target, hip,
                          {"--offload-arch=" + target, "--cuda-device-only", "-O2", "-S",
                           "-Rpass-analysis=kernel-resource-usage", "-x", "hip"}));
  }
  if (!passes.empty()) {
    passes.push_back(
        pass("host", hip, {"--offload-arch=" + passes.front().name, "--cuda-host-only", "-fsyntax-only", "-x", "hip"}));
  }
  return passes;
}

}  // namespace hipshift
