// A unit's kernels, each with its instantiations and its launches.
#pragma once

#include <optional>
#include <vector>

#include "ast/unit.h"
#include "rules/meaning/waits/thread_values.h"

namespace hipshift {

struct Launch {
  const clang::CallExpr* call = nullptr;
  const clang::Expr* kernel = nullptr;
  const clang::Expr* block = nullptr;
  clang::SourceLocation punctuation;  // a token that is written beside the block
  std::optional<BlockShape> shape;    // if it is constant
  std::optional<unsigned> depth;      // which may be constant when the rest is not
};

struct Kernel {
  const Function* written = nullptr;
  std::vector<const Function*> instances;  // the written one itself, unless it is instantiated
  std::vector<Launch> launches;
  std::vector<const clang::CallExpr*> occupancyQueries;  // whose third argument is a block's size
  // Where its address is taken for anything but a launch or a query.
  clang::SourceLocation escape;
  bool escapesInBuild = false;  // and not only in a template as it is written, where less is known
};

// Those that the unit launches, takes the address of, or defines in its own file. None in a unit's opening, since
// their launches are still to come.
const std::vector<Kernel>& kernelsOf(const Unit& unit);

// The start of a function's body, just after the brace.
std::optional<Extent> startOfBody(const Unit& unit, const Function& function);

// Puts a mark, such as HIPSHIFT_WHOLE_WAVES, just after the brace.
void openWith(Unit& unit, const Function& function, llvm::StringRef mark, const char* header);

// Whether the body opens with a call of the prelude's function of this name, which is how a mark of an earlier
// translation looks to the parse.
bool opensWith(const Unit& unit, const Function& function, llvm::StringRef mark);

// A run of statements with the last one's semicolon. Nothing if a directive stands among them.
std::optional<Extent> extentOfStatements(const Unit& unit, const clang::Stmt& first, const clang::Stmt& last,
                                         clang::SourceLocation beside);

// Whether one of the first statements declares a variable that one of the others uses.
bool declaresFor(llvm::ArrayRef<const clang::Stmt*> first, llvm::ArrayRef<const clang::Stmt*> others);

}  // namespace hipshift
