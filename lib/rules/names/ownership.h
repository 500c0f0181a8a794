// Decides whether a name that the mappings know is, at one place, the user's own.
//
// Members, locals and names in the user's namespaces are. A global declaration or macro usually restates, overloads or
// wraps the toolkit's, and is then renamed along with its uses.
//
// Tokens say which names the program may declare at all. Only for those is the AST asked.
#pragma once

#include <map>
#include <vector>

#include "rules/rule_context.h"

namespace hipshift {

class Ownership {
 public:
  explicit Ownership(RuleContext& context) : context_(context) {}

  bool isUsersOwn(const Token& name, const Entry& entry);
  // For a name that has no entry: whether the program gives it any meaning.
  [[nodiscard]] bool isDeclared(const Token& name) const;
  // For a name after `.` or `->`.
  bool isUsersMember(const Token& name);
  bool isDeclaration(const Token& name);
  // Whether the program opens a namespace of this name, outside all others.
  [[nodiscard]] bool declaresScope(std::string_view name) const;
  // Whether the program defines the name as a macro that stays as it is.
  [[nodiscard]] bool macroHides(std::string_view name, const Entry& entry) const;

 private:
  [[nodiscard]] bool includesLibrary(const Library& library) const;
  bool globalHides(std::string_view name, const Entry& entry);
  bool declaresShim(const Token& name);
  [[nodiscard]] bool followsRenaming(const Entry& entry) const;
  [[nodiscard]] const PossibleDeclaration* possibleDeclarationAt(const Token& name) const;
  const NameMeaning* meaningOf(const Token& name);
  std::vector<const OwnName*> ownNames(std::string_view name);
  Home homeOf(const Token& name, const Entry& entry);
  Home homeOutsideAst(const Token& name, const Entry& entry);
  void reportDoubt(const Token& name, std::string_view why);

  RuleContext& context_;
  std::map<const Entry*, bool> globalHides_;
};

}  // namespace hipshift
