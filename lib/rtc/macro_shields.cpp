#include "rtc/macro_shields.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include <filesystem>

#include "support/files.h"
#include "support/paths.h"
#include "syntax/source_file.h"

namespace hipshift::rtc {
namespace {

// Those that the translation brought in, and the others that are not the user's.
std::set<std::string> foreignIncludes(const TreeFile& file, const std::string& output) {
  std::set<std::string> paths;
  const SourceFile text({}, readFile(output));
  for (const Directive& directive : text.directives()) {
    if (directive.kind != DirectiveKind::Include || directive.operands.empty()) continue;
    if (const auto include = includeNamedBy(*directive.operands.first)) paths.insert(include->path);
  }
  for (const auto [include, edge] : llvm::zip(file.summary.includes, file.includes)) {
    if (edge.file) paths.erase(include.path);
  }
  return paths;
}

}  // namespace

void writeMacroShields(const std::set<std::string>& macros, const SourceTree& tree, const std::string& out,
                       const std::string& folder) {
  if (macros.empty()) return;
  std::string before;
  std::string after;
  for (const std::string& macro : macros) {
    before += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", macro);
    after += fmt::format("#pragma pop_macro(\"{}\")\n", macro);
  }
  for (const TreeFile& file : tree.files()) {
    const std::string output = joinPaths(out, file.outputPath);
    if (!stampOf(output)) continue;
    for (const std::string& header : foreignIncludes(file, output)) {
      const std::string shield = joinPaths(folder, header);
      const bool isLibrarys = header.starts_with("hip") || header.starts_with("roc") || header.starts_with("thrust/");
      if (!isLibrarys || !isWithin(shield, folder)) continue;
      std::filesystem::create_directories(parentOf(shield));
      writeFileAtomically(shield, fmt::format("{}#include_next <{}>\n{}", before, header, after));
    }
  }
}

}  // namespace hipshift::rtc
