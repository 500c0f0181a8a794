// Decides whether a name that the mappings know is, at one place, the user's own.
//
// Members, locals and names in the user's namespaces are. A global declaration or macro usually restates, overloads or
// wraps the toolkit's, and is then renamed along with its uses.
#pragma once

#include <map>
#include <optional>

#include "rules/rule_context.h"

namespace hipshift {

class Ownership {
 public:
  explicit Ownership(RuleContext& context) : context_(context) {}

  bool isUsersOwn(const Token& name, const Entry& entry);
  // For a name that has no entry: whether the program gives it any meaning.
  [[nodiscard]] bool isDeclared(const Token& name) const;
  bool includesLibrary(const Library& library);

 private:
  [[nodiscard]] bool macroHides(std::string_view name, const Entry& entry) const;
  bool globalHides(std::string_view name, const Entry& entry);
  [[nodiscard]] bool declaresShim(const Token& name) const;
  [[nodiscard]] bool followsRenaming(const Entry& entry) const;
  Home homeOf(const Token& name);
  bool namesPlainLocal(const Token& name);
  Home homeFromTokens(const Token& name);
  const std::vector<Declaration>& declarationsOf(std::string_view name);

  RuleContext& context_;
  std::map<std::string_view, std::vector<Declaration>> declarations_;
  std::optional<std::set<std::string_view>> libraries_;
};

}  // namespace hipshift
