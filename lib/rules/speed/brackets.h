// Where a variable of sums changes between CUDA's layout and the matrix cores'.
//
// It is held from just before its first product to just after its last. In between, each run of statements that reaches
// it in another way stands between a release and a hold.
#pragma once

#include <set>

#include "rules/speed/uniformity.h"

namespace hipshift {

struct Bracket {
  FileId file = 0;
  uint32_t offset = 0;
  bool holds = false;

  auto operator<=>(const Bracket&) const = default;
};

struct Brackets {
  std::set<Bracket> places;
  // If there can be none: the use that is in the way, and why.
  clang::SourceLocation obstacle;
  const char* reason = nullptr;
};

// `inProducts` are the names, of the variable and of what stands for it, that lead to a product and nowhere else.
Brackets bracketsFor(const Unit& unit, const clang::VarDecl& sums, const Uniformity& uniformity,
                     const llvm::DenseSet<const clang::Stmt*>& inProducts);

}  // namespace hipshift
