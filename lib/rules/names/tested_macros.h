// Gives conditions on the toolkit's macros CUDA's answer. program/macro_tests.h says how.
#pragma once

#include "rules/rule_context.h"

namespace hipshift {

class TestedMacros {
 public:
  explicit TestedMacros(RuleContext& context);

  // Before the renaming: true if the name is a test of a mark now, or is the program's stand-in and stays.
  bool followMark(const Token& name);
  // For a name that is the toolkit's, with its entry if it has one: true if that settles the condition.
  bool answer(const Token& name, const Entry* entry);

 private:
  [[nodiscard]] const FollowedMacro* followed(const Token& name) const;
  [[nodiscard]] std::optional<MacroAnswer> answerAt(const Token& name) const;
  [[nodiscard]] bool isAskedOfRocm(const Token& name) const;
  bool keepStandIn(const Token& name);
  bool askRocm(const Token& name);

  RuleContext& context_;
  const MacroTests& tests_;
  std::multimap<std::string_view, const FollowedMacro*> standIns_;
};

}  // namespace hipshift
