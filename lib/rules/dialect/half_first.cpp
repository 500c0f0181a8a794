#include "rules/dialect/half_first.h"

#include <algorithm>

#include "support/compat_headers.h"

namespace hipshift {
namespace {

bool startsWithHalf(const RuleContext& context) {
  const auto directives = context.file().directives();
  const auto first = std::ranges::find(directives, DirectiveKind::Include, &Directive::kind);
  return first != directives.end() && !first->operands.empty() &&
         context.providedAt(kHalfHeader) == first->operands.first->begin;
}

bool bringsHalf(const std::string& header) {
  std::set<std::string> headers;
  addWithIncludes(header, headers);
  return headers.contains(std::string(kHalfHeader));
}

}  // namespace

bool needsHalfFirst(const RuleContext& context) {
  const Program& program = context.program();
  const Situation situation = context.situationAt(context.file().tokens().front());
  bool usesHalf = false;
  bool hasRival = program.includedSettings().usesTorch;
  for (const auto& [header, isCertain] : program.includedSettings().libraryHeaders) {
    const Entry* entry = context.mappings().findHeader(header, situation);
    const std::string target = entry != nullptr ? entry->hip.value_or("") : "";
    if (bringsHalf(target)) {
      usesHalf |= isCertain;
    } else {
      hasRival |= !program.file().isCuda && !target.empty() && !target.starts_with("hip/");
    }
  }
  return usesHalf && hasRival && !startsWithHalf(context);
}

}  // namespace hipshift
