// The text that macros assemble for an asm statement.
//
// Which #define is in force, and what a surrounding macro's parameters hold, is not known until the compiler runs. So
// the expander asks a Chooser, and is run once for each possibility.
#pragma once

#include <optional>

#include "ptx/chooser.h"
#include "ptx/surroundings.h"
#include "syntax/macro_expander.h"

namespace hipshift::ptx {

// The index of the bracket that closes the one at `open`, or the size.
std::size_t closingBracket(std::span<const MacroToken> tokens, std::size_t open);

// The arguments of the macro use whose name is `use`.
std::vector<MacroTokens> argumentsAt(const Token& use, const Define& macro);

class Expander : public MacroExpander {
 public:
  Expander(const Surroundings& surroundings, Chooser& chooser);

  // What the program passes for this parameter. Nothing if it never uses the macro.
  std::optional<MacroTokens> chooseArgument(const Directive& definition, std::size_t parameter, std::size_t depth = 0);

 private:
  const Surroundings* surroundings_;
  Chooser* chooser_;
};

}  // namespace hipshift::ptx
