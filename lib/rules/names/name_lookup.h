// Finds the entry for a name as it is written, which may lean on a namespace alias, a using-directive or the namespace
// around it: `cg::reduce`, or `WarpReduce` after `using namespace cub`.
#pragma once

#include <optional>
#include <span>

#include "rules/rule_context.h"

namespace hipshift {

struct NameMatch {
  const Entry* entry = nullptr;
  size_t length = 0;    // how many of the written identifiers the entry covers
  std::string implied;  // the qualifier that the first of them takes for granted or, as an alias, stands for
  bool throughAlias = false;
};

class NameLookup {
 public:
  explicit NameLookup(const RuleContext& context);

  // `parts` are the identifiers of a::b::c. The longest match wins.
  [[nodiscard]] std::optional<NameMatch> find(std::span<const Token* const> parts) const;
  // What a namespace is called after translation.
  [[nodiscard]] std::string mappedNamespace(const std::string& name, const Situation& situation) const;

 private:
  [[nodiscard]] std::vector<std::string> impliedQualifiers(const Token& first) const;

  const RuleContext& context_;
  std::vector<std::string> usedNamespaces_;
};

// The first `count` identifiers, joined by ::.
std::string joinName(std::span<const Token* const> parts, size_t count);

}  // namespace hipshift
