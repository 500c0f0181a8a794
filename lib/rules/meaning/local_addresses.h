// Which of a function's locals a pointer, a reference or a view leads to.
#pragma once

#include "ast/unit.h"

namespace hipshift {

// A pointer, a reference, or an object with one.
bool holdsAddress(clang::QualType type);

class Addresses {
 public:
  explicit Addresses(const clang::FunctionDecl& function) : function_(function) {}

  // The local whose address a value may hold, or null.
  const clang::VarDecl* in(const clang::Expr* value, int depth = 0) const;
  // The local that an object is, or is a part of.
  const clang::VarDecl* around(const clang::Expr* place, int depth = 0) const;

 private:
  [[nodiscard]] bool isOwn(const clang::VarDecl* variable) const;

  const clang::FunctionDecl& function_;
};

}  // namespace hipshift
