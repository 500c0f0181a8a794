#include "ast/parse.h"

#include <fmt/core.h>

#include <set>
#include <sstream>

#include "ast/clang_run.h"
#include "ast/isolated.h"
#include "ast/prelude.h"
#include "support/paths.h"

namespace hipshift {
namespace {

using namespace std::chrono_literals;

std::vector<std::string> languageFlags(const Options& options) {
  if (!options.parseWithRealHeaders) {
    return {"-cc1",
            "-triple",
            "x86_64-unknown-linux-gnu",
            "-fcxx-exceptions",
            "-fexceptions",
            "-nostdsysteminc",
            "-nobuiltininc",
            "-ferror-limit",
            "0",
            "-fgnuc-version=4.2.1",
            "-fgnu-keywords",
            fmt::format("-D__CUDA_ARCH__={}0", options.cudaArch)};
  }
  std::vector<std::string> flags{"--cuda-host-only",       "-nocudalib", "-ferror-limit=0",          "-resource-dir",
                                 HIPSHIFT_CLANG_RESOURCES, "-idirafter", std::string(kPreludeFolder)};
  if (!options.cudaPath.empty()) {
    flags.insert(flags.end(), {"--cuda-path=" + options.cudaPath, "-isystem", options.cudaPath + "/include/cccl"});
  } else {
    flags.emplace_back("-nocudainc");
  }
  return flags;
}

ClangRun plan(const Program& program, FileId root, const TextReader& read, const MappingTable& mappings,
              const Options& options) {
  const SourceTree& tree = program.tree();
  const auto absolute = [&](FileId id) { return joinPaths(tree.root(), tree[id].path); };
  ClangRun run{.subject = absolute(program.id()), .seesRealFiles = options.parseWithRealHeaders};
  std::set<std::string> foundIn;
  for (const FileId id : tree.withIncludes({root})) {
    run.files[absolute(id)] = read(id);
    for (size_t index = 0; index < tree[id].includes.size(); ++index) {
      const auto& target = tree[id].includes[index].file;
      const std::string spelled = '/' + tree[id].summary.includes[index].path;
      if (const std::string path = target ? absolute(*target) : ""; path.ends_with(spelled)) {
        foundIn.insert(path.substr(0, path.size() - spelled.size() + 1));
      }
    }
  }

  run.arguments = languageFlags(options);
  run.arguments.insert(run.arguments.end(),
                       {"-fsyntax-only", "-x", "cuda", "-std=gnu++20", "-w", "-fno-spell-checking"});
  for (const std::string& folder : options.includeFolders) run.arguments.push_back("-I" + folder);
  for (const std::string& folder : foundIn) run.arguments.push_back("-I" + folder);
  for (const std::string& define : options.defines) run.arguments.push_back("-D" + define);
  for (const std::string& name : options.undefines) run.arguments.push_back("-U" + name);
  const std::string prelude = fmt::format("{}/prelude.h", kPreludeFolder);
  const bool hasToolkit = options.parseWithRealHeaders && !options.cudaPath.empty();
  run.files[prelude] =
      hasToolkit ? "" : makePrelude(program, run.files[run.subject], mappings, options.parseWithRealHeaders);
  // Clang 19's CUDA wrapper includes this header, which CUDA 13 dropped.
  run.files[fmt::format("{}/texture_fetch_functions.h", kPreludeFolder)] = "";
  run.arguments.insert(run.arguments.end(), {"-include", prelude, absolute(root)});
  return run;
}

std::string serialize(const AstFacts& facts) {
  std::string text;
  for (const auto& [offset, home] : facts.homes) text += fmt::format("h {} {}\n", offset, static_cast<int>(home));
  for (const auto& [offset, value] : facts.lastArguments) text += fmt::format("a {} {}\n", offset, value);
  return text;
}

AstFacts deserialize(const std::string& text) {
  AstFacts facts;
  std::istringstream lines(text);
  char kind = 0;
  uint32_t offset = 0;
  for (int64_t value = 0; lines >> kind >> offset >> value;) {
    if (kind == 'h') facts.homes[offset] = static_cast<Home>(value);
    if (kind == 'a') facts.lastArguments[offset] = value;
  }
  return facts;
}

}  // namespace

AstFacts parseForFacts(const Program& program, const TextReader& read, const MappingTable& mappings,
                       const Options& options) {
  const auto parseFrom = [&](FileId root) {
    const ClangRun run = plan(program, root, read, mappings, options);
    const IsolatedResult result =
        runIsolated([&] { return serialize(runClang(run)); }, options.parseWithRealHeaders ? 120s : 20s);
    return result.failure.empty() ? deserialize(result.output) : AstFacts{.failure = result.failure};
  };
  AstFacts facts = parseFrom(program.firstRoot());
  // The root may include this file only in a branch that was not taken.
  const bool missed = facts.failure.empty() && facts.homes.empty() && program.firstRoot() != program.id();
  return missed ? parseFrom(program.id()) : facts;
}

}  // namespace hipshift
