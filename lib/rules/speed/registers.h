// Which bytes of which local variable an operand of an asm statement is, back through references, pointers, casts,
// accessors and the parameters of the functions on the way.
#pragma once

#include <llvm/ADT/FoldingSet.h>

#include "rules/meaning/waits/frame.h"

namespace hipshift {

struct Registers {
  const clang::VarDecl* variable = nullptr;
  // The place is `offset` bytes plus a multiple of `stride` into it. Equal indices give the same multiple.
  int64_t offset = 0;
  int64_t stride = 0;
  llvm::FoldingSetNodeID indices;
  std::vector<const clang::Expr*> variableIndices;
  bool isCopy = false;
  // The names that lead there. The last is the variable's own.
  std::vector<const clang::DeclRefExpr*> names;
};

std::optional<Registers> registersOf(Frames& frames, Code operand);

// A member function that only returns a part of its object, as `operator[]` does.
bool isAccessor(const Function& function);

}  // namespace hipshift
