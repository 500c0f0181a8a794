// Just enough of the preprocessor to read the text that macros assemble for an asm statement.
//
// Which #define is in force, and what a surrounding macro's parameters hold, is not known until the compiler runs. So
// the expander asks a Chooser, and is run once for each possibility.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ptx/chooser.h"
#include "ptx/surroundings.h"

namespace hipshift::ptx {

struct MacroToken {
  std::string text;
  TokenKind kind = TokenKind::Identifier;
  bool afterSpace = false;
  const Token* written = nullptr;  // the token of the statement that it is, if it is one
};
using MacroTokens = std::vector<MacroToken>;

MacroToken macroToken(const Token& token);

// On one line, with a space wherever there was one.
std::string spell(std::span<const MacroToken> tokens);

struct Macro {
  explicit Macro(const Directive& definition);

  [[nodiscard]] std::optional<std::size_t> parameter(std::string_view wanted) const;

  std::string_view name;
  std::vector<std::string_view> parameters;
  TokenSpan body;
  bool takesArguments = false;
  bool isVariadic = false;
};

// The index of the bracket that closes the one at `open`, or the size.
std::size_t closingBracket(std::span<const MacroToken> tokens, std::size_t open);

// The definitions of a name that differ from each other.
std::vector<const Directive*> distinctDefinitions(const Surroundings& surroundings, std::string_view name);

// Throws Refusal if an expansion grows out of bounds.
class Expander {
 public:
  using ArgumentFor = std::function<MacroTokens(std::size_t parameter)>;

  Expander(const Surroundings& surroundings, Chooser& chooser) : surroundings_(&surroundings), chooser_(&chooser) {}

  MacroTokens expand(MacroTokens tokens);

  // Replaces the macro's parameters in part of its body, and carries out # and ##.
  MacroTokens substitute(const Macro& macro, const MacroTokens& tokens, const ArgumentFor& argumentFor);

  // What the program passes for this parameter. Nothing if it never uses the macro.
  std::optional<MacroTokens> chooseArgument(const Directive& definition, std::size_t parameter);

 private:
  void spend(std::size_t tokens);
  bool expandNext(MacroTokens& pending);

  const Surroundings* surroundings_;
  Chooser* chooser_;
  std::vector<std::string> active_;  // the macros being expanded
  std::size_t spent_ = 0;
  int depth_ = 0;
};

// The arguments of the macro use whose name is `use`.
std::vector<MacroTokens> argumentsAt(const Token& use, const Macro& macro);

}  // namespace hipshift::ptx
