#include "check/error_directives.h"

#include "check/compilation.h"
#include "check/readiness.h"
#include "rules/rule_context.h"

namespace hipshift {

std::vector<Finding> findErrorDirectives(const TreeFile& file, const std::string& text) {
  std::vector<Finding> findings;
  std::optional<SourceFile> source;
  for (size_t index = 0; index < file.directives.size(); ++index) {
    const DirectiveSummary& summary = file.summary.directives[index];
    const Branch branch = file.reached & file.directives[index].own;
    if (summary.kind != DirectiveKind::Error || !isAlwaysReadOnAmd(branch) || branch.in(Build::Nvidia) == Truth::Yes)
      continue;
    if (!source) source.emplace(file.path, text);
    const Token* hash = source->directives()[index].hash;
    if (!hash[1].is("error")) continue;
    findings.push_back(findingAt(
        *source, summary.offset,
        {std::string(kCompileError), Severity::Error, "an AMD build stops at this #error",
         "choose another virtual device with --cuda-arch or --cuda-version, or add a branch for AMD", "#error"}));
  }
  return findings;
}

}  // namespace hipshift
