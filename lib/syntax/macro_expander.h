// Expands macros in any branch of a file, which Clang's preprocessor cannot do. It serves pasted names, computed
// includes and the text of asm statements. Where a macro has several definitions, the caller chooses.
#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>

#include "syntax/defines.h"
#include "syntax/refusal.h"

namespace hipshift {

struct MacroToken {
  std::string text;
  TokenKind kind = TokenKind::Identifier;
  bool afterSpace = false;
  const Token* written = nullptr;  // the token of the input that it is, if it is one
  bool isPasted = false;
  const Token* start = written;  // the first part of it, which may also be in a macro's body
};
using MacroTokens = std::vector<MacroToken>;

MacroToken macroToken(const Token& token);
MacroTokens macroTokens(TokenSpan span);

// On one line, with a space wherever there was one.
std::string spell(std::span<const MacroToken> tokens);

// As the operator # makes it.
std::string quotedLiteral(std::string_view text);

// One list of tokens for each of the macro's parameters.
std::vector<MacroTokens> splitArguments(const MacroTokens& list, const Define& macro);

struct ExpansionLimits {
  size_t tokens = 0;
  size_t depth = 0;
};

class ExpansionTooLarge : public Refusal {
 public:
  using Refusal::Refusal;
};

// Throws ExpansionTooLarge past the limits, and Refusal where a macro's arguments do not end.
class MacroExpander {
 public:
  // Null for a name that is no macro.
  using DefinitionOf = std::function<const Directive*(std::string_view name)>;
  using ArgumentFor = std::function<MacroTokens(size_t parameter)>;

  MacroExpander(DefinitionOf definitionOf, ExpansionLimits limits)
      : definitionOf_(std::move(definitionOf)), limits_(limits) {}

  MacroTokens expand(MacroTokens tokens);

  // Replaces the macro's parameters in part of its body, and carries out # and ##.
  MacroTokens substitute(const Define& macro, const MacroTokens& tokens, const ArgumentFor& argumentFor);

  // The tokens of the input that have been pasted to something.
  [[nodiscard]] const std::set<const Token*>& pastedOperands() const { return pastedOperands_; }

 private:
  void spend(size_t tokens);
  void paste(MacroToken& left, const MacroToken& right);
  bool expandNext(MacroTokens& pending);

  DefinitionOf definitionOf_;
  ExpansionLimits limits_;
  std::vector<std::string> active_;  // the macros being expanded
  std::set<const Token*> pastedOperands_;
  size_t spent_ = 0;
  size_t depth_ = 0;
};

}  // namespace hipshift
