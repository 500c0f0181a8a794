#include "check/missing_headers.h"

#include <fmt/core.h>
#include <fnmatch.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>

#include "check/readiness.h"
#include "rules/rule_context.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/resources.h"

namespace hipshift {
namespace {

void appendWords(llvm::StringRef text, llvm::StringRef separators, std::vector<std::string>& words) {
  llvm::SmallVector<llvm::StringRef> found;
  llvm::SplitString(text, found, separators);
  words.insert(words.end(), found.begin(), found.end());
}

bool isSupplied(const std::string& path) {
  static const std::vector<std::string> kPatterns = [] {
    std::vector<std::string> patterns;
    for (const llvm::StringRef line : llvm::split(resourceText("lib/check/supplied_headers.resource"), '\n'))
      appendWords(line.split('#').first, " ", patterns);
    return patterns;
  }();
  return path.find_first_of("./") == std::string::npos || std::ranges::any_of(kPatterns, [&](const auto& pattern) {
           return ::fnmatch(pattern.c_str(), path.c_str(), 0) == 0;
         });
}

bool isInstalled(const std::string& path, const Options& options) {
  std::vector<std::string> folders = options.includeFolders;
  appendWords("/usr/local/include:/usr/include:/usr/include/x86_64-linux-gnu", ":", folders);
  for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH"})
    appendWords(llvm::sys::Process::GetEnv(variable).value_or(""), ":", folders);
  return std::ranges::any_of(folders, [&](const auto& folder) { return stampOf(joinPaths(folder, path)).has_value(); });
}

}  // namespace

std::vector<Finding> findMissingHeaders(const TreeFile& file, const std::string& text, const Options& options) {
  std::vector<Finding> findings;
  std::optional<SourceFile> source;
  for (const DirectiveSummary& directive : file.summary.directives) {
    if (directive.kind != DirectiveKind::Include) continue;
    const IncludeEdge& edge = file.includes[directive.item];
    const std::string& path = file.summary.includes[directive.item].path;
    if (edge.file || edge.library != nullptr || !isAlwaysReadOnAmd(file.reached & edge.branch) || isSupplied(path) ||
        isInstalled(path, options))
      continue;
    if (!source) source.emplace(file.path, text);
    findings.push_back(findingAt(*source, directive.offset,
                                 {"missing-header", Severity::Warning,
                                  fmt::format("{} is neither in the tree nor installed, so it was not checked", path),
                                  "give its folder with -I; if the build generates it, suppress this finding", path}));
  }
  return findings;
}

}  // namespace hipshift
