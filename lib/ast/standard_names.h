// The prelude declares names such as std::map whether or not a unit includes their header. A unit that does not may
// say `using namespace std` and have a global `map` of its own, so the prelude's gives way then.
#pragma once

#include <clang/AST/DeclCXX.h>

#include <vector>

namespace hipshift {

class StandardNames {
 public:
  // For each of the user's declarations at the top level, in order.
  void note(const clang::Decl& declaration);

 private:
  clang::NamespaceDecl* used_ = nullptr;
  std::vector<const clang::NamedDecl*> globals_;  // whose namesakes are still to be removed
};

}  // namespace hipshift
