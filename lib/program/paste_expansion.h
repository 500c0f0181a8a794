// Expands the user's macros far enough to see which names token pasting makes.
#pragma once

#include <set>
#include <string>

#include "program/program.h"

namespace hipshift {

struct PasteResult {
  std::set<std::string> madeNames;   // by pasting, and left in the expansion
  std::set<const Token*> operands;   // the file's tokens that are pasted to something
  std::set<const Token*> survivors;  // the file's tokens that reach the expansion whole
  bool exceededLimit = false;
};

// `use` is a macro's name with its arguments. Where branches define a macro differently, each definition is tried.
PasteResult expandPastes(TokenSpan use, const Program& program);

}  // namespace hipshift
